#pragma once

#include "decimal.hpp"
#include "number.hpp"
#include "text.hpp"

#include <optional>
#include <span>

// Small pieces of the text and the JSON that the tools write.
namespace urge::detail {

/// A JSON string that is also safe to print: control characters are escaped, and a stray byte becomes U+FFFD.
[[nodiscard]] String json_text(std::string_view text);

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
[[nodiscard]] String id_text(std::uint64_t id);

[[nodiscard]] inline String json_ids(std::span<const std::uint64_t> ids) { return json_list(ids, id_text); }

/// A number for people: four significant digits, or more where it has more before the point.
[[nodiscard]] String rounded(double number);
[[nodiscard]] inline String rounded(float number) { return rounded(static_cast<double>(number)); }

[[nodiscard]] inline String counted(std::uint64_t count, std::string_view noun) {
    return join(count, ' ', noun, count == 1 ? "" : "s");
}

/// `eat`, `eat[7]`, `fight/shoot[3, 7]`, or `nothing`.
[[nodiscard]] inline String choice_name(std::string_view path, std::span<const std::uint64_t> targets = {}) {
    if (path.empty()) return "nothing";
    return targets.empty() ? printable(path) : printable(path) + json_ids(targets);
}

[[nodiscard]] String choice_name(std::string_view path, const std::optional<std::uint64_t>& target);

/// Whether `path` is `outer`, or that of an option inside it.
[[nodiscard]] constexpr bool is_within(std::string_view path, std::string_view outer) {
    return path.starts_with(outer) && (path.size() == outer.size() || path[outer.size()] == '/');
}

} // namespace urge::detail
