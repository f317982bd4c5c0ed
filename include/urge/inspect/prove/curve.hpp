#pragma once

#include "span.hpp"
#include <urge/rules/pieces.hpp>

#include <cmath>

namespace urge::detail::proving::inline URGE_MATHS {

/// What a curve of points or keys does over a span of x.
class Curve {
public:
    Curve(Vector<float> table, bool straight)
        : table_(std::move(table)), pieces_(piece_count(table_.size())), straight_(straight) {}

    [[nodiscard]] float at(float x) const { return searched_curve(x, table_.data(), pieces_, straight_); }
    /// About how many operations a look at a span costs.
    [[nodiscard]] unsigned cost() const { return straight_ ? 1 + pieces_ / 2 : 2 + pieces_ * 2; }

    [[nodiscard]] Span image(const Span& x) const {
        Span all = x.nan ? Span::of(at(-endless)) : Span{};
        for_each_piece(x, [&](const float* piece, float from, float to) { all = all | image_of(piece, from, to); });
        return all;
    }

    /// Exact for the 32-bit values, so a smooth piece, whose rounding wobbles, counts as mixed.
    [[nodiscard]] Trend trend(const Span& x) const {
        Trend trend = flat;
        float last = at(x.low);
        const auto go_to = [&](float y) {
            trend = either_of(trend, y == last ? flat : y > last ? rising : y < last ? falling : mixed);
            last = y;
        };
        for_each_piece(x, [&](const float* piece, float from, float to) {
            if (!straight_ && from != to && !is_level(piece)) trend = mixed;
            go_to(along(piece, from));
            go_to(along(piece, to));
        });
        return trend;
    }

    /// Bounds on y - slope * x, where x and y are finite.
    [[nodiscard]] RealRange offsets(const Span& x, double slope) const {
        RealRange all;
        for (const float end : {x.low, x.high}) all.include(wide(at(end)) - slope * wide(end));
        for_each_piece(x, [&](const float* piece, float from, float to) {
            const double origin = wide(piece[piece_origin]);
            const double scale = straight_ || piece[piece_scale] == 0 ? 1 : wide(piece[piece_scale]);
            const double c1 = wide(piece[piece_c1]);
            const double c2 = wide(piece[piece_c2]);
            const double c3 = wide(piece[piece_c3]);
            const double t = (wide(to) - origin) * scale;
            const double size =
                size_of(wide(piece[piece_c0])) + t * (size_of(c1) + t * (size_of(c2) + t * size_of(c3)));
            const double underflow = 1e-44 * (1 + size_of(c1) + size_of(c2) + size_of(c3));
            const RealRange tilted = cubic_over(c1 - slope / scale, c2, c3, (wide(from) - origin) * scale, t)
                                         .widened(size * (straight_ ? 2.5e-7 : 1e-6) + underflow +
                                                  1e-14 * size_of(slope) * (size_of(origin) + x.size()));
            all.include(wide(piece[piece_c0]) - slope * origin + tilted.low);
            all.include(wide(piece[piece_c0]) - slope * origin + tilted.high);
        });
        return all;
    }

    /// Calls `found(x)` for the first x of each piece.
    template <class Found>
    void for_each_breakpoint(const Found& found) const {
        for (unsigned i = 0; i < pieces_; ++i) found(row(i)[piece_from]);
    }

private:
    [[nodiscard]] const float* row(unsigned i) const {
        return table_.data() + curve_header + std::size_t{i} * piece_size;
    }
    [[nodiscard]] static bool is_level(const float* piece) {
        return piece[piece_c1] == 0 && piece[piece_c2] == 0 && piece[piece_c3] == 0;
    }
    [[nodiscard]] float along(const float* piece, float x) const {
        return straight_ ? along_piece<true>(x, piece) : along_piece<false>(x, piece);
    }

    template <class Visit>
    void for_each_piece(const Span& x, const Visit& visit) const {
        if (!x.has_numbers()) return;
        const float low = clamped(x.low, table_[curve_first_x], table_[curve_last_x]);
        const float high = clamped(x.high, table_[curve_first_x], table_[curve_last_x]);
        for (unsigned i = 0; i < pieces_ && row(i)[piece_from] <= high; ++i) {
            const float from = maximum(low, row(i)[piece_from]);
            if (i + 1 == pieces_) return visit(row(i), from, high);
            if (const float next = row(i + 1)[piece_from]; from < next)
                visit(row(i), from, minimum(high, next_down(next)));
        }
    }

    /// The values of c1 t + c2 t^2 + c3 t^3 for t in [from, to].
    [[nodiscard]] static RealRange cubic_over(double c1, double c2, double c3, double from, double to) {
        RealRange all;
        const auto include = [&](double t) {
            if (t >= from && t <= to) all.include(t * (c1 + t * (c2 + t * c3)));
        };
        include(from);
        include(to);
        if (const double square = c2 * c2 - 3 * c3 * c1; square > 0) {
            const double q = -(c2 + (c2 < 0 ? -1 : 1) * std::sqrt(square));
            include(c1 / q);
            if (c3 != 0) include(q / (3 * c3));
        }
        return all;
    }

    [[nodiscard]] Span image_of(const float* piece, float from, float to) const {
        const Span ends = Span::of(along(piece, from)) | Span::of(along(piece, to));
        if (from == to) return ends;
        if (!ends.is_bounded()) return Span::everything();
        if (straight_ || is_level(piece)) return ends;

        // Horner's rule on spans is loose, but exact about signs. The cubic's extremes are tight, but need a margin.
        const float first = (from - piece[piece_origin]) * piece[piece_scale];
        const float last = (to - piece[piece_origin]) * piece[piece_scale];
        Span horner = Span::of(piece[piece_c3]);
        for (const PieceField field : {piece_c2, piece_c1, piece_c0}) {
            const float low = minimum(horner.low * first, horner.low * last);
            const float high = maximum(horner.high * first, horner.high * last);
            horner = {piece[field] + low, piece[field] + high};
            if (!horner.is_bounded() || !horner.has_numbers()) return Span::everything();
        }
        const auto leaning = [&](double side) {
            const auto lean = [&](PieceField field) { return wide(piece[field]) + side * size_of(wide(piece[field])); };
            return cubic_over(lean(piece_c1), lean(piece_c2), lean(piece_c3), wide(first), wide(last));
        };
        constexpr double five_roundings = 3.1e-7;
        const float least = piece[piece_c0] + next_down(to_single(leaning(-five_roundings).low - 1e-44));
        const float most = piece[piece_c0] + next_up(to_single(leaning(five_roundings).high + 1e-44));
        return (horner & Span{least, most}) | ends;
    }

    Vector<float> table_;
    unsigned pieces_;
    bool straight_;
};

} // namespace urge::detail::proving::inline URGE_MATHS
