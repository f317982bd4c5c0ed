#pragma once

#include <urge/core/number.hpp>
#include <urge/core/text.hpp>

#include <charconv>
#include <cstdlib>
#include <optional>

// Finds where JSON's tokens start and end, which nlohmann_json does not tell, and converts numbers in any locale.
namespace urge::detail {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
/// NUL past the end.
[[nodiscard]] constexpr char char_at(std::string_view text, std::size_t at) {
    return at < text.size() ? text[at] : '\0';
}

/// The first place from `at` on that is neither white space nor a whole comment.
[[nodiscard]] inline std::size_t skip_blanks(std::string_view text, std::size_t at) {
    while (true) {
        while (is_blank(char_at(text, at))) ++at;
        if (char_at(text, at) != '/') return at;
        if (char_at(text, at + 1) == '/') {
            at = (std::min)(text.find_first_of("\r\n", at), text.size());
            continue;
        }
        const std::size_t end = char_at(text, at + 1) == '*' ? text.find("*/", at + 2) : text.npos;
        if (end == text.npos) return at;
        at = end + 2;
    }
}

[[nodiscard]] constexpr std::size_t skip_digits(std::string_view text, std::size_t at) {
    while (is_digit(char_at(text, at))) ++at;
    return at;
}

/// The end of the longest JSON number that starts at `start`; `start` if there is none.
[[nodiscard]] constexpr std::size_t number_end(std::string_view text, std::size_t start) {
    std::size_t at = start + (char_at(text, start) == '-' ? 1 : 0);
    if (!is_digit(char_at(text, at))) return start;
    at = text[at] == '0' ? at + 1 : skip_digits(text, at);
    if (char_at(text, at) == '.' && is_digit(char_at(text, at + 1))) at = skip_digits(text, at + 1);
    if (char_at(text, at) != 'e' && char_at(text, at) != 'E') return at;
    const std::size_t digits = at + (char_at(text, at + 1) == '+' || char_at(text, at + 1) == '-' ? 2 : 1);
    return is_digit(char_at(text, digits)) ? skip_digits(text, digits) : at;
}

/// The end of the well-formed string that starts at `start`.
[[nodiscard]] constexpr std::size_t string_end(std::string_view text, std::size_t start) {
    std::size_t at = start + 1;
    while (text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
    return at + 1;
}

[[nodiscard]] constexpr bool is_number(std::string_view text) {
    return !text.empty() && number_end(text, 0) == text.size();
}

/// A JSON number that is not 0, as `digits` x 10^`exponent`, where the digits neither start nor end with 0.
struct Decimal {
    String digits;
    std::int64_t exponent = 0;

    explicit Decimal(std::string_view number) {
        const std::size_t mark = (std::min)(number.find_first_of("eE"), number.size());
        for (const char c : number.substr(mark))
            if (is_digit(c)) exponent = (std::min)(exponent * 10 + (c - '0'), std::int64_t{1} << 40);
        if (char_at(number, mark + 1) == '-') exponent = -exponent;
        if (const std::size_t point = number.find('.'); point < mark)
            exponent -= static_cast<std::int64_t>(mark - point - 1);
        for (const char c : number.substr(0, mark))
            if (is_digit(c) && (c != '0' || !digits.empty())) digits += c;
        for (; digits.ends_with('0'); digits.pop_back()) ++exponent;
    }

    [[nodiscard]] std::int64_t whole_digits() const { return static_cast<std::int64_t>(digits.size()) + exponent; }
};

/// Rounds a JSON number once, to the nearest `Real`; nothing if it is too large.
template <class Real>
[[nodiscard]] std::optional<Real> to_real(std::string_view number) {
    Real value = 0;
#ifdef __cpp_lib_to_chars
    if (std::from_chars(number.data(), number.data() + number.size(), value).ec == std::errc{}) return value;
    if (Decimal{number}.whole_digits() > 0) return std::nullopt;
#else // libc++ has from_chars for floats only from version 20. Without a decimal point, strtod ignores the locale.
    const Decimal decimal{number};
    const String text = join('0', decimal.digits, 'e', decimal.exponent);
    if constexpr (std::is_same_v<Real, float>) {
        value = std::strtof(text.c_str(), nullptr);
    } else {
        value = std::strtod(text.c_str(), nullptr);
    }
    if (!is_finite(value)) return std::nullopt;
#endif
    return number.starts_with('-') ? -value : value;
}

/// The exact magnitude of a JSON number, however it is spelt, if that is whole and fits.
[[nodiscard]] inline std::optional<std::uint64_t> to_magnitude(std::string_view number) {
    Decimal decimal{number};
    if (decimal.digits.empty()) return 0;
    if (decimal.exponent < 0 || decimal.whole_digits() > 20) return std::nullopt;
    const String& digits = decimal.digits.append(static_cast<std::size_t>(decimal.exponent), '0');
    std::uint64_t value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc{}) return std::nullopt;
    return value;
}

} // namespace urge::detail
