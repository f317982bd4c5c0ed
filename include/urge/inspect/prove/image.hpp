#pragma once

#include "term.hpp"

// Interval evaluation. Rounding never reverses an order, and the library's exp and log never fall by even one bit
// (the benchmark tries every float), so the 32-bit operation at the ends of a span bounds it inside, with no margin.
namespace urge::detail::proving::inline URGE_MATHS {

[[nodiscard]] inline Span sum_of(const Span& a, const Span& b) {
    if (!a.has_numbers() || !b.has_numbers()) return {.nan = a.nan || b.nan};
    const float low = a.low + b.low;
    const float high = a.high + b.high;
    return {is_nan(low) ? -endless : low, is_nan(high) ? endless : high,
            a.nan || b.nan || is_nan(a.low + b.high) || is_nan(a.high + b.low)};
}

[[nodiscard]] inline Span product_of(const Span& a, const Span& b) {
    Span all{.nan = a.nan || b.nan};
    if (!a.has_numbers() || !b.has_numbers()) return all;
    if (a.low >= 0 && b.low >= 0 && a.high < endless && b.high < endless)
        return {a.low * b.low, a.high * b.high, all.nan};
    for (const float corner : {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high})
        all = all | Span::of(is_nan(corner) ? 0 : corner);
    all.nan = all.nan || (a.holds(0.0F) && !b.is_bounded()) || (b.holds(0.0F) && !a.is_bounded());
    return all;
}

[[nodiscard]] inline Span quotient_of(const Span& a, const Span& b) {
    Span all = b.holds(0.0F) ? Span::of(0) : Span{};
    all.nan = b.nan;
    for (const Span& side : {b.below(0), b.above(0)}) {
        if (!side.has_numbers()) continue;
        all.nan = all.nan || a.nan;
        if (!a.has_numbers()) continue;
        for (const float corner : {a.low / side.low, a.low / side.high, a.high / side.low, a.high / side.high})
            all = all | (is_nan(corner) ? Span::everything() : Span::of(corner));
    }
    return all;
}

[[nodiscard]] inline Span magnitude_of(const Span& a) {
    if (!a.has_numbers()) return a;
    return {a.low > 0 ? a.low : a.high < 0 ? -a.high : 0, maximum(-a.low, a.high), a.nan};
}

/// The sine's series may step back by this share of its value on the way up, and never passes this peak.
inline constexpr float sine_wobble = 4e-7F;
inline constexpr float sine_peak = 1 + 0x1p-23F;

[[nodiscard]] inline Span sine_over(const Span& turns) {
    if (!turns.has_numbers() || turns.is_point()) return turns.is_point() ? Span::of(sine_of_turns(turns.low)) : turns;
    constexpr Span whole_turn{-sine_peak, sine_peak};
    if (!turns.is_bounded() || turns.width() >= 1) return whole_turn | Span{.nan = !turns.is_bounded()};
    Span all = Span::of(sine_of_turns(turns.low)) | Span::of(sine_of_turns(turns.high));
    const auto passes = [&](double phase) { return std::ceil(wide(turns.low) - phase) + phase <= wide(turns.high); };
    if (passes(0.25)) all.high = sine_peak;
    if (passes(0.75)) all.low = -sine_peak;
    return Span{all.low - magnitude(all.low) * sine_wobble, all.high + magnitude(all.high) * sine_wobble} & whole_turn;
}

[[nodiscard]] inline Span comparison_of(Kind kind, const Span& a, const Span& b) {
    if (!a.has_numbers() || !b.has_numbers()) return Span::of(0);
    const bool sometimes = kind == Kind::lt ? a.low < b.high : a.low <= b.high && (kind == Kind::le || b.low <= a.high);
    const bool always = kind == Kind::lt ? a.high < b.low : a.high <= b.low && (kind == Kind::le || b.high <= a.low);
    return {one_if<float>(always && !a.nan && !b.nan), one_if<float>(sometimes)};
}

/// Every value that `term` can take with its operands in these spans.
[[nodiscard]] inline Span image_of(const Term& term, const Span& a, const Span& b, const Span& c) {
    switch (term.kind) {
    case Kind::constant: return Span::of(term.parameter);
    case Kind::variable: return term.range;
    case Kind::negate: return {1 - a.high, 1 - a.low};
    case Kind::abs: return magnitude_of(a);
    case Kind::sine: return sine_over(a);
    case Kind::curve: return term.curve->image(a);
    case Kind::add: return sum_of(a, b);
    case Kind::sub: return sum_of(a, {-b.high, -b.low, b.nan});
    case Kind::mul:
        return term.operands[0] == term.operands[1] ? product_of(magnitude_of(a), magnitude_of(a)) : product_of(a, b);
    case Kind::div: return quotient_of(a, b);
    case Kind::least:
    case Kind::greatest: { // Either gives b when one of the two is NaN.
        const Span others = a.nan ? b : Span{.nan = b.nan};
        if (!a.has_numbers() || !b.has_numbers()) return others;
        return others | (term.kind == Kind::least ? Span{minimum(a.low, b.low), minimum(a.high, b.high)}
                                                  : Span{maximum(a.low, b.low), maximum(a.high, b.high)});
    }
    case Kind::lt:
    case Kind::le:
    case Kind::eq: return comparison_of(term.kind, a, b);
    case Kind::choose: return (a.high >= 1 ? b : Span{}) | (a.low < 1 ? c : Span{});
    case Kind::flush:
    case Kind::compensated:
    case Kind::power:
    case Kind::exp:
    case Kind::log: break;
    }
    // These never fall, and take a NaN for the lowest number.
    return {value_of(term, a.nan ? -endless : a.low), value_of(term, a.high)};
}

} // namespace urge::detail::proving::inline URGE_MATHS
