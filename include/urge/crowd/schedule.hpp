#pragma once

#include "row_store.hpp"

namespace urge::detail {

/// `phase` / 2^32 of `interval`.
[[nodiscard]] constexpr Micros part_of(Micros interval, std::uint32_t phase) {
    const auto whole = static_cast<std::uint64_t>(interval);
    return static_cast<Micros>((whole >> 32U) * phase + ((whole & 0xFFFF'FFFFU) * phase >> 32U));
}

/// The phase of row `row` among `count` that share an interval evenly.
[[nodiscard]] constexpr std::uint32_t even_phase(std::size_t row, std::size_t count) {
    return static_cast<std::uint32_t>((std::uint64_t{row} << 32U) / count);
}

/// The phase of `time`, which is from 0 up to `interval`.
[[nodiscard]] constexpr std::uint32_t phase_of(Micros time, Micros interval) {
    const int excess = (std::max)(0, static_cast<int>(std::bit_width(static_cast<std::uint64_t>(interval))) - 31);
    return static_cast<std::uint32_t>(((time >> excess) << 32U) / ((interval >> excess) + 1));
}

/// Steps of the golden ratio stay even however many are taken.
[[nodiscard]] constexpr std::uint32_t scattered_phase(std::size_t step) {
    return static_cast<std::uint32_t>(step) * 0x9E37'79B9U;
}

/// Says which rows decide in each tick.
struct Schedule {
    static constexpr std::size_t unlimited = ~std::size_t{0};

    std::size_t budget = unlimited;
    std::uint32_t phase = 0; ///< Of the next row to be added.
    /// Under a budget, rows take turns. A lap leaves out those added after it began, so that it always ends.
    std::size_t cursor = 0;
    std::size_t lap_end = 0;

    /// Where in its interval a row that joins `rows` others decides. A large crowd takes short steps, because
    /// neighbours that are due together share cache lines.
    [[nodiscard]] std::uint32_t take_phase(std::size_t rows) {
        return std::exchange(phase, phase + (rows < 2048 ? scattered_phase(1) : even_phase(32, rows) | 1U));
    }

    /// Marks the rows that decide, and returns how many more the budget has room for.
    [[nodiscard]] std::size_t plan(const RowStore& store, Micros now) {
        std::size_t count = 0;
        for (std::size_t index = 0; index < store.blocks_in_use(); ++index) {
            RowBlock& block = store.block(index);
            while (block.touched != 0) store.refresh(block, lowest_row(block.touched));
            block.deciding = now < block.wake ? 0 : due_rows(block, now);
            if (block.deciding != 0 && budget != unlimited) count += count_rows(block.deciding);
        }
        if (count <= budget) return budget - count;
        for (std::size_t index = 0; index < store.blocks_in_use(); ++index)
            store.block(index).waiting = std::exchange(store.block(index).deciding, 0);
        lap_end = (std::min)(lap_end, store.size());
        for (std::size_t left = budget; (left = admit(store, left)) != 0; cursor = 0) lap_end = store.size();
        return 0;
    }

private:
    [[nodiscard]] static Rows due_rows(RowBlock& block, Micros now) {
        const Micros* due = block.due;
        const auto is_due = [&](unsigned i) { return static_cast<Rows>(due[i] - (now + 1)) >> 63U; };
        Rows rows = 0;
        for (unsigned i = 0; i < block_rows; i += 4)
            rows |= (is_due(i) + 2 * is_due(i + 1) + 4 * (is_due(i + 2) + 2 * is_due(i + 3))) << i;
        if (rows == 0) block.wake = *std::min_element(due, due + block_rows);
        return rows;
    }

    /// Lets up to `left` waiting rows decide, from the cursor to the end of the lap. Returns how many are left.
    [[nodiscard]] std::size_t admit(const RowStore& store, std::size_t left) {
        while (left != 0 && cursor < lap_end) {
            RowBlock& block = store.block_of(cursor);
            const Rows ahead = block.waiting >> cursor % block_rows;
            cursor += ahead == 0 ? block_rows - cursor % block_rows : lowest_row(ahead);
            if (ahead == 0 || cursor >= lap_end) continue;
            block.waiting &= ~bit_of(cursor);
            block.deciding |= bit_of(cursor++);
            --left;
        }
        return left;
    }
};

} // namespace urge::detail
