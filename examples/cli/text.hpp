#pragma once

#include <urge/tools.hpp>

#include <charconv>
#include <string>

namespace cli {

using urge::tools::in_quotes;
using urge::tools::json_text;
using urge::tools::printable;
using urge::tools::rounded;

template <class Piece>
void append(std::string& text, const Piece& piece) {
    if constexpr (std::is_arithmetic_v<Piece> && !std::is_same_v<Piece, char>) {
        char digits[32];
        text.append(digits, std::to_chars(digits, digits + sizeof digits, piece).ptr);
    } else {
        text += piece;
    }
}

/// Text and numbers, one after another, in any locale.
template <class... Pieces>
[[nodiscard]] std::string join(const Pieces&... pieces) {
    std::string text;
    (append(text, pieces), ...);
    return text;
}

/// The fewest digits that read back as `score`, with an exponent only if it is huge or tiny.
[[nodiscard]] inline std::string in_full(float score) {
    const auto size = static_cast<double>(score < 0 ? -score : score);
    if (size < 1e-6 || size >= 1e15) return join(score);
    char digits[48];
    return {digits, std::to_chars(digits, digits + sizeof digits, score, std::chars_format::fixed).ptr};
}

/// `text`, after enough spaces to fill `width`.
[[nodiscard]] inline std::string right_aligned(const std::string& text, std::size_t width) {
    return std::string(width - std::min(width, text.size()), ' ') + text;
}

} // namespace cli
