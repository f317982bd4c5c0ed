#pragma once

#include "decimal.hpp"
#include "text.hpp"

#include <charconv>

namespace urge::detail {

URGE_FUNC void TextPiece::append_to(String& text) const {
    const auto append_number = [&](auto number) {
        char digits[32];
        text.append(digits,
                    static_cast<std::size_t>(std::to_chars(digits, digits + sizeof digits, number).ptr - digits));
    };
    switch (kind_) {
    case Kind::text: text += std::string_view{text_, size_}; break;
    case Kind::character: text += character_; break;
    case Kind::single: text += shortest_text(single_); break;
    case Kind::real: text += shortest_text(real_); break;
    case Kind::whole: append_number(whole_); break;
    case Kind::natural: append_number(natural_); break;
    }
}

URGE_NOINLINE URGE_FUNC String joined(TextPieces pieces) {
    String text;
    for (const TextPiece& piece : pieces) piece.append_to(text);
    return text;
}

URGE_NOINLINE URGE_FUNC String printable(std::string_view text) {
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

URGE_NOINLINE URGE_FUNC String in_quotes(std::string_view name) {
    constexpr std::size_t longest = 200;
    if (name.size() <= longest) return join('"', printable(name), '"');
    std::size_t cut = longest;
    while (cut > longest - 3 && (static_cast<unsigned char>(name[cut]) & 0xC0U) == 0x80) --cut;
    return join('"', printable(name.substr(0, cut)), "...\"");
}

URGE_NOINLINE URGE_FUNC String did_you_mean(std::string_view meant) {
    return meant.empty() ? String{} : join("; did you mean ", in_quotes(meant), '?');
}

} // namespace urge::detail
