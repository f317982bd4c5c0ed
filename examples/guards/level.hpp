#pragma once

#include "maths.hpp"

#include <string_view>
#include <vector>

namespace guards {

inline constexpr std::size_t columns = 77;
inline constexpr std::size_t rows = 17;

// # is a wall, v a vent that the intruder hides in, $ what he is after, and o a table that guards chat at.
// clang-format off
inline constexpr std::string_view floor_plan[rows] = {
    "#############################################################################",
    "#v                 #         $       v#                  #                 v#",
    "#               o  #                  #        o         #                  #",
    "#    ##                   ##                                   ##           #",
    "#                                                                           #",
    "#            ##    #            ##    #    ##      ##    #            ##    #",
    "#                  #   o              #                  #  o               #",
    "#  $               #                  #                  #                  #",
    "########   ################   #########        $         ########   #########",
    "#                  #                  #                  #               $  #",
    "#                  #               o  #                  #                  #",
    "#            ##    #     ##           #    ##      ##    #            ##    #",
    "#     ##                                                        ##          #",
    "#                              ##                                           #",
    "#         o        #                  #                  #         o        #",
    "#v                 #v                 #                 v#                 v#",
    "#############################################################################",
};
// clang-format on

/// The walls, and the shortest walk between any two cells.
class Level {
public:
    std::vector<Vec> floor;
    std::vector<Vec> vents;
    std::vector<Vec> loot;
    std::vector<Vec> tables;

    Level() : steps_(cells * cells, unreachable) {
        for (std::size_t cell = 0; cell < cells; ++cell) {
            const char tile = floor_plan[cell / columns][cell % columns];
            if (tile == '#') continue;
            floor.push_back(centre_of(cell));
            if (tile != ' ') (tile == 'v' ? vents : tile == '$' ? loot : tables).push_back(centre_of(cell));
        }
        std::vector<char> open(cells);
        for (const Vec at : floor) open[cell_of(at)] = 1;
        for (const Vec at : floor) flood_from(cell_of(at), open.data());
    }

    [[nodiscard]] static bool is_wall(Vec at) {
        return at.x < 0 || at.y < 0 || at.x >= columns || at.y >= rows ||
               floor_plan[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)] == '#';
    }

    [[nodiscard]] static bool in_view(Vec from, Vec to) {
        while (!move_toward(from, to, 0.5F))
            if (is_wall(from)) return false;
        return true;
    }

    /// The length of the walk between two places on the floor.
    [[nodiscard]] int steps(Vec from, Vec to) const { return steps_[cell_of(to) * cells + cell_of(from)]; }

    /// The next place to head for on the walk to `goal`.
    [[nodiscard]] Vec next_stop(Vec from, Vec goal) const {
        const std::size_t here = cell_of(from);
        const std::uint8_t* left = &steps_[cell_of(goal) * cells];
        Vec best = goal;
        bool found = false;
        for (const std::size_t next : {here - 1, here + 1, here - columns, here + columns}) {
            if (left[next] >= left[here] || (found && distance(centre_of(next), goal) >= distance(best, goal)))
                continue;
            best = centre_of(next);
            found = true;
        }
        return best;
    }

private:
    static constexpr std::size_t cells = columns * rows;
    static constexpr std::uint8_t unreachable = 255;

    static std::size_t cell_of(Vec at) {
        return static_cast<std::size_t>(at.y) * columns + static_cast<std::size_t>(at.x);
    }

    static Vec centre_of(std::size_t cell) {
        const std::size_t row = cell / columns;
        return {static_cast<float>(cell % columns) + 0.5F, static_cast<float>(row) + 0.5F};
    }

    void flood_from(std::size_t goal, const char* open) {
        std::uint8_t* steps = &steps_[goal * cells];
        std::size_t queue[cells] = {goal};
        steps[goal] = 0;
        for (std::size_t head = 0, tail = 1; head < tail; ++head) {
            const std::size_t here = queue[head];
            const std::size_t neighbours[] = {here - 1, here + 1, here - columns, here + columns};
            for (const std::size_t next : neighbours) {
                if (open[next] == 0 || steps[next] != unreachable) continue;
                steps[next] = static_cast<std::uint8_t>(steps[here] + 1);
                queue[tail++] = next;
            }
        }
    }

    std::vector<std::uint8_t> steps_;
};

inline const Level& level() {
    static const Level only;
    return only;
}

/// Walks at most `step` toward `goal`, round the walls. True once there.
inline bool walk(Vec& at, Vec goal, float step) {
    move_toward(at, level().next_stop(at, goal), step);
    return at == goal;
}

} // namespace guards
