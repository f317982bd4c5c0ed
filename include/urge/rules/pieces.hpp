#pragma once

#include "curves.hpp"
#include <urge/core/maths.hpp>

#include <algorithm>

// A curve of points or keys is a table: the first and last x, then one row per piece, in rising order.
// The last piece is the constant last y, so that a curve which ends at 0 gives exactly 0.
namespace urge::detail {

enum CurveHeader : std::uint8_t { curve_first_x, curve_last_x, curve_header };

/// A row. It applies from `piece_from` on; with t = (x - origin) * scale, its value is c0 + c1 t + c2 t^2 + c3 t^3.
enum PieceField : std::uint8_t {
    piece_from,
    piece_origin,
    piece_scale,
    piece_c0,
    piece_c1,
    piece_c2,
    piece_c3,
    piece_size
};

/// Up to this many pieces, comparing with each is faster than searching.
inline constexpr unsigned most_compared_pieces = 8;

[[nodiscard]] constexpr unsigned piece_count(std::size_t table_size) {
    return static_cast<unsigned>((table_size - curve_header) / piece_size);
}

[[nodiscard]] inline float nearest_finite(double x) {
    constexpr auto largest = static_cast<double>(largest_float);
    return static_cast<float>(std::clamp(x, -largest, largest));
}

/// The table for one or more keys whose x never falls. `straight` joins them with lines and ignores their slopes.
[[nodiscard]] inline Vector<float> piece_table(const Vector<Key>& keys, bool straight) {
    const Key& first = keys.front();
    Vector<float> table{first.x, keys.back().x};
    const auto add = [&](const Key& key, double scale, double c1, double c2, double c3) {
        // A jump at the first x applies only after it.
        const bool after = table.size() > curve_header && key.x == first.x;
        const float next_up = from_bits(key.x == 0 ? 1 : bits_of(key.x) + (key.x > 0 ? 1 : -1));
        table.insert(table.end(), {after ? next_up : key.x, key.x, nearest_finite(scale), key.y, nearest_finite(c1),
                                   nearest_finite(c2), nearest_finite(c3)});
        if (after) table[curve_last_x] = maximum(table[curve_last_x], minimum(next_up, largest_float));
    };
    if (keys.size() > 1 && keys[1].x == first.x) add(first, 0, 0, 0, 0);
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const double width = static_cast<double>(keys[i + 1].x) - static_cast<double>(keys[i].x);
        const double rise = static_cast<double>(keys[i + 1].y) - static_cast<double>(keys[i].y);
        const double leaving = static_cast<double>(keys[i].out) * width;
        const double arriving = static_cast<double>(keys[i + 1].in) * width;
        if (width == 0) continue;
        if (straight) {
            add(keys[i], 1, rise / width, 0, 0);
        } else if (keys[i].step) {
            add(keys[i], 0, 0, 0, 0);
        } else {
            add(keys[i], 1 / width, leaving, 3 * rise - 2 * leaving - arriving, leaving + arriving - 2 * rise);
        }
    }
    add(keys.back(), 0, 0, 0, 0);
    return table;
}

/// The value of a piece at `x`. `piece[field]` gives its row.
template <bool straight, class Number, class Piece>
[[nodiscard]] URGE_KERNEL_STEP Number along_piece(const Number& x, const Piece& piece) {
    const Number offset = x - piece[piece_origin];
    if constexpr (straight) {
        return piece[piece_c0] + offset * piece[piece_c1];
    } else {
        const Number t = offset * piece[piece_scale];
        return piece[piece_c0] + t * (piece[piece_c1] + t * (piece[piece_c2] + t * piece[piece_c3]));
    }
}

/// A short curve, without branches on `x`.
template <bool straight, class Number, class Table>
[[nodiscard]] URGE_INLINE Number compared_curve(const Number& unbounded, const Table& table, unsigned pieces) {
    const Number x = clamped<Number>(unbounded, table[curve_first_x], table[curve_last_x]);
    Number piece[piece_size];
    piece[piece_origin] = table[curve_header + unsigned{piece_origin}];
    piece[piece_c0] = table[curve_header + unsigned{piece_c0}];
    piece[piece_c1] = table[curve_header + unsigned{piece_c1}];
    if constexpr (!straight) {
        piece[piece_scale] = table[curve_header + unsigned{piece_scale}];
        piece[piece_c2] = table[curve_header + unsigned{piece_c2}];
        piece[piece_c3] = table[curve_header + unsigned{piece_c3}];
    }
    for (std::size_t row = curve_header + std::size_t{piece_size}; --pieces != 0; row += piece_size) {
        const auto reached = x >= table[row + piece_from];
        piece[piece_origin] = pick(reached, table[row + piece_origin], piece[piece_origin]);
        piece[piece_c0] = pick(reached, table[row + piece_c0], piece[piece_c0]);
        piece[piece_c1] = pick(reached, table[row + piece_c1], piece[piece_c1]);
        if constexpr (!straight) {
            piece[piece_scale] = pick(reached, table[row + piece_scale], piece[piece_scale]);
            piece[piece_c2] = pick(reached, table[row + piece_c2], piece[piece_c2]);
            piece[piece_c3] = pick(reached, table[row + piece_c3], piece[piece_c3]);
        }
    }
    return along_piece<straight>(x, piece);
}

/// A curve of any length, by bisection. It gives the same bits as `compared_curve`.
URGE_NOINLINE inline float searched_curve(float unbounded, const float* table, unsigned pieces, bool straight) {
    const float x = clamped(unbounded, table[curve_first_x], table[curve_last_x]);
    const float* piece = table + curve_header;
    while (pieces > 1) {
        const unsigned half = pieces / 2;
        const float* middle = piece + std::size_t{half} * piece_size;
        piece = x >= middle[piece_from] ? middle : piece;
        pieces -= half;
    }
    return straight ? along_piece<true>(x, piece) : along_piece<false>(x, piece);
}

} // namespace urge::detail
