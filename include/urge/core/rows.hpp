#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

// Targets, and the agents of a crowd, are worked on in blocks.
namespace urge::detail {

inline constexpr unsigned block_rows = 64;

/// A bit per row of a block.
using Rows = std::uint64_t;

[[nodiscard]] constexpr Rows first_rows(unsigned count) {
    return count == block_rows ? ~Rows{0} : (Rows{1} << count) - 1;
}
[[nodiscard]] constexpr Rows only_row(unsigned row) { return Rows{1} << row; }
[[nodiscard]] constexpr Rows bit_of(std::size_t row) { return only_row(static_cast<unsigned>(row % block_rows)); }
[[nodiscard]] constexpr unsigned lowest_row(Rows rows) { return static_cast<unsigned>(std::countr_zero(rows)); }

} // namespace urge::detail
