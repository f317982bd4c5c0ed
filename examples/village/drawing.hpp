#pragma once

#include "simulation.hpp"

#include <string>

// The village as coloured text, 80 columns by 24 lines.
namespace village {

struct Glyph {
    std::string_view option;
    char letter;
    int colour; ///< An ANSI colour code.

    [[nodiscard]] std::string text() const { return "\x1b[" + std::to_string(colour) + 'm' + letter + "\x1b[0m"; }
};

inline constexpr Glyph villager_glyphs[] = {
    {"wander", 'w', 97}, {"eat", 'e', 93}, {"rest", 'r', 94}, {"flee", '!', 95}};
inline constexpr Glyph watchman_glyphs[] = {
    {"patrol", 'W', 96}, {"eat", 'E', 96}, {"rest", 'R', 96}, {"attack", 'A', 96}, {"flee", 'F', 96}};
inline constexpr Glyph zombie_glyphs[] = {{"shamble", 'z', 32}, {"gather", 'g', 92}, {"attack", 'Z', 91}};
inline constexpr Glyph food_glyph{"food", '*', 33};
inline constexpr Glyph shelter_glyph{"shelter", '#', 90};
inline constexpr Glyph grave_glyph{"grave", '+', 31};

inline const Glyph& glyph_for(std::string_view path, std::span<const Glyph> glyphs) {
    for (const Glyph& glyph : glyphs)
        if (path.starts_with(glyph.option)) return glyph;
    return glyphs.front();
}

inline std::string legend(std::span<const Glyph> glyphs) {
    std::string text;
    for (const Glyph& glyph : glyphs)
        text.append(" ").append(glyph.text()).append(" ").append(glyph.option).append(" ");
    return text;
}

inline std::string tally(const World& world) {
    return std::to_string(world.meals) + " meals, " + std::to_string(world.deaths) + " dead, " +
           std::to_string(world.zombies_shot) + " zombies shot";
}

inline std::string draw(const Simulation& simulation) {
    constexpr std::size_t columns = 77;
    constexpr std::size_t rows = 17;
    const World& world = simulation.world;
    const Glyph* cells[rows][columns] = {};
    const auto put = [&](Vec at, const Glyph& glyph) {
        const Vec place = world.on_map(at);
        cells[std::min(rows - 1, static_cast<std::size_t>(place.y / world.size.y * rows))]
             [std::min(columns - 1, static_cast<std::size_t>(place.x / world.size.x * columns))] = &glyph;
    };

    for (int x = -4; x <= 4; ++x)
        for (int y = -3; y <= 3; ++y)
            put(world.shelter + Vec{static_cast<float>(x), static_cast<float>(y)}, shelter_glyph);
    for (const Food& food : world.food) put(food.at, food_glyph);
    for (std::size_t i = 0; i < world.zombies.size(); ++i)
        if (world.zombies[i].alive())
            put(world.zombies[i].at, glyph_for(simulation.zombie_minds[i].current(), zombie_glyphs));
    for (std::size_t i = 0; i < world.villagers.size(); ++i) {
        const std::string_view doing = simulation.villager_minds[i].current();
        const Glyph& glyph =
            i + 1 < world.villagers.size() ? glyph_for(doing, villager_glyphs) : glyph_for(doing, watchman_glyphs);
        put(world.villagers[i].at, world.villagers[i].alive() ? glyph : grave_glyph);
    }

    constexpr const char* phases[] = {"morning", "afternoon", "evening", "night"};
    constexpr int skies[] = {93, 97, 35, 34};
    const auto phase = static_cast<std::size_t>(world.phase());
    const std::string side = Glyph{"", '|', skies[phase]}.text();
    const std::string edge = "\x1b[" + std::to_string(skies[phase]) + "m+" + std::string(columns, '-') + "+\x1b[0m";
    std::string frame;
    const auto line = [&](const std::string& text) { frame.append(text).append("\x1b[K\n"); };

    line("Day " + std::to_string(1 + world.ticks / ticks_per_second / day_seconds) + ", " + phases[phase] + ": " +
         tally(world) + ". Ctrl-C stops.");
    line(edge);
    for (const auto& row : cells) {
        std::string text = side;
        for (const Glyph* cell : row) text += cell != nullptr ? cell->text() : " ";
        line(text + side);
    }
    line(edge);
    line("villagers" + legend(villager_glyphs) + legend({{food_glyph, shelter_glyph, grave_glyph}}));
    line("watchman " + legend(watchman_glyphs));
    line("zombies  " + legend(zombie_glyphs));
    return frame;
}

} // namespace village
