#pragma once

#include "decimal.hpp"
#include "number.hpp"

#include <string_view>

namespace urge::detail {

/// What snprintf wrote for `number`, with a full stop for the locale's point.
[[nodiscard]] inline String delocalised(const char* printed, double number) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    if (!is_finite(number)) return String(bits >> 63U, '-') + (bits << 12U == 0 ? "inf" : "nan");
    String text;
    for (const char c : std::string_view{printed}) {
        if ((c >= '0' && c <= '9') || c == '-' || c == '+' || c == 'e') {
            text += c;
        } else if (!text.ends_with('.')) {
            text += '.';
        }
    }
    return text;
}

URGE_FUNC String significant_text(double number, int digits) {
    char printed[48];
    std::snprintf(printed, sizeof printed, "%.*g", digits, number);
    return delocalised(printed, number);
}

URGE_FUNC String fixed_text(double number, int decimals) {
    char printed[352];
    std::snprintf(printed, sizeof printed, "%.*f", decimals, number);
    return delocalised(printed, number);
}

/// `digits` times 10 to the power of `exponent`.
struct DecimalNumber {
    unsigned long long digits = 0;
    int exponent = 0;

    /// `size`, which is not negative, rounded to `count` digits.
    DecimalNumber(double size, int count) {
        char printed[48];
        std::snprintf(printed, sizeof printed, "%.*e", count - 1, size);
        const char* at = printed;
        for (; *at != 'e'; ++at)
            if (*at >= '0' && *at <= '9') digits = digits * 10 + static_cast<unsigned>(*at - '0');
        exponent = static_cast<int>(std::strtol(at + 1, nullptr, 10)) - (count - 1);
    }

    /// Without a point, strtod ignores the locale.
    [[nodiscard]] double read_back(bool single) const {
        char text[48];
        std::snprintf(text, sizeof text, "%llue%d", digits, exponent);
        return single ? static_cast<double>(std::strtof(text, nullptr)) : std::strtod(text, nullptr);
    }
};

[[nodiscard]] inline DecimalNumber shortest_decimal(double size, bool single) {
    // A normal number that needs fewer digits than these gives them, followed by zeros.
    const bool normal = size >= (single ? 0x1p-126 : 0x1p-1022);
    for (int count = !normal ? 1 : single ? 6 : 15;; ++count) {
        DecimalNumber decimal{size, count};
        if (count == (single ? 9 : 17) || decimal.read_back(single) == size) return decimal;
        // A power of two is what a wider range of numbers above it round to than below it.
        ++decimal.digits;
        if (std::bit_cast<std::uint64_t>(size) << 12U == 0 && decimal.read_back(single) == size) return decimal;
    }
}

[[nodiscard]] inline String shortest_text(double number, bool single, Notation notation) {
    if (!is_finite(number) || number == 0) return fixed_text(number, 0);
    DecimalNumber decimal = shortest_decimal(number < 0 ? -number : number, single);
    for (; decimal.digits % 10 == 0 && decimal.digits != 0; decimal.digits /= 10) ++decimal.exponent;
    char digits[24];
    const int count = std::snprintf(digits, sizeof digits, "%llu", decimal.digits);
    const int whole = count + decimal.exponent; // Digits before the point.

    char scientific[48];
    const int length = std::snprintf(scientific, sizeof scientific, "%c%s%se%+03d", digits[0], count > 1 ? "." : "",
                                     digits + 1, whole - 1);
    const int plain_length = decimal.exponent >= 0 ? whole : whole > 0 ? count + 1 : 2 - decimal.exponent;
    String text(number < 0 ? 1 : 0, '-');
    if (notation == Notation::shorter && length < plain_length) return text + scientific;
    if (decimal.exponent >= 0) return fixed_text(number, 0);
    if (whole <= 0) return text.append("0.").append(static_cast<std::size_t>(-whole), '0') + digits;
    return text.append(digits, static_cast<std::size_t>(whole)).append(".") + (digits + whole);
}

URGE_FUNC String shortest_text(float number, Notation notation) {
    return shortest_text(static_cast<double>(number), true, notation);
}
URGE_FUNC String shortest_text(double number, Notation notation) { return shortest_text(number, false, notation); }

} // namespace urge::detail
