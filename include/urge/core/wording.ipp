#pragma once

#include "wording.hpp"

namespace urge::detail {

URGE_FUNC String json_text(std::string_view text) {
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

URGE_FUNC String id_text(std::uint64_t id) {
    constexpr std::uint64_t most_negative = std::uint64_t{1} << 48U;
    return id >= 0 - most_negative ? join(static_cast<std::int64_t>(id)) : join(id);
}

URGE_FUNC String rounded(double number) {

    int precision = 4;
    double limit = 9999.5;
    for (; precision < 10 && (number >= limit || number <= -limit); ++precision) limit *= 10;
    return significant_text(number == 0 ? 0 : number, precision == 10 ? 4 : precision);
}

URGE_FUNC String choice_name(std::string_view path, const std::optional<std::uint64_t>& target) {
    return target ? choice_name(path, std::span{&*target, 1}) : choice_name(path);
}

} // namespace urge::detail
