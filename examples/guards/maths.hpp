#pragma once

#include <cmath>
#include <cstdint>

// Only operations that round alike on every platform: no std::sin, and no <random> distributions.
namespace guards {

struct Vec {
    float x = 0;
    float y = 0;

    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor}; }
    friend bool operator==(Vec, Vec) = default;
};

inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }

inline float distance(Vec a, Vec b) {
    const float x = a.x - b.x;
    const float y = a.y - b.y;
    return std::sqrt(x * x + y * y);
}

/// The unit vector from one place to another; `otherwise` if they are the same.
inline Vec direction(Vec from, Vec to, Vec otherwise) {
    const float length = distance(from, to);
    return length > 0.001F ? (to - from) * (1 / length) : otherwise;
}

inline Vec left_of(Vec way) { return {way.y, -way.x}; }

/// Between two unit vectors, from 0 to 180, to within a quarter of a degree.
inline float degrees_between(Vec a, Vec b) {
    const float along = std::abs(dot(a, b));
    const float across = std::abs(dot(left_of(a), b));
    const auto arc_tangent = [](float ratio) { return ratio * (45 + 15.64F * (1 - ratio)); };
    const float acute = across < along ? arc_tangent(across / along) : 90 - arc_tangent(along / across);
    return dot(a, b) < 0 ? 180 - acute : acute;
}

/// Turns a unit vector by about `radians`, which is small, toward another.
inline void turn_toward(Vec& facing, Vec wanted, float radians) {
    const Vec side = left_of(facing) * (dot(left_of(facing), wanted) < 0 ? -radians : radians);
    facing = distance(facing, wanted) <= radians ? wanted : direction({}, facing + side, wanted);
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

    float between(float low, float high) { return low + (high - low) * (static_cast<float>(next() >> 40U) * 0x1p-24F); }

    Vec within(float radius) {
        while (true) {
            const Vec offset{between(-1, 1), between(-1, 1)};
            if (dot(offset, offset) <= 1) return offset * radius;
        }
    }

    friend bool operator==(Random, Random) = default;
};

} // namespace guards
