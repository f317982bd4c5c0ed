#pragma once

#include <urge/core/memory.hpp>

// What a curve is made from.
namespace urge {

/// A corner of a curve of straight lines.
struct Point {
    float x = 0;
    float y = 0;
};

/// A keyframe of a smooth curve, as in Unity and Godot.
struct Key {
    float x = 0;
    float y = 0;
    float in = 0;      ///< The slope on arriving.
    float out = 0;     ///< The slope on leaving.
    bool step = false; ///< Holds y until the next key.
    String note{};

    friend bool operator==(const Key&, const Key&) = default;
};

/// The usual infinite-axis response curves. Each gives a value in [0, 1].
enum class Shape : std::uint8_t { linear, polynomial, logistic, logit, normal, sine };

/// Tunes a Shape. With z = x - x_shift, `linear` is slope * z + y_shift; docs/format.md has the others.
struct ShapeSettings {
    float slope = 1;
    float exponent = 1;
    float x_shift = 0;
    float y_shift = 0;

    friend bool operator==(const ShapeSettings&, const ShapeSettings&) = default;
};

} // namespace urge
