#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

// Only operations that round alike on every platform: no std::sin, and no <random> distributions.
namespace colony {

struct Vec {
    float x = 0;
    float y = 0;

    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor}; }
    friend bool operator==(Vec, Vec) = default;
};

inline float distance(Vec a, Vec b) {
    const Vec gap = a - b;
    return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

/// Moves `at` by at most `step`. True once it has arrived.
inline bool move_toward(Vec& at, Vec goal, float step) {
    const float left = distance(at, goal);
    at = left <= step ? goal : at + (goal - at) * (step / left);
    return left <= step;
}

/// SplitMix64.
struct Random {
    std::uint64_t state = 0;

    std::uint64_t next() {
        std::uint64_t bits = state += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() % count); }
    float between(float low, float high) { return low + (high - low) * (static_cast<float>(next() >> 40U) * 0x1p-24F); }
    bool chance(float share) { return between(0, 1) < share; }
    Vec around(Vec centre, float reach) { return centre + Vec{between(-reach, reach), between(-reach, reach)}; }
};

} // namespace colony
