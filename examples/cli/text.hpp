#pragma once

#include <urge/tools.hpp>

#include <charconv>
#include <string>

namespace cli {

using urge::tools::in_full;
using urge::tools::in_quotes;
using urge::tools::json_text;
using urge::tools::printable;
using urge::tools::rounded;

template <class Piece>
    requires(!std::is_floating_point_v<Piece>)
void append(std::string& text, const Piece& piece) {
    if constexpr (std::is_integral_v<Piece> && !std::is_same_v<Piece, char>) {
        char digits[32];
        text.append(digits, std::to_chars(digits, digits + sizeof digits, piece).ptr);
    } else {
        text += piece;
    }
}

/// Text and whole numbers, one after another, in any locale.
template <class... Pieces>
[[nodiscard]] std::string join(const Pieces&... pieces) {
    std::string text;
    (append(text, pieces), ...);
    return text;
}

/// `text`, after enough spaces to fill `width`.
[[nodiscard]] inline std::string right_aligned(const std::string& text, std::size_t width) {
    return std::string(width - std::min(width, text.size()), ' ') + text;
}

} // namespace cli
