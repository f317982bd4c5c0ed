#pragma once

#include "availability.hpp"
#include "selection.hpp"

namespace urge::detail {

/// A shortcut through the decision of a plain group: the greatest key wins, with no branch on any score.
struct PlainChoice {
    MindView mind;
    const Group& group;
    Index running;
    std::uint64_t targets; ///< The key of the enclosing ones.
    Micros now;

    [[nodiscard]] URGE_INLINE static std::uint64_t key_of(const PlainOption& option, float score) {
        const std::uint64_t key = option.key | std::uint64_t{static_cast<std::uint32_t>(bits_of(score))} << 16U;
        return key & (0 - static_cast<std::uint64_t>(score > option.threshold));
    }

    [[nodiscard]] URGE_INLINE static std::uint64_t key_of(const PlainOption& option, const float* values,
                                                          Layout layout) {
        return key_of(option, values[option.score.slot[layout]]);
    }

    /// Whether scores alone say what wins.
    [[nodiscard]] URGE_INLINE bool is_free() const {
        return mind->forced == no_option && (running == no_index || !mind.holds(group.level, now));
    }

    [[nodiscard]] URGE_INLINE bool allows(Index winner) const {
        return choice_availability(mind, winner, winner == running, targets, now) == Eligibility::eligible;
    }

    /// `values` holds the scores. False where history has a say after all, so that the group must be decided in full.
    [[nodiscard]] URGE_INLINE bool pick(const float* values, Layout layout, Pick* chain, float& top) const {
        if (!is_free()) return false;
        const PlainOption* option = group.plain.data();
        const PlainOption* const last = &group.plain.back();
        std::uint64_t best = key_of(*last, values, layout);
        if (running != no_index) {
            const PlainOption& own = option[running - group.options.front()];
            best = (std::max)(best, key_of(own, values[own.score.slot[layout]] * own.boost));
        }
        // In pairs, which halves the chain of comparisons that must wait for each other.
        for (; option < last; option += 2)
            best = (std::max)(best, (std::max)(key_of(option[0], values, layout), key_of(option[1], values, layout)));
        const Index winner = best == 0 ? no_index : no_option - static_cast<Index>(best & no_option);
        if (best != 0 && !allows(winner)) return false;
        chain[0].option = winner;
        chain[0].waits = Admission::granted;
        chain[1].option = no_index;
        top = from_bits(static_cast<std::int32_t>(best >> 16U));
        return true;
    }
};

} // namespace urge::detail
