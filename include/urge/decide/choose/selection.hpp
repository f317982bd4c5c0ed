#pragma once

#include <urge/decide/bind/source.hpp>
#include <urge/decide/seats/seat_queries.hpp>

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
    SeatQueries* queries = nullptr; ///< For a decision that is made ahead of the agent's turn.
    bool forced = false;
    bool shown = false; ///< Its observer has seen it already.
    Index wait_count = 0;
    Bid waits[most_waits]; ///< The seats that it would rather have had.
};

/// Above the rank of any option.
inline constexpr double forced_rank = 1e300;

/// A choice's place among its siblings.
struct Priority {
    double rank;
    float score;
    std::uint64_t order; ///< Breaks ties; lower goes first.

    /// The first option listed; of its targets the running one, else the first listed.
    [[nodiscard]] static std::uint64_t order_of(Index option, bool running, std::uint64_t position) {
        return std::uint64_t{option} << 48U | (running ? 0 : position + 1);
    }

    [[nodiscard]] bool ahead_of(const Priority& other) const {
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
class Selection {
public:
    [[nodiscard]] static std::size_t room_for(const Group& group) {
        if (group.by == By::highest) return 0;
        return Arena::room_for<Candidate>(most_candidates(group)) +
               Arena::room_for<Pick>(most_candidates(group) * (group.height + 1)) +
               Arena::room_for<Priority>(top_of(group));
    }

    /// The winner's chain goes to `winner`.
    Selection(const Group& group, Pick* winner, Arena& arena) : group_(group), winner_(winner) {
        winner->option = no_index;
        if (!is_draw()) return;
        candidates_ = arena.take<Candidate>(most_candidates(group));
        chains_ = arena.take<Pick>(most_candidates(group) * (group.height + 1));
        leaders_ = arena.take<Priority>(top_of(group));
    }

    [[nodiscard]] bool is_draw() const { return group_.by != By::highest; }
    [[nodiscard]] bool empty() const { return empty_; }
    /// The top score of the highest rank, if it is not empty.
    [[nodiscard]] const Priority& best() const { return best_; }

    /// False if no choice with this priority, or a lower score, can change the result.
    [[nodiscard]] bool matters(const Priority& priority) const {
        if (empty_ || priority.ahead_of(best_)) return true;
        return is_draw() && priority.rank == best_.rank && makes_cut(priority);
    }

    /// Only scores above this can change the result, for the targets of `option` from `position` on that are not
    /// running.
    [[nodiscard]] float floor(double rank, Index option, std::uint64_t position, float threshold) const {
        if (empty_ || rank > best_.rank || is_draw()) return threshold;
        const bool may_win_ties = Priority::order_of(option, false, position) < best_.order;
        const float just_below = best_.score - (magnitude(best_.score) * 0x1p-22F + smallest_normal);
        return maximum(may_win_ties ? just_below : best_.score, threshold);
    }

    /// `random` is used only by a draw.
    void enter(const Priority& priority, const Pick* chain, std::uint64_t random) {
        if (!matters(priority)) return;
        if (empty_ || priority.rank > best_.rank) candidate_count_ = leader_count_ = 0;
        if (empty_ || priority.ahead_of(best_)) best_ = priority;
        empty_ = false;
        if (is_draw()) return enter_draw(priority, chain, random);
        copy_chain(chain, winner_);
    }

    void finish() {
        const Candidate* luckiest = nullptr;
        for (const Candidate* candidate = candidates_; candidate != candidates_ + candidate_count_; ++candidate)
            if (makes_cut(candidate->priority) && (luckiest == nullptr || candidate->luck > luckiest->luck))
                luckiest = candidate;
        if (luckiest != nullptr) copy_chain(chain_of(luckiest), winner_);
    }

private:
    struct Candidate {
        Priority priority;
        double luck;
    };

    [[nodiscard]] static std::size_t most_candidates(const Group& group) {
        return group.passes.empty() ? (std::min)(group.options.size(), std::size_t{64}) : 64;
    }
    [[nodiscard]] static std::size_t top_of(const Group& group) {
        return group.passes.empty() && group.top >= group.options.size() ? 0 : group.top;
    }
    [[nodiscard]] static bool is_ahead(const Priority& a, const Priority& b) { return a.ahead_of(b); }
    [[nodiscard]] Pick* chain_of(const Candidate* candidate) const {
        return chains_ + static_cast<std::size_t>(candidate - candidates_) * (group_.height + 1);
    }

    [[nodiscard]] bool makes_cut(const Priority& priority) const {
        if (priority.score < best_.score && priority.score < group_.cutoff * best_.score) return false;
        return leader_count_ == 0 || leader_count_ < top_of(group_) || !leaders_[0].ahead_of(priority);
    }

    /// Dividing by an exponential variate makes each choice the luckiest in proportion to its score.
    [[nodiscard]] double luck_of(float score, std::uint64_t random) const {
        const float unit = to_unit(random);
        if (group_.by == By::random || !(score > 0)) return static_cast<double>(unit) - 1;
        return static_cast<double>(score) / static_cast<double>(-logarithm(unit));
    }

    URGE_NOINLINE void enter_draw(const Priority& priority, const Pick* chain, std::uint64_t random) {
        if (const std::size_t top = top_of(group_); top != 0) { // A heap, with the last of the leaders on top.
            if (leader_count_ == top) std::pop_heap(leaders_, leaders_ + leader_count_--, is_ahead);
            leaders_[leader_count_++] = priority;
            std::push_heap(leaders_, leaders_ + leader_count_, is_ahead);
        }
        const Candidate added{priority, luck_of(priority.score, random)};
        const auto beats = [](const Candidate& a, const Candidate& b) {
            return a.luck >= b.luck && a.priority.ahead_of(b.priority);
        };
        for (std::size_t i = candidate_count_; i-- != 0;) {
            if (beats(candidates_[i], added)) return;
            if (beats(added, candidates_[i])) remove(candidates_ + i);
        }
        if (candidate_count_ == most_candidates(group_)) // Less likely than one in 10^20, with a million choices.
            remove(std::max_element(candidates_, candidates_ + candidate_count_,
                                    [](const Candidate& a, const Candidate& b) { return a.luck < b.luck; }));
        candidates_[candidate_count_] = added;
        copy_chain(chain, chain_of(candidates_ + candidate_count_++));
    }

    void remove(Candidate* candidate) {
        const Candidate* last = candidates_ + --candidate_count_;
        if (candidate == last) return;
        *candidate = *last;
        copy_chain(chain_of(last), chain_of(candidate));
    }

    const Group& group_;
    Pick* winner_;
    bool empty_ = true;
    Priority best_{};
    Candidate* candidates_ = nullptr;
    Pick* chains_ = nullptr;
    Priority* leaders_ = nullptr;
    std::size_t candidate_count_ = 0;
    std::size_t leader_count_ = 0;
};

} // namespace urge::detail
