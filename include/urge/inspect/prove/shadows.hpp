#pragma once

#include "workbench.hpp"

namespace urge::detail::proving {

/// Finds out why an option never wins, and how close it comes.
class Inquest {
public:
    /// Each of its searches takes up to `budget` steps.
    Inquest(Workbench& bench, Index option, std::uint64_t budget)
        : bench_(bench), outline_(bench.outline), option_(option), budget_(budget) {
        for (Index id = option; id != no_index; id = outline_.options[id].parent)
            for (const Index rival : outline_.inside(outline_.options[id].parent))
                if (rival != id && outline_.options[rival].enabled) rivals_.push_back(rival);
        std::sort(rivals_.begin(), rivals_.end());
    }

    /// Whether it is never eligible, or some one rival always shuts it out. That is often easier to prove.
    [[nodiscard]] bool has_simple_cause() {
        if (std::exchange(tried_, true)) return simple_;
        const std::uint64_t limit = bench_.effort.steps + budget_;
        if (loses_to({}, budget_ / 4)) return simple_ = true;
        for (std::size_t i = 0; i < rivals_.size() && bench_.left_until(limit) != 0; ++i)
            if (loses_to({rivals_[i]}, bench_.left_until(limit) / (std::min)(rivals_.size() - i, std::size_t{4})))
                shadows_.push_back(rivals_[i]);
        return simple_ = !shadows_.empty();
    }

    /// Fills in the rest of a refuted proof.
    void explain(Proof& proof) {
        if (!has_simple_cause()) find_joint_shadows();
        for (const Index rival : shadows_) proof.shadows.push_back(outline_.options[rival].path);
        proof.message = cause(proof.shadows);
        for (Index id = option_; id != no_index && !proof.closest; id = outline_.options[id].parent)
            proof.closest = closest_approach(id);
        if (const auto& closest = proof.closest) {
            const String who = closest->option == proof.name ? "it" : in_quotes(closest->option);
            proof.message += join("It comes closest in ", closest->situation.json(), ",\nwhere ", who, " scores ",
                                  rounded(closest->score), " and needs to pass ", rounded(closest->needed),
                                  ". With a weight of ", closest->weight, ", ", who, " would win there.\n");
        } else if (!shadows_.empty()) {
            proof.message += "No weight that was tried lets it win: look at the ranks and thresholds.\n";
        }
        if (bench_.reads_of(option_).history)
            proof.message +=
                "Its score or rank depends on what has run; this is about a decision with nothing run yet.\n";
    }

private:
    [[nodiscard]] bool loses_to(const Vector<Index>& rivals, std::uint64_t allowance) {
        const auto wins = [&](Ballot& ballot) { return ballot.may_run(option_, {.rivals = &rivals}); };
        return bench_.seek(bench_.fresh, allowance, wins).answer == Answer::none;
    }

    /// Drops each rival that the others can do without.
    void find_joint_shadows() {
        const std::uint64_t limit = bench_.effort.steps + budget_;
        shadows_ = rivals_;
        for (std::size_t i = shadows_.size(); i-- != 0 && bench_.left_until(limit) != 0;) {
            Vector<Index> others = shadows_;
            others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
            if (loses_to(others, bench_.left_until(limit) / 3)) shadows_ = std::move(others);
        }
    }

    [[nodiscard]] String cause(const Vector<String>& shadows) const {
        if (shadows.empty()) {
            const Outline::Option& option = outline_.options[option_];
            const Term& clears = bench_.fresh.formula[bench_.fresh[option_].clears];
            if (clears.range.is(0) && option.score != no_index)
                return join("It is never eligible: its score never rises above its threshold of ",
                            option.source->threshold, ".\n");
            return join("It is never eligible", option.parent == no_index ? "" : " while those around it are",
                        option.inner.empty() ? "" : ", with an eligible option inside it", ".\n");
        }
        const String names = listed(shadows, ", ", in_quotes);
        Ballot ballot = bench_.fresh;
        const bool by_rank = std::all_of(shadows_.begin(), shadows_.end(), [&](Index rival) {
            Index own = option_;
            while (outline_.options[own].parent != outline_.options[rival].parent) own = outline_.options[own].parent;
            return ballot.outranks(rival, own) == Formula::yes;
        });
        return join("Wherever it is eligible, it is ", by_rank ? "outranked" : "shadowed", " by ",
                    shadows.size() == 1 ? ""
                    : simple_           ? "each of "
                                        : "one or another of ",
                    names, ".\n");
    }

    /// Bisects on the weight of `weighted`, which is the option or one around it.
    [[nodiscard]] std::optional<Proof::Approach> closest_approach(Index weighted) {
        const Graph::Option& source = *outline_.options[weighted].source;
        const std::uint64_t limit = bench_.effort.steps + budget_;
        const auto with = [&](float factor) {
            return bench_.seek({outline_, no_index, {weighted, factor}}, bench_.left_until(limit) / 16,
                               [&](Ballot& ballot) { return ballot.may_run(option_, {}); });
        };
        float too_low = 1;
        float enough = 2;
        Workbench::Goal best = with(enough);
        while (!best.found() && enough < 1e4F) best = with(enough = (too_low = enough) * 8);
        if (!best.found()) return std::nullopt;
        while (enough > too_low * 1.004F) {
            const float middle = std::sqrt(too_low * enough);
            Workbench::Goal goal = with(middle);
            (goal.found() ? enough : too_low) = middle;
            if (goal.found()) best = std::move(goal);
        }
        // A weight of three digits, which leaves the situation a little room to be plain.
        float weight = source.weight * enough;
        for (const float plain : plainer_than(weight, 0, {weight, weight * 1.011F}, false)) {
            if (plain == 0) continue;
            Workbench::Goal goal = with(plain / source.weight);
            if (!goal.found() || source.weight * (plain / source.weight) != plain) continue;
            best = std::move(goal);
            weight = plain;
            break;
        }
        bench_.make_plain(best, [] { return true; });
        return approach_at(best.point, weighted, weight);
    }

    [[nodiscard]] Proof::Approach approach_at(const Vector<float>& point, Index weighted, float weight) const {
        const Ballot& ballot = bench_.fresh;
        Vector<float> values;
        evaluate(ballot.formula.terms(), point, values);
        // A score that is enough here may still be too low for an option around it that takes its score from inside.
        Proof::Approach approach;
        for (Index id = weighted; id != no_index; id = outline_.options[id].parent) {
            const Select& select = outline_.select_inside(outline_.options[id].parent);
            Vector<float> rivals;
            for (const Index rival : outline_.inside(outline_.options[id].parent))
                if (rival != id && values[ballot[rival].eligible] != 0 &&
                    values[ballot[rival].rank] == values[ballot[id].rank])
                    rivals.push_back(values[ballot[rival].score]);
            std::sort(rivals.rbegin(), rivals.rend());
            const std::size_t top = select.by == By::highest ? 1 : select.top.value_or(largest_top);
            float needed = outline_.options[id].source->threshold;
            if (!rivals.empty()) needed = greater(needed, rivals.front() * select.cutoff);
            if (rivals.size() >= top) needed = greater(needed, rivals[top - 1]);
            const float score = values[ballot[id].score];
            const float own = values[ballot[weighted].score];
            if (id == weighted) approach = {outline_.options[id].path, {}, score, needed, weight};
            if (id != weighted && score > 0 && score <= needed)
                approach.needed = greater(approach.needed, own * (needed / score));
        }
        approach.situation = bench_.situation_at(point, bench_.reads_of(option_).inputs);
        return approach;
    }

    Workbench& bench_;
    const Outline& outline_;
    Index option_;
    std::uint64_t budget_;
    Vector<Index> rivals_;
    Vector<Index> shadows_;
    bool tried_ = false;
    bool simple_ = false;
};

} // namespace urge::detail::proving
