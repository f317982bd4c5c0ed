#pragma once

#include "enquiries.hpp"
#include "source.hpp"

namespace urge::detail {

/// One level of what a decision chose. A chain of them ends with one whose option is no_index.
struct Pick {
    Index option;
    Admission waits; ///< What it would have to wait for, unless this is `granted`.
    std::uint64_t target;
    Bid bid; ///< If it has a claim.
    alignas(8) std::byte handle[largest_handle];
};

inline void copy_chain(const Pick* from, Pick* to) {
    for (; from->option != no_index; ++from, ++to) std::memcpy(to, from, sizeof(Pick));
    to->option = no_index;
}

/// What one decision found.
struct Decision {
    Pick* chain = nullptr;
    std::uint64_t lost_targets = 0; ///< A bit per level whose running target is gone.
    Enquiries* enquiries = nullptr; ///< For a decision that is made ahead of the agent's turn.
    bool forced = false;
    bool shown = false; ///< Its observer has seen it already.
    Index wait_count = 0;
    Bid waits[most_waits]; ///< The seats that it would rather have had.
};

/// Above the rank of any option.
inline constexpr double forced_rank = 1e300;

/// A choice's place among its siblings.
struct Standing {
    double rank;
    float score;
    std::uint64_t order; ///< Breaks ties; lower goes first.

    /// The first option listed; of its targets the running one, else the first listed.
    [[nodiscard]] static std::uint64_t order_of(Index option, bool running, std::uint64_t position) {
        return std::uint64_t{option} << 48U | (running ? 0 : position + 1);
    }

    [[nodiscard]] bool ahead_of(const Standing& other) const {
        return rank != other.rank     ? rank > other.rank
               : score != other.score ? score > other.score
                                      : order < other.order;
    }
};

/// Finds the winner among eligible choices that arrive one by one, in any order, and in bounded memory.
///
/// A draw is a race: each choice has a luck that depends on its own random number, and the luckiest of those that make
/// the cut wins. A choice can never win if another is both ahead of it and luckier, so only the others are kept.
/// Of n choices, about ln n are.
class Contest {
public:
    [[nodiscard]] static std::size_t room_for(const Group& group) {
        if (group.by == By::highest) return 0;
        return Arena::room_for<Runner>(most_runners(group)) +
               Arena::room_for<Pick>(most_runners(group) * (group.height + 1)) +
               Arena::room_for<Standing>(top_of(group));
    }

    /// The winner's chain goes to `winner`.
    Contest(const Group& group, Pick* winner, Arena& arena) : group_(group), winner_(winner) {
        winner->option = no_index;
        if (!is_draw()) return;
        runners_ = arena.take<Runner>(most_runners(group));
        chains_ = arena.take<Pick>(most_runners(group) * (group.height + 1));
        leaders_ = arena.take<Standing>(top_of(group));
    }

    [[nodiscard]] bool is_draw() const { return group_.by != By::highest; }
    [[nodiscard]] bool empty() const { return empty_; }
    /// The top score of the highest rank, if it is not empty.
    [[nodiscard]] const Standing& best() const { return best_; }

    /// False if no choice with this standing, or a lower score, can change the result.
    [[nodiscard]] bool matters(const Standing& standing) const {
        if (empty_ || standing.ahead_of(best_)) return true;
        return is_draw() && standing.rank == best_.rank && makes_cut(standing);
    }

    /// Only scores above this can change the result, for the targets of `option` from `position` on that are not
    /// running.
    [[nodiscard]] float floor(double rank, Index option, std::uint64_t position, float threshold) const {
        if (empty_ || rank > best_.rank || is_draw()) return threshold;
        const bool may_win_ties = Standing::order_of(option, false, position) < best_.order;
        const float just_below = best_.score - (magnitude(best_.score) * 0x1p-22F + smallest_normal);
        return greater(may_win_ties ? just_below : best_.score, threshold);
    }

    /// `random` is used only by a draw.
    void enter(const Standing& standing, const Pick* chain, std::uint64_t random) {
        if (!matters(standing)) return;
        if (empty_ || standing.rank > best_.rank) runner_count_ = leader_count_ = 0;
        if (empty_ || standing.ahead_of(best_)) best_ = standing;
        empty_ = false;
        if (is_draw()) return enter_race(standing, chain, random);
        copy_chain(chain, winner_);
    }

    void finish() {
        const Runner* luckiest = nullptr;
        for (const Runner* runner = runners_; runner != runners_ + runner_count_; ++runner)
            if (makes_cut(runner->standing) && (luckiest == nullptr || runner->luck > luckiest->luck))
                luckiest = runner;
        if (luckiest != nullptr) copy_chain(chain_of(luckiest), winner_);
    }

private:
    struct Runner {
        Standing standing;
        double luck;
    };

    [[nodiscard]] static std::size_t most_runners(const Group& group) {
        return group.passes.empty() ? (std::min)(group.options.size(), std::size_t{64}) : 64;
    }
    [[nodiscard]] static std::size_t top_of(const Group& group) {
        return group.passes.empty() && group.top >= group.options.size() ? 0 : group.top;
    }
    [[nodiscard]] static bool is_ahead(const Standing& a, const Standing& b) { return a.ahead_of(b); }
    [[nodiscard]] Pick* chain_of(const Runner* runner) const {
        return chains_ + static_cast<std::size_t>(runner - runners_) * (group_.height + 1);
    }

    [[nodiscard]] bool makes_cut(const Standing& standing) const {
        if (standing.score < best_.score && standing.score < group_.cutoff * best_.score) return false;
        return leader_count_ == 0 || leader_count_ < top_of(group_) || !leaders_[0].ahead_of(standing);
    }

    /// Dividing by an exponential variate makes each choice the luckiest in proportion to its score.
    [[nodiscard]] double luck_of(float score, std::uint64_t random) const {
        const float unit = to_unit(random);
        if (group_.by == By::random || !(score > 0)) return static_cast<double>(unit) - 1;
        return static_cast<double>(score) / static_cast<double>(-logarithm(unit));
    }

    URGE_NOINLINE void enter_race(const Standing& standing, const Pick* chain, std::uint64_t random) {
        if (const std::size_t top = top_of(group_); top != 0) { // A heap, with the last of the leaders on top.
            if (leader_count_ == top) std::pop_heap(leaders_, leaders_ + leader_count_--, is_ahead);
            leaders_[leader_count_++] = standing;
            std::push_heap(leaders_, leaders_ + leader_count_, is_ahead);
        }
        const Runner added{standing, luck_of(standing.score, random)};
        const auto beats = [](const Runner& a, const Runner& b) {
            return a.luck >= b.luck && a.standing.ahead_of(b.standing);
        };
        for (std::size_t i = runner_count_; i-- != 0;) {
            if (beats(runners_[i], added)) return;
            if (beats(added, runners_[i])) retire(runners_ + i);
        }
        if (runner_count_ == most_runners(group_)) // Less likely than one in 10^20, with a million choices.
            retire(std::max_element(runners_, runners_ + runner_count_,
                                    [](const Runner& a, const Runner& b) { return a.luck < b.luck; }));
        runners_[runner_count_] = added;
        copy_chain(chain, chain_of(runners_ + runner_count_++));
    }

    void retire(Runner* runner) {
        const Runner* last = runners_ + --runner_count_;
        if (runner == last) return;
        *runner = *last;
        copy_chain(chain_of(last), chain_of(runner));
    }

    const Group& group_;
    Pick* winner_;
    bool empty_ = true;
    Standing best_{};
    Runner* runners_ = nullptr;
    Pick* chains_ = nullptr;
    Standing* leaders_ = nullptr;
    std::size_t runner_count_ = 0;
    std::size_t leader_count_ = 0;
};

} // namespace urge::detail
