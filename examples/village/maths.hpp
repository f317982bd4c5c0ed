#pragma once

#include <cmath>
#include <cstdint>

// Only operations that round alike on every platform: no std::sin, and no <random> distributions.
namespace village {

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

/// How close the straight walk between two places comes to `point`.
inline float distance_to_route(Vec point, Vec from, Vec to) {
    const Vec route = to - from;
    const float along = dot(point - from, route);
    if (along <= 0) return distance(point, from);
    if (along >= dot(route, route)) return distance(point, to);
    return distance(point, from + route * (along / dot(route, route)));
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

} // namespace village
