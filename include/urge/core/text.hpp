#pragma once

#include "memory.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>

namespace urge::detail {

inline void append(String& text, std::string_view piece) { text += piece; }
inline void append(String& text, char piece) { text += piece; }

/// Numbers print in their shortest exact form, in any locale.
template <class Number>
    requires std::is_arithmetic_v<Number>
void append(String& text, Number number) {
    char digits[32];
    text.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
}

template <class... Pieces>
[[nodiscard]] String join(const Pieces&... pieces) {
    String text;
    (append(text, pieces), ...);
    return text;
}

/// How many bytes the character at the start of `text` takes, or 0 if it is not well-formed UTF-8.
[[nodiscard]] constexpr std::size_t character_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return 1;
    const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
    std::uint32_t code = lead & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        const auto next = static_cast<unsigned char>(text[i]);
        if ((next & 0xC0U) != 0x80) return 0;
        code = code << 6U | (next & 0x3FU);
    }
    const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    return overlong || (code >= 0xD800 && code <= 0xDFFF) || code > 0x10FFFF ? 0 : size;
}

[[nodiscard]] constexpr bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        if (size == 0) return false;
        text.remove_prefix(size);
    }
    return true;
}

/// A user's text with control characters and stray bytes spelt out, so that it cannot steer a terminal.
[[nodiscard]] inline String printable(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    String shown;
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text.front());
        const std::size_t size = character_size(text);
        const bool control =
            lead < 0x20 || lead == 0x7F || (size == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0);
        if (size == 0 || control) {
            shown += join("\\x", hex[lead >> 4U], hex[lead & 15U]);
            text.remove_prefix(1);
        } else {
            shown += text.substr(0, size);
            text.remove_prefix(size);
        }
    }
    return shown;
}

/// A user's name as a message shows it: quoted, printable, and cut if it is very long.
[[nodiscard]] inline String in_quotes(std::string_view name) {
    constexpr std::size_t longest = 200;
    if (name.size() <= longest) return join('"', printable(name), '"');
    std::size_t cut = longest;
    while (cut > longest - 3 && (static_cast<unsigned char>(name[cut]) & 0xC0U) == 0x80) --cut;
    return join('"', printable(name.substr(0, cut)), "...\"");
}

/// The end of a message about a misspelt name; nothing if `meant` is empty.
[[nodiscard]] inline String did_you_mean(std::string_view meant) {
    return meant.empty() ? String{} : join("; did you mean ", in_quotes(meant), '?');
}

/// Finds the known name that a misspelt one most likely meant.
class Suggestion {
public:
    explicit Suggestion(std::string_view typed)
        : typed_(typed), distance_(typed.size() < 5 ? 2 : typed.size() / 4 + 2) {}

    void consider(std::string_view known) {
        const std::size_t longer = (std::max)(known.size(), typed_.size());
        if (longer > longest || longer - (std::min)(known.size(), typed_.size()) >= distance_) return;
        if (const std::size_t distance = distance_to(known); distance < distance_ && distance < longer) {
            distance_ = distance;
            best_ = known;
        }
    }

    /// `; did you mean "name"?`, or nothing when no name is close.
    [[nodiscard]] String hint() const { return did_you_mean(best_); }

    /// Empty when no name is close.
    [[nodiscard]] std::string_view best() const { return best_; }

private:
    static constexpr std::size_t longest = 96;

    /// Edits between the two names, where swapping neighbours is one edit and case is free.
    [[nodiscard]] std::size_t distance_to(std::string_view known) const {
        const auto same = [&](std::size_t i, std::size_t j) {
            const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : int{c}; };
            return lower(typed_[i - 1]) == lower(known[j - 1]);
        };
        std::size_t rows[3][longest + 1];
        for (std::size_t j = 0; j <= known.size(); ++j) rows[0][j] = j;
        for (std::size_t i = 1; i <= typed_.size(); ++i) {
            auto& row = rows[i % 3];
            const auto& above = rows[(i + 2) % 3];
            std::size_t least = row[0] = i;
            for (std::size_t j = 1; j <= known.size(); ++j) {
                row[j] = (std::min)({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0U : 1U)});
                if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                    row[j] = (std::min)(row[j], rows[(i + 1) % 3][j - 2] + 1);
                least = (std::min)(least, row[j]);
            }
            if (least > distance_) return least;
        }
        return rows[typed_.size() % 3][known.size()];
    }

    std::string_view typed_;
    std::size_t distance_;
    String best_;
};

/// The hint for `typed` among the keys of some maps.
template <class... Maps>
[[nodiscard]] String hint_among(std::string_view typed, const Maps&... maps) {
    Suggestion suggestion{typed};
    const auto consider = [&](const auto& map) {
        for (const auto& entry : map) suggestion.consider(entry.first);
    };
    (consider(maps), ...);
    return suggestion.hint();
}

} // namespace urge::detail
