#pragma once

#include "maths_mode.hpp"
#include <urge/core/maths.hpp>

#include <algorithm>

namespace urge::detail::proving::inline URGE_MATHS {

inline constexpr float endless = std::bit_cast<float>(0x7F80'0000); // By its bits, of which -ffast-math does not warn.

/// A float's place among all floats, in rising order. Both zeros are at 0: no rule tells them apart.
[[nodiscard]] inline std::int64_t place_of(float x) {
    const std::int32_t size = bits_of(x) & 0x7FFF'FFFF;
    return bits_of(x) < 0 ? -size : size;
}

[[nodiscard]] inline float float_at(std::int64_t place) {
    const float size = from_bits(static_cast<std::int32_t>(place < 0 ? -place : place));
    return place < 0 ? -size : size;
}

[[nodiscard]] inline float next_up(float x) { return x == endless ? x : float_at(place_of(x) + 1); }
[[nodiscard]] inline float next_down(float x) { return x == -endless ? x : float_at(place_of(x) - 1); }
[[nodiscard]] inline float halfway_in_order(float a, float b) { return float_at((place_of(a) + place_of(b)) / 2); }

[[nodiscard]] constexpr double wide(float x) { return static_cast<double>(x); }
[[nodiscard]] inline double size_of(double x) { return x < 0 ? -x : x; }

/// The nearest float, or an infinity.
[[nodiscard]] inline float to_single(double x) {
    return size_of(x) > wide(largest_float) ? (x < 0 ? -endless : endless) : static_cast<float>(x);
}

[[nodiscard]] inline float whole_below(float x) { return whole_part(x) > x ? whole_part(x) - 1 : whole_part(x); }
[[nodiscard]] inline float whole_above(float x) { return whole_part(x) < x ? whole_part(x) + 1 : whole_part(x); }

/// A set of floats: those from `low` to `high`, infinities included, and perhaps NaN. It starts empty.
struct Span {
    float low = endless;
    float high = -endless;
    bool nan = false;

    [[nodiscard]] static Span of(float x) { return is_nan(x) ? Span{.nan = true} : Span{x, x}; }
    [[nodiscard]] static Span everything() { return {-endless, endless, true}; }

    [[nodiscard]] bool has_numbers() const { return low <= high; }
    [[nodiscard]] bool empty() const { return !nan && !has_numbers(); }
    [[nodiscard]] bool is_point() const { return low == high && !nan; }
    [[nodiscard]] bool is(float x) const { return is_point() && low == x; }
    [[nodiscard]] bool is_bounded() const { return !nan && low > -endless && high < endless; }
    [[nodiscard]] bool holds(float x) const { return is_nan(x) ? nan : low <= x && x <= high; }
    [[nodiscard]] bool holds(const Span& other) const {
        return (nan || !other.nan) && (!other.has_numbers() || (low <= other.low && other.high <= high));
    }

    /// These three count an infinity as the largest float.
    [[nodiscard]] double width() const { return has_numbers() ? finite(high) - finite(low) : 0; }
    [[nodiscard]] double middle() const { return (finite(low) + finite(high)) / 2; }
    [[nodiscard]] double size() const { return (std::max)(size_of(finite(low)), size_of(finite(high))); }

    [[nodiscard]] Span numbers() const { return {low, high}; }
    [[nodiscard]] Span above(float x) const { return x == endless ? Span{} : numbers() & Span{next_up(x), endless}; }
    [[nodiscard]] Span below(float x) const {
        return x == -endless ? Span{} : numbers() & Span{-endless, next_down(x)};
    }

    [[nodiscard]] friend Span operator&(const Span& a, const Span& b) {
        const Span common{maximum(a.low, b.low), minimum(a.high, b.high), a.nan && b.nan};
        return common.has_numbers() ? common : Span{.nan = common.nan};
    }
    /// The smallest span that holds both.
    [[nodiscard]] friend Span operator|(const Span& a, const Span& b) {
        return {minimum(a.low, b.low), maximum(a.high, b.high), a.nan || b.nan};
    }

private:
    [[nodiscard]] static double finite(float x) { return wide(clamped(x, -largest_float, largest_float)); }
};

/// Real numbers from `low` to `high`. It starts empty.
struct RealRange {
    double low = wide(endless);
    double high = -wide(endless);

    void include(double x) { *this = {(std::min)(low, x), (std::max)(high, x)}; }
    [[nodiscard]] RealRange widened(double margin) const { return {low - margin, high + margin}; }
};

/// Which way a value goes as an operand rises; or which way a constraint needs it to go.
enum Trend : std::uint8_t { flat = 0, rising = 1, falling = 2, mixed = 3 };

[[nodiscard]] inline Trend either_of(Trend a, Trend b) { return static_cast<Trend>(unsigned{a} | unsigned{b}); }
[[nodiscard]] inline Trend reversed(Trend trend) {
    return trend == rising ? falling : trend == falling ? rising : trend;
}

} // namespace urge::detail::proving::inline URGE_MATHS
