#pragma once

#include <urge/core/number.hpp>
#include <urge/core/text.hpp>

#include <optional>
#include <span>

// Small pieces of the text and the JSON that the tools write.
namespace urge::detail {

/// A JSON string that is also safe to print: control characters are escaped, and a stray byte becomes U+FFFD.
[[nodiscard]] inline String json_text(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    String written = "\"";
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        const auto lead = static_cast<unsigned char>(text.front());
        const auto code = size == 2 && lead == 0xC2 ? static_cast<unsigned char>(text[1]) : lead;
        if (size == 0) {
            written += "\\ufffd";
        } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
            written += join("\\u00", hex[code >> 4U], hex[code & 15U]);
        } else {
            if (lead == '"' || lead == '\\') written += '\\';
            written += text.substr(0, size);
        }
        text.remove_prefix(size == 0 ? 1 : size);
    }
    return written + '"';
}

template <class Number>
[[nodiscard]] String json_number(Number number) {
    if constexpr (std::is_floating_point_v<Number>) {
        if (!is_finite(number)) return "null";
    }
    return join(number);
}

template <class Number>
[[nodiscard]] String json_number(const std::optional<Number>& number) {
    return number ? json_number(*number) : String{"null"};
}

[[nodiscard]] inline std::string_view json_flag(bool flag) { return flag ? "true" : "false"; }

/// An option's path, where an empty one stands for none.
[[nodiscard]] inline String json_path(std::string_view path) { return path.empty() ? String{"null"} : json_text(path); }

/// What `word` makes of each item, with `separator` between.
template <class Items, class Word>
[[nodiscard]] String listed(const Items& items, std::string_view separator, const Word& word) {
    String text;
    std::string_view gap;
    for (const auto& item : items) text += join(std::exchange(gap, separator), word(item));
    return text;
}

template <class Items, class Word>
[[nodiscard]] String json_list(const Items& items, const Word& word) {
    return join('[', listed(items, ", ", word), ']');
}

/// A target's id. Its C++ type is not kept, so one that is just short of 2^64 is taken for the negative number that it
/// most likely was. Both spellings read back as the same id.
[[nodiscard]] inline String id_text(std::uint64_t id) {
    constexpr std::uint64_t most_negative = std::uint64_t{1} << 48U;
    return id >= 0 - most_negative ? join(static_cast<std::int64_t>(id)) : join(id);
}

[[nodiscard]] inline String json_ids(std::span<const std::uint64_t> ids) { return json_list(ids, id_text); }

/// A number for people: four significant digits, or more where it has more before the point.
[[nodiscard]] inline String rounded(double number) {
    char digits[32];
    int precision = 4;
    double limit = 9999.5;
    for (; precision < 10 && (number >= limit || number <= -limit); ++precision) limit *= 10;
    return {digits, std::to_chars(digits, digits + sizeof digits, number == 0 ? 0 : number, std::chars_format::general,
                                  precision == 10 ? 4 : precision)
                        .ptr};
}
[[nodiscard]] inline String rounded(float number) { return rounded(static_cast<double>(number)); }

[[nodiscard]] inline String counted(std::uint64_t count, std::string_view noun) {
    return join(count, ' ', noun, count == 1 ? "" : "s");
}

/// `eat`, `eat[7]`, `fight/shoot[3, 7]`, or `nothing`.
[[nodiscard]] inline String choice_name(std::string_view path, std::span<const std::uint64_t> targets = {}) {
    if (path.empty()) return "nothing";
    return targets.empty() ? printable(path) : printable(path) + json_ids(targets);
}

[[nodiscard]] inline String choice_name(std::string_view path, const std::optional<std::uint64_t>& target) {
    return target ? choice_name(path, std::span{&*target, 1}) : choice_name(path);
}

/// Whether `path` is `outer`, or that of an option inside it.
[[nodiscard]] constexpr bool is_within(std::string_view path, std::string_view outer) {
    return path.starts_with(outer) && (path.size() == outer.size() || path[outer.size()] == '/');
}

} // namespace urge::detail
