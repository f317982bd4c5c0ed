#pragma once

#include <urge/core/wording.hpp>
#include <urge/graph/expression.hpp>

#include <cmath>

namespace urge::detail {

/// A user's text as XML content, cut to about `room` columns.
[[nodiscard]] inline String xml_text(std::string_view text, std::size_t room) {
    const String safe = printable(text.substr(0, 4 * room + 4));
    String made;
    std::size_t used = 0;
    for (std::string_view rest = safe; !rest.empty();) {
        const std::string_view c = rest.substr(0, character_size(rest));
        rest.remove_prefix(c.size());
        used += c.size() > 2 ? 2U : 1U;
        if (used > room) return made + "...";
        const bool forbidden = c == "\xEF\xBF\xBE" || c == "\xEF\xBF\xBF";
        made += c == "&" ? "&amp;" : c == "<" ? "&lt;" : c == ">" ? "&gt;" : forbidden ? "?" : c;
    }
    return made;
}

/// A coordinate, to a tenth of a pixel.
[[nodiscard]] inline String pixels(double position) { return join(std::round(position * 10) / 10); }

/// Maps the values from `low` to `high`, which differ, onto the pixels from `from` to `to`.
struct Scale {
    double low = 0;
    double high = 1;
    double from = 0;
    double to = 1;

    [[nodiscard]] double operator()(double value) const { return from + (value - low) / (high - low) * (to - from); }
    [[nodiscard]] double operator()(float value) const { return (*this)(static_cast<double>(value)); }

    /// Up to six round values, no closer than `least`.
    [[nodiscard]] Vector<double> ticks(double least) const {
        const double rough = (std::max)((high - low) / 5, least);
        double step = std::pow(10.0, std::floor(std::log10(rough)));
        step *= rough <= step * 1.001 ? 1 : rough <= step * 2.001 ? 2 : rough <= step * 5.001 ? 5 : 10;
        Vector<double> made;
        const double first = std::ceil(low / step - 1e-4);
        for (int i = 0; i < 6 && first + i <= high / step + 1e-4; ++i) made.push_back((first + i) * step);
        return made;
    }
};

/// A picture of fixed width that grows downward.
class Svg {
public:
    static constexpr double width = 960;

    /// The top of the free space.
    double bottom = 0;

    /// `style` is further attributes.
    void text(double x, double y, std::string_view words, std::size_t room, std::string_view style = {}) {
        body_ += join("<text x=\"", pixels(x), "\" y=\"", pixels(y), '"', style.empty() ? "" : " ", style, '>',
                      xml_text(words, room), "</text>\n");
    }

    void heading(std::string_view words) {
        text(20, bottom += 32, words, 95, R"(font-size="16" font-weight="bold")");
        bottom += 8;
    }

    void caption(std::string_view words) { text(20, bottom += 16, words, 135, R"(fill="#555")"); }

    /// `tip` is shown under the pointer.
    void box(double x0, double y0, double x1, double y1, std::string_view fill, std::string_view tip = {}) {
        const auto edge = [](double position) { return std::round(position * 10) / 10; };
        body_ += join("<rect x=\"", pixels((std::min)(x0, x1)), "\" y=\"", pixels((std::min)(y0, y1)), "\" width=\"",
                      pixels(std::abs(edge(x1) - edge(x0))), "\" height=\"", pixels(std::abs(edge(y1) - edge(y0))),
                      "\" fill=\"", fill, R"(" shape-rendering="crispEdges")",
                      tip.empty() ? "/>\n" : join("><title>", xml_text(tip, 200), "</title></rect>\n"));
    }

    void line(const Vector<Point>& points, const Scale& x, const Scale& y, std::string_view colour) {
        const auto pair = [&](const Point& point) { return join(pixels(x(point.x)), ',', pixels(y(point.y))); };
        body_ += join("<polyline points=\"", listed(points, " ", pair), R"(" fill="none" stroke-width="2" stroke=")",
                      colour, "\"/>\n");
    }

    void dot(double x, double y, std::string_view colour) {
        body_ += join("<circle cx=\"", pixels(x), "\" cy=\"", pixels(y), R"(" r="3" fill=")", colour, "\"/>\n");
    }

    /// Numbers along the bottom and the left of a chart, with grid lines. `least` is the finest step of each axis.
    void axes(const Scale& x, const Scale& y, Point least = {}) {
        for (const double value : x.ticks(static_cast<double>(least.x))) {
            box(x(value) - 0.5, y.from + 4, x(value) + 0.5, y.to, "#ddd");
            text(x(value), y.from + 16, rounded(value), 12, R"(text-anchor="middle" fill="#555")");
        }
        for (const double value : y.ticks(static_cast<double>(least.y))) {
            box(x.from - 4, y(value) - 0.5, x.to, y(value) + 0.5, "#ddd");
            text(x.from - 7, y(value) + 4, rounded(value), 12, R"(text-anchor="end" fill="#555")");
        }
    }

    [[nodiscard]] String finished() const {
        const String size = join("width=\"", width, "\" height=\"", static_cast<std::int64_t>(bottom) + 20, '"');
        return join(R"(<svg xmlns="http://www.w3.org/2000/svg" )", size, R"( font-family="sans-serif" font-size="12">)",
                    "\n<rect ", size, " fill=\"white\"/>\n", body_, "</svg>\n");
    }

private:
    String body_;
};

/// The first eight can be told apart with most kinds of colour blindness.
[[nodiscard]] inline std::string_view colour_of(std::size_t index) {
    constexpr std::string_view colours[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00",
                                            "#f0e442", "#333333", "#8c564b", "#7f3fbf", "#a6d854", "#fbb4ae",
                                            "#005f5f", "#b30059", "#c2b280", "#b3b3ff"};
    return colours[index % std::size(colours)];
}

/// The value `share` of the way through `range`.
[[nodiscard]] inline float along(const Range& range, double share) {
    return static_cast<float>(static_cast<double>(range.min) * (1 - share) + static_cast<double>(range.max) * share);
}

/// A scale for a range that may be a single value.
[[nodiscard]] inline Scale scale_of(const Range& range, double from, double to) {
    const auto low = static_cast<double>(range.min);
    const double margin = range.min < range.max ? 0 : (std::max)(0.5, std::abs(low) / 100);
    return {low - margin, static_cast<double>(range.max) + margin, from, to};
}

[[nodiscard]] inline Range widened(const Range& range, float value) {
    return {(std::min)(range.min, value), (std::max)(range.max, value)};
}

} // namespace urge::detail
