#pragma once

#include "simulation.hpp"

#include <string>

// The level as coloured text, 80 columns by 24 lines.
namespace guards {

struct Glyph {
    std::string_view path;
    char letter;
    int colour; ///< An ANSI colour code.

    [[nodiscard]] std::string text() const { return "\x1b[" + std::to_string(colour) + 'm' + letter + "\x1b[0m"; }
};

// clang-format off
inline constexpr Glyph guard_glyphs[] = {
    {"routine/patrol", 'p', 32}, {"routine/stand_watch", 'w', 32}, {"routine/chat", 'c', 32}, {"routine/rest", 'z', 32},
    {"investigate/go_to_noise", 'N', 93}, {"investigate/search", 's', 33}, {"investigate/call_out", '!', 93},
    {"investigate/give_up", 'g', 33},
    {"combat/shoot", 'S', 91}, {"combat/melee", 'M', 91}, {"combat/take_cover", 't', 31}, {"combat/reload", 'r', 31},
    {"combat/flank", 'f', 31}, {"combat/retreat", '<', 31},
};
// clang-format on

/// An option that an edit has added shows as a G.
inline Glyph glyph_for(std::string_view path) {
    for (const Glyph& glyph : guard_glyphs)
        if (glyph.path == path) return glyph;
    return {path, 'G', 37};
}

inline std::string legend(std::string_view state) {
    std::string text = std::string{state}.append(12 - state.size(), ' ');
    for (const Glyph& glyph : guard_glyphs)
        if (glyph.path.starts_with(state))
            text.append(glyph.text()).append(" ").append(glyph.path.substr(state.size() + 1)).append("  ");
    return text;
}

inline std::string tally(const World& world) {
    using std::to_string;
    return to_string(world.noises_checked) + " of " + to_string(world.noises_made) + " noises checked, " +
           to_string(world.fights) + " fights, " + to_string(world.shots) + " shots, " + to_string(world.blows) +
           " blows";
}

/// `news` goes below the map.
inline std::string draw(const Simulation& simulation, std::string_view news) {
    const World& world = simulation.world;
    Glyph cells[rows][columns];
    for (std::size_t y = 0; y < rows; ++y)
        for (std::size_t x = 0; x < columns; ++x) cells[y][x] = {"", floor_plan[y][x], 90};
    const auto put = [&](Vec at, Glyph glyph) {
        cells[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)] = glyph;
    };
    for (const Noise& noise : world.noises) put(noise.at, {"", '?', 95});
    for (std::size_t i = 0; i < world.guards.size(); ++i)
        put(world.guards[i].at, glyph_for(simulation.minds[i].current()));
    put(world.intruder.at, {"", '@', world.intruder.in_the_open() ? 96 : 34});

    std::string frame;
    const auto line = [&](std::string_view text) { frame.append(text).append("\x1b[K\n"); };
    line(std::to_string(world.frames / frames_per_second) + " s: " + tally(world) + ". Ctrl-C stops.");
    for (const auto& row : cells) {
        std::string text;
        for (const Glyph& cell : row) text += cell.letter == ' ' ? " " : cell.text();
        line(text);
    }
    for (const char* state : {"routine", "investigate", "combat"}) line(legend(state));
    return frame.append(news); // Not a line of its own, so that two more fit without scrolling.
}

} // namespace guards
