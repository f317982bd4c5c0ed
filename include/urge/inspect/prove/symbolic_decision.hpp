#pragma once

#include "lowered_brain.hpp"
#include <urge/graph/settings.hpp>

namespace urge::detail::proving::inline URGE_MATHS {

// A setting that a proof left out would make it false. Say below what a new one means, and then list it here.
static_assert(SettingSet{"name", "score", "weight", "threshold", "inertia", "rank", "enabled", "for_each", "commit",
                         "cooldown", "retry_after", "claim", "actions", "options", "select", "final", "note"}
                  .is_all());

/// One decision, as a formula over the brain's variables. It restates the Chooser and the Selection.
class SymbolicDecision {
public:
    /// Another weight for one option.
    struct Reweighting {
        Index option;
        float weight;
    };

    /// What an option brings to the decision among its siblings.
    struct Entry {
        Index score = Formula::no; ///< With weight and inertia.
        Index rank = Formula::no;
        Index sound = Formula::no; ///< It is eligible if its score is above its threshold.
        Index clears = Formula::no;
        Index eligible = Formula::no;
    };

    /// Narrows down who competes, and what counts as a chance.
    struct Field {
        const Vector<Index>* rivals = nullptr; ///< In rising order. Null for all.
        float share = 0;                       ///< In a weighted draw, a score must be this share of each rival's.
    };

    /// `running` has just begun; no_index for nothing.
    SymbolicDecision(const LoweredBrain& lowered, Index running, Reweighting change = {no_index, 1})
        : lowered_(&lowered), running_(running), nodes_(lowered.restated(formula, running)),
          entries_(lowered.options.size()) {
        for (Index id = count_of(entries_); id-- != 0;)
            enter(id, id == change.option ? change.weight : source_of(id).weight);
    }

    Formula formula;

    [[nodiscard]] const Entry& operator[](Index option) const { return entries_[option]; }
    [[nodiscard]] Index running() const { return running_; }
    [[nodiscard]] Index is_true(Index node) { return formula.truth(nodes_[node]); }

    [[nodiscard]] Index has_target(Index set) {
        return set == no_index ? Formula::yes : formula.variable(lowered_->variable_of_set(set), {0, 1}, true);
    }

    /// The option's set and those around it have a target.
    [[nodiscard]] Index has_targets(Index option) {
        Index all = Formula::yes;
        for (; option != no_index; option = parent_of(option))
            all = formula.all(all, has_target(lowered_->options[option].set));
        return all;
    }

    /// Some draw runs the option.
    [[nodiscard]] Index may_run(Index option, const Field& field) {
        Index all = Formula::yes;
        for (; option != no_index; option = parent_of(option))
            all = formula.all(all, unless_committed(option, may_be_picked(option, field)));
        return all;
    }

    /// Every draw runs the option.
    [[nodiscard]] Index must_run(Index option, const Field& field) {
        Index all = Formula::yes;
        for (; option != no_index; option = parent_of(option))
            all = formula.all(all, unless_committed(option, must_be_picked(option, field)));
        return all;
    }

    /// Every draw among its siblings picks the option.
    [[nodiscard]] Index must_be_picked(Index option, const Field& field) {
        const Select& select = lowered_->select_inside(parent_of(option));
        Index all = entries_[option].eligible;
        for (const Index rival : lowered_->inside(parent_of(option))) {
            if (rival == option) continue;
            all = formula.all(all, formula.negate(is_ahead(rival, option)));
            if (select.by == By::highest || select.top == 1) continue;
            const Index level = formula.all(entries_[rival].eligible, same_rank(rival, option));
            all = formula.all(all, formula.any(formula.negate(level), dwarfs(option, rival, select, field.share)));
        }
        return all;
    }

    [[nodiscard]] Index any_eligible(Index parent) {
        Index any = Formula::no;
        for (const Index id : lowered_->inside(parent)) any = formula.any(any, entries_[id].eligible);
        return any;
    }

    [[nodiscard]] Index outranks(Index a, Index b) { return less(entries_[b].rank, entries_[a].rank); }

private:
    [[nodiscard]] Index parent_of(Index option) const { return lowered_->options[option].parent; }
    [[nodiscard]] const Graph::Option& source_of(Index option) const { return *lowered_->options[option].source; }
    [[nodiscard]] Index less(Index a, Index b) { return formula.make(Kind::lt, a, b); }
    [[nodiscard]] Index times(Index x, float factor) { return formula.make(Kind::mul, x, formula.constant(factor)); }
    [[nodiscard]] Index same_rank(Index a, Index b) {
        return formula.all(formula.negate(outranks(a, b)), formula.negate(outranks(b, a)));
    }

    void enter(Index id, float weight) {
        const LoweredBrain::Option& option = lowered_->options[id];
        const Graph::Option& source = *option.source;
        Entry& entry = entries_[id];
        entry.rank = nodes_[option.rank];
        entry.score = times(option.score != no_index ? nodes_[option.score] : top_score(option.inner), weight);
        if (lowered_->leads_to(id, running_)) entry.score = times(entry.score, 1 + source.inertia);
        entry.sound = source.enabled ? has_target(option.set) : Formula::no;
        entry.sound = formula.all(entry.sound, formula.all(formula.finite(entry.score), formula.finite(entry.rank)));
        entry.clears = less(formula.constant(source.threshold), entry.score);
        // With nothing eligible inside, a score from inside is at most 0.
        if (!option.inner.empty() && (option.score != no_index || source.threshold < 0))
            entry.sound = formula.all(entry.sound, any_eligible(id));
        entry.eligible = formula.all(entry.sound, entry.clears);
    }

    /// The top score among the eligible options of the highest rank; at most 0 if there is none.
    [[nodiscard]] Index top_score(const Vector<Index>& group) {
        float floor = 0;
        Map<Index, Index> ranks; // Whether any option with each rank is eligible.
        for (const Index id : group) {
            floor = minimum(floor, source_of(id).threshold);
            Index& any = ranks.emplace(entries_[id].rank, Formula::no).first->second;
            any = formula.any(any, entries_[id].eligible);
        }
        const Index lowest = formula.constant(floor);
        constexpr std::size_t most_paired_ranks = 16;
        Index top_rank = formula.constant(-largest_float);
        for (const auto& [rank, any] : ranks)
            if (ranks.size() > most_paired_ranks)
                top_rank = formula.make(Kind::greatest, top_rank,
                                        formula.make(Kind::choose, any, rank, formula.constant(-largest_float)));
        Index top = lowest;
        for (const Index id : group) {
            const Entry& entry = entries_[id];
            Index counts = source_of(id).threshold == floor ? entry.sound : entry.eligible;
            if (ranks.size() > most_paired_ranks) {
                counts = formula.all(counts, formula.negate(less(entry.rank, top_rank)));
            } else {
                for (const auto& [rank, any] : ranks)
                    counts = formula.all(counts, formula.negate(formula.all(any, less(entry.rank, rank))));
            }
            top = formula.make(Kind::greatest, top, formula.make(Kind::choose, counts, entry.score, lowest));
        }
        return top;
    }

    /// Given that `option` is eligible: `rival` is too, with a higher rank, or with the same rank and `by_score`,
    /// which needs a score at least as high.
    [[nodiscard]] Index prevails(Index rival, Index option, Index by_score) {
        const Entry& entry = entries_[rival];
        const bool clears_too = source_of(rival).threshold <= source_of(option).threshold;
        const Index level =
            formula.all(clears_too ? entry.sound : entry.eligible, formula.negate(outranks(option, rival)));
        return formula.any(formula.all(entry.eligible, outranks(rival, option)), formula.all(level, by_score));
    }

    [[nodiscard]] Index is_ahead(Index rival, Index option) {
        const Index own = entries_[option].score;
        const Index other = entries_[rival].score;
        return prevails(rival, option, rival < option ? formula.negate(less(other, own)) : less(own, other));
    }

    /// The score of `high` leaves that of `low` no chance in a draw.
    [[nodiscard]] Index dwarfs(Index high, Index low, const Select& select, float share) {
        const Index top = entries_[high].score;
        const Index score = entries_[low].score;
        const bool weighted = select.by == By::weighted;
        const float cutoff = weighted ? maximum(select.cutoff, share) : select.cutoff;
        const bool positive = source_of(low).threshold >= 0;
        if (positive && cutoff == 0) return Formula::no;
        const Index cut = less(score, times(top, cutoff));
        // Only a score that counts here is above 0, and then any score that cuts it off is higher still.
        if (positive) return cut;
        const Index luckless = formula.all(less(Formula::no, top), formula.negate(less(Formula::no, score)));
        return formula.any(formula.all(less(score, top), cut), weighted ? luckless : Formula::no);
    }

    [[nodiscard]] Index may_be_picked(Index option, const Field& field) {
        const Select& select = lowered_->select_inside(parent_of(option));
        const Vector<Index>& group = lowered_->inside(parent_of(option));
        const std::uint32_t top = select.by == By::highest ? 1 : select.top.value_or(largest_top);
        Index all = entries_[option].eligible;
        Index ahead = Formula::no;
        for (const Index rival : group) {
            if (rival == option) continue;
            if (field.rivals != nullptr && !std::binary_search(field.rivals->begin(), field.rivals->end(), rival))
                continue;
            const Index shut_out = top == 1 ? is_ahead(rival, option)
                                            : prevails(rival, option, dwarfs(rival, option, select, field.share));
            all = formula.all(all, formula.negate(shut_out));
            if (top != 1 && top < group.size()) ahead = formula.make(Kind::add, ahead, is_ahead(rival, option));
        }
        return formula.all(all, less(ahead, formula.constant(static_cast<float>(top))));
    }

    /// The running option inside `parent`, or no_index; and whether it is committed.
    [[nodiscard]] std::pair<Index, Index> running_inside(Index parent) {
        Index committed = Formula::no;
        for (Index id = running_; id != no_index; id = parent_of(id)) {
            const Graph::Option& source = source_of(id);
            if (source.until_done || to_micros(source.commit) > 0)
                committed = lowered_->options[id].is_shell ? formula.any(committed, any_eligible(id)) : Formula::yes;
            if (!source.enabled) committed = Formula::no;
            if (parent_of(id) == parent) return {id, committed};
        }
        return {no_index, Formula::no};
    }

    /// Whether `option` is the choice among its siblings, given whether it is `picked` when nothing is committed.
    [[nodiscard]] Index unless_committed(Index option, Index picked) {
        const auto [held, committed] = running_inside(parent_of(option));
        if (committed == Formula::no) return picked;
        const Index rank =
            formula.make(Kind::choose, formula.finite(entries_[held].rank), entries_[held].rank, Formula::no);
        Index ousted = Formula::no;
        for (const Index rival : lowered_->inside(parent_of(option)))
            ousted = formula.any(ousted, formula.all(entries_[rival].eligible, less(rank, entries_[rival].rank)));
        const Index stays = formula.all(committed, formula.negate(ousted));
        if (held != option) return formula.all(formula.negate(stays), picked);
        return committed == Formula::yes ? stays : formula.any(stays, picked);
    }

    const LoweredBrain* lowered_;
    Index running_;
    Vector<Index> nodes_;
    Vector<Entry> entries_;
};

} // namespace urge::detail::proving::inline URGE_MATHS
