#pragma once

#include "number.hpp"

// Our own exp, log and sin. The standard ones give other bits on other platforms, and none takes a SIMD pack.
// Each is a range reduction and a Taylor series, good to a few units in the last place.
namespace urge::detail {

/// Holds `x` to [low, high]. A NaN becomes `low`.
template <class Number>
[[nodiscard]] URGE_INLINE Number clamped(const Number& x, const Number& low, const Number& high) {
    return minimum(maximum(x, low), high);
}

template <class Number>
[[nodiscard]] URGE_INLINE Number clamped_to_unit(const Number& x) {
    return clamped<Number>(x, 0.0F, 1.0F);
}

template <class Number>
[[nodiscard]] URGE_INLINE Number magnitude(const Number& x) {
    return from_bits(bits_of(x) & 0x7FFF'FFFF);
}

/// Cuts toward zero.
template <class Number>
[[nodiscard]] URGE_KERNEL_STEP Number whole_part(const Number& x) {
    const auto has_fraction = magnitude(x) < 0x1p23F;
    return pick(has_fraction, to_float(to_int(keep(has_fraction, x))), x);
}

// ln 2 in two parts. The first has few enough bits that its product with any exponent is exact.
inline constexpr float ln2_head = 0x1.62Ep-1F;
inline constexpr float ln2_tail = static_cast<float>(0.6931471805599453 - 0x1.62Ep-1);

/// e^x, with x held to [-80, 80] so that the result and its reciprocal are normal floats.
template <class Number>
[[nodiscard]] URGE_KERNEL_STEP Number exponential(const Number& unbounded) {
    const Number x = clamped<Number>(unbounded, -80.0F, 80.0F);
    // Adding 1.5 * 2^23 rounds to a whole number, which lands in the low bits. The mask changes nothing, but keeps
    // -ffast-math from cancelling the addition against the subtraction.
    constexpr float rounder = 0x1.8p23F + 127;
    const auto biased = bits_of(x * 1.44269504F + rounder);
    const Number doublings = from_bits(biased & 0x7FFF'FFFF) - rounder;
    const Number r = x - doublings * ln2_head - doublings * ln2_tail;
    const Number r2 = r * r;
    const Number low = r2 * (r * (1.0F / 6) + 0.5F);
    const Number high = (r * (1.0F / 120) + 1.0F / 24) + r2 * (1.0F / 720);
    // The small terms are summed first and the 1 last, so that it never falls as x rises: the prover relies on that.
    return ((r + (low + r2 * r2 * high)) + 1.0F) * from_bits(biased << 23);
}

/// ln x, with x held to the positive normal floats.
template <class Number>
[[nodiscard]] URGE_KERNEL_STEP Number logarithm(const Number& x) {
    constexpr std::int32_t root_half = 0x3F35'04F3;
    const auto shifted = bits_of(clamped<Number>(x, smallest_normal, largest_float)) - root_half;
    const Number doublings = to_float(shifted >> 23);
    const Number m = from_bits((shifted & 0x7F'FFFF) + root_half); // Between the roots of 1/2 and of 2.
    const Number s = (m - 1.0F) / (m + 1.0F);
    const Number s2 = s * s;
    const Number series = s * (2.0F + s2 * (2.0F / 3 + s2 * (2.0F / 5 + s2 * (2.0F / 7 + s2 * (2.0F / 9)))));
    return doublings * ln2_head + (series + doublings * ln2_tail);
}

/// x^k where x > 0, else 0.
template <class Number>
[[nodiscard]] URGE_INLINE Number power(const Number& x, const Number& k) {
    return keep(x > 0.0F, exponential<Number>(k * logarithm(x)));
}

/// sin(2 pi turns).
template <class Number>
[[nodiscard]] URGE_KERNEL_STEP Number sine_of_turns(const Number& turns) {
    const Number fraction = turns - whole_part(turns);
    const Number centred = fraction - whole_part<Number>(fraction + fraction); // Within half a turn of 0.
    const Number folded = maximum(minimum(centred, 0.5F - centred), -0.5F - centred);
    const Number a = folded * 6.28318531F;
    const Number a2 = a * a;
    const Number high = 1.0F / 5040 - a2 * (1.0F / 362880 - a2 * (1.0F / 39916800.0F - a2 * (1.0F / 6227020800.0F)));
    return a - a * a2 * (1.0F / 6 - a2 * (1.0F / 120 - a2 * high));
}

} // namespace urge::detail
