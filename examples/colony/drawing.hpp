#pragma once

#include "figures.hpp"

#include <cstdio>

// The colony as coloured text, 80 columns by 24 lines: the camera's view, and beside it the whole map.
namespace colony {

struct Glyph {
    std::string_view name;
    char letter;
    int colour; ///< An ANSI colour code.

    [[nodiscard]] std::string text() const { return "\x1b[" + std::to_string(colour) + 'm' + letter + "\x1b[0m"; }
};

inline constexpr Glyph option_glyphs[] = {{"farm", 'f', 92},  {"mine", 'm', 93},   {"eat", 'e', 91},
                                          {"sleep", 'z', 94}, {"stroll", 's', 97}, {"raise_child", 'c', 95}};
inline constexpr Glyph site_glyphs[] = {{"field", '"', 32}, {"pit", '^', 33}};
inline constexpr Glyph pace_glyphs[] = {{"0.2 s", '#', 96}, {"1 s", '+', 36}, {"2 s", '.', 90}};

/// A square of the map as cells, which are twice as high as they are wide.
class Panel {
public:
    static constexpr std::size_t rows = 18;
    static constexpr std::size_t columns = 2 * rows;

    Panel(Vec middle, float width) : corner_(middle - Vec{width, width} * 0.5F), scale_(1 / width) {}

    /// Null outside the panel.
    [[nodiscard]] const Glyph** cell(Vec at) {
        const Vec place = (at - corner_) * scale_;
        if (place.x < 0 || place.x >= 1 || place.y < 0 || place.y >= 1) return nullptr;
        return &cells_[static_cast<std::size_t>(place.y * rows)][static_cast<std::size_t>(place.x * columns)];
    }

    [[nodiscard]] std::string line(std::size_t row) const {
        std::string text = "|";
        for (const Glyph* glyph : cells_[row]) text += glyph != nullptr ? glyph->text() : " ";
        return text + '|';
    }

private:
    Vec corner_;
    float scale_;
    const Glyph* cells_[rows][columns] = {};
};

inline std::string legend(std::span<const Glyph> glyphs) {
    std::string text;
    for (const Glyph& glyph : glyphs) text.append(glyph.text()).append(" ").append(glyph.name).append("  ");
    return text;
}

inline std::string draw(const Colony& colony, const Figures& figures) {
    Panel view{colony.camera(), 54};
    Panel map{Vec{0.5F, 0.5F} * colony.width(), colony.width()};
    for (const auto [worker, body] : colony.bodies.each()) {
        const Mind& mind = colony.minds.get(worker);
        if (const Glyph** cell = map.cell(body.at);
            cell != nullptr && (*cell == nullptr || &pace_glyphs[mind.pace] < *cell))
            *cell = &pace_glyphs[mind.pace];
        if (const Glyph** cell = view.cell(body.at))
            for (const Glyph& glyph : option_glyphs)
                if (colony.crowd[mind.row].current() == glyph.name) *cell = &glyph;
    }
    for (const Site& site : colony.sites)
        if (const Glyph** cell = view.cell(site.at)) *cell = &site_glyphs[static_cast<std::size_t>(site.trade)];

    std::string frame;
    const auto line = [&](const std::string& text) { frame.append(text).append("\x1b[K\n"); };
    const auto edge = [](std::string title) {
        title.resize(Panel::columns, '-');
        return '+' + title + '+';
    };
    char heading[80];
    std::snprintf(heading, sizeof heading, "%.0f s: %zu workers. AI: %.2f ms a frame. Ctrl-C stops.",
                  colony.crowd.time(), colony.workers.size(), figures.recent_cost());
    line(heading);
    line(comings_and_goings(colony.tally));
    line(edge(" the camera's view ") + ' ' + edge(" the map: how often they think "));
    for (std::size_t row = 0; row < Panel::rows; ++row) line(view.line(row) + ' ' + map.line(row));
    line(legend(option_glyphs) + legend(site_glyphs));
    line("thinking every  " + legend(pace_glyphs));
    return frame;
}

} // namespace colony
