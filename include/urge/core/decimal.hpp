#pragma once

#include "memory.hpp"

// Floating-point numbers as text, the same on every platform and in every locale. They give what std::to_chars does,
// which Apple's systems lack before macOS 13.3 and iOS 16.3.
namespace urge::detail {

enum class Notation : std::uint8_t {
    shorter, ///< With an exponent if that is shorter.
    plain,   ///< Never with one.
};

/// The fewest digits that read back as `number`.
[[nodiscard]] String shortest_text(float number, Notation notation = Notation::shorter);
[[nodiscard]] String shortest_text(double number, Notation notation = Notation::shorter);

/// At most `digits` significant digits, from 1 to 17.
[[nodiscard]] String significant_text(double number, int digits);

/// Exactly `decimals` digits after the point, from 0 to 17.
[[nodiscard]] String fixed_text(double number, int decimals);

} // namespace urge::detail
