#pragma once

#include <cstdint>
#include <string_view>

// Draws and saved games depend on these exact functions: a test pins them.
namespace urge::detail {

/// One step of the SplitMix64 generator: a bijection that spreads every bit of `x` over the result.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t x) {
    x += 0x9E37'79B9'7F4A'7C15U;
    x = (x ^ x >> 30U) * 0xBF58'476D'1CE4'E5B9U;
    x = (x ^ x >> 27U) * 0x94D0'49BB'1331'11EBU;
    return x ^ x >> 31U;
}

/// Folds `value` into `hash`.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    return scramble(scramble(hash) ^ value);
}

/// 64-bit FNV-1a.
[[nodiscard]] constexpr std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325U;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100'0000'01B3U;
    return hash;
}

/// One of 2^23 evenly spaced numbers strictly between 0 and 1.
[[nodiscard]] constexpr float to_unit(std::uint64_t bits) {
    return (static_cast<float>(bits >> 41U) + 0.5F) * 0x1p-23F;
}

} // namespace urge::detail
