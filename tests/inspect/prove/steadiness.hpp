#pragma once

#include <urge/inspect/prove/image.hpp>

// What the prover assumes of the library's series, tried on neighbouring floats. Each counts the pairs that break it.
namespace urge::detail::proving::steadiness {

/// Tries each float from `low` to `high`, a `stride` apart, against the next one.
inline std::size_t falls(const Term& term, float low, float high, std::int64_t stride) {
    std::size_t count = 0;
    float last = value_of(term, low);
    for (std::int64_t place = place_of(low); place < place_of(high); place += stride) {
        const float before = stride == 1 ? last : value_of(term, float_at(place));
        last = value_of(term, float_at(place + 1));
        count += last < before ? 1U : 0U;
    }
    return count;
}

inline std::size_t compensated_faults(std::int64_t stride) {
    std::size_t count = 0;
    // Below 2^-26, 1 - s is 1, and what is left cannot fall.
    for (int factors = 2; factors <= static_cast<int>(most_steady_factors); ++factors)
        count +=
            falls({.kind = Kind::compensated, .parameter = 1 - 1 / static_cast<float>(factors)}, 0x1p-26F, 1, stride);
    return count;
}

/// The other quarters of a turn are folded onto the first without rounding. Nearer to 0 it is one product.
inline std::size_t sine_faults(std::int64_t stride) {
    std::size_t count = 0;
    float highest = 0;
    for (std::int64_t place = place_of(1e-9F); place <= place_of(0.25F); place += stride) {
        const float y = sine_of_turns(float_at(place));
        count += y > sine_peak || y + y * sine_wobble < highest || highest - highest * sine_wobble > y ? 1U : 0U;
        highest = maximum(highest, y);
    }
    return count;
}

inline std::size_t all_faults(std::int64_t stride) {
    // Nearer to 0, exp is exactly 1.
    return falls({.kind = Kind::exp}, -81, -1e-9F, stride) + falls({.kind = Kind::exp}, 1e-9F, 81, stride) +
           falls({.kind = Kind::log}, 0, endless, stride) + compensated_faults(stride) + sine_faults(stride);
}

} // namespace urge::detail::proving::steadiness
