#pragma once

#include "memory.hpp"

#include <algorithm>
#include <string_view>

namespace urge::detail {

/// One argument of `join`: text, a character or a number.
class TextPiece {
public:
    TextPiece(std::string_view text) : kind_(Kind::text), size_(text.size()), text_(text.data()) {}
    TextPiece(char character) : kind_(Kind::character), character_(character) {}
    TextPiece(float number) : kind_(Kind::single), single_(number) {}
    TextPiece(double number) : kind_(Kind::real), real_(number) {}

    template <class Whole>
        requires(std::is_integral_v<Whole> && std::is_signed_v<Whole>)
    TextPiece(Whole number) : kind_(Kind::whole), whole_(number) {}

    template <class Count>
        requires(std::is_unsigned_v<Count> && !std::is_same_v<Count, bool>)
    TextPiece(Count number) : kind_(Kind::natural), natural_(number) {}

    template <class Text>
        requires std::is_convertible_v<const Text&, std::string_view>
    TextPiece(const Text& text) : TextPiece(std::string_view{text}) {}

    /// Numbers print in their shortest exact form, in any locale.
    void append_to(String& text) const;

private:
    enum class Kind : std::uint8_t { text, character, single, real, whole, natural };

    Kind kind_;
    std::size_t size_ = 0;
    union {
        const char* text_;
        char character_;
        float single_;
        double real_;
        std::int64_t whole_;
        std::uint64_t natural_;
    };
};

using TextPieces = std::initializer_list<TextPiece>;

[[nodiscard]] String joined(TextPieces pieces);

/// One call however many pieces there are, which keeps the hundreds of messages quick to compile.
template <class... Pieces>
[[nodiscard]] URGE_INLINE String join(const Pieces&... pieces) {
    return joined({TextPiece(pieces)...});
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
[[nodiscard]] String printable(std::string_view text);

/// A user's name as a message shows it: quoted, printable, and cut if it is very long.
[[nodiscard]] String in_quotes(std::string_view name);

/// The end of a message about a misspelt name; nothing if `meant` is empty.
[[nodiscard]] String did_you_mean(std::string_view meant);

} // namespace urge::detail
