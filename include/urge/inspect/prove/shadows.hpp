#pragma once

#include "workbench.hpp"

#include <iterator>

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
        Vector<Index> suspects = rivals_;
        const auto always_loses_to = [&](const Vector<Index>& rivals) {
            const Workbench::Goal goal = against(rivals, bench_.left_until(limit) / 4);
            if (goal.found()) {
                const Vector<float> values = values_at(goal.point);
                std::erase_if(suspects, [&](Index rival) { return lead_of(rival, values) < 0; });
            }
            return goal.answer == Answer::none;
        };
        if (always_loses_to({})) return simple_ = true;
        while (!suspects.empty() && bench_.left_until(limit) != 0) {
            const Index rival = suspects.front();
            suspects.erase(suspects.begin());
            if (always_loses_to({rival})) shadows_.push_back(rival);
        }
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
            proof.message += join("The closest it was seen to come is in ", closest->situation.json(), ",\nwhere ", who,
                                  " scores ", rounded(closest->score), " and needs to pass ", rounded(closest->needed),
                                  ". With a weight of ", closest->weight, ", ", who, " would win there.\n");
        } else if (!shadows_.empty()) {
            proof.message += "No weight that was tried lets it win: look at the ranks and thresholds.\n";
        }
        if (bench_.reads_of(option_).history)
            proof.message +=
                "Its score or rank depends on what has run; this is about a decision with nothing run yet.\n";
        if (const Index set = set_in_several_places(); set != no_index)
            proof.message += join("This takes ", in_quotes(outline_.names.set_names[set]),
                                  " to hold the same one target wherever it is used; "
                                  "with other targets inside another set, it may yet win.\n");
    }

private:
    /// A set that options go through inside different sets, where a game can give it different targets.
    [[nodiscard]] Index set_in_several_places() const {
        Map<Index, Index> enclosing;
        for (const auto& option : outline_.options) {
            if (option.set == no_index) continue;
            Index around = option.parent;
            while (around != no_index && outline_.options[around].set == no_index)
                around = outline_.options[around].parent;
            const Index outer = around == no_index ? no_index : outline_.options[around].set;
            if (enclosing.emplace(option.set, outer).first->second != outer) return option.set;
        }
        return no_index;
    }

    /// Looks for a win against only these rivals.
    [[nodiscard]] Workbench::Goal against(const Vector<Index>& rivals, std::uint64_t allowance) {
        return bench_.seek(bench_.fresh, allowance,
                           [&](Ballot& ballot) { return ballot.may_run(option_, {.rivals = &rivals}); });
    }

    [[nodiscard]] Vector<float> values_at(const Vector<float>& point) {
        Vector<float> values;
        evaluate(bench_.fresh.formula.terms(), point, values);
        bench_.effort.steps += values.size();
        return values;
    }

    /// The option, or the one around it, that is a sibling of `rival`.
    [[nodiscard]] Index opposite(Index rival) const {
        Index own = option_;
        while (outline_.options[own].parent != outline_.options[rival].parent) own = outline_.options[own].parent;
        return own;
    }

    /// How far `rival` is ahead; below 0 if it is no threat.
    [[nodiscard]] double lead_of(Index rival, const Vector<float>& values) const {
        const Ballot::Entry& other = bench_.fresh[rival];
        const Ballot::Entry& own = bench_.fresh[opposite(rival)];
        if (values[other.eligible] == 0 || values[other.rank] < values[own.rank]) return -1;
        return values[other.rank] > values[own.rank] ? 1e40 : wide(values[other.score]) - wide(values[own.score]);
    }

    /// Adds the rival that spoils each win until none is left, and then drops those that the others can do without.
    void find_joint_shadows() {
        const std::uint64_t limit = bench_.effort.steps + 2 * budget_;
        for (Workbench::Goal goal; (goal = against(shadows_, bench_.left_until(limit))).answer != Answer::none;) {
            if (!goal.found() || shadows_.size() == rivals_.size()) {
                shadows_ = rivals_;
                return;
            }
            const Vector<float> values = values_at(goal.point);
            Vector<Index> others;
            std::set_difference(rivals_.begin(), rivals_.end(), shadows_.begin(), shadows_.end(),
                                std::back_inserter(others));
            const Index best = *std::max_element(others.begin(), others.end(), [&](Index a, Index b) {
                return lead_of(a, values) < lead_of(b, values);
            });
            shadows_.insert(std::lower_bound(shadows_.begin(), shadows_.end(), best), best);
        }
        for (std::size_t i = shadows_.size(); i-- != 0 && bench_.left_until(limit) != 0;) {
            Vector<Index> others = shadows_;
            others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
            if (against(others, bench_.left_until(limit) / 3).answer == Answer::none) shadows_ = std::move(others);
        }
    }

    [[nodiscard]] String cause(const Vector<String>& shadows) const {
        if (shadows.empty()) {
            const Outline::Option& option = outline_.options[option_];
            const Term& clears = bench_.fresh.formula[bench_.fresh[option_].clears];
            if (clears.range.is(0) && option.score != no_index)
                return join("It is never eligible: its score never rises above its threshold of ",
                            option.source->threshold, ".\n");
            return join("It is never eligible", option.parent == no_index ? "" : " when the options around it are",
                        option.inner.empty()
                            ? ": its score is not above its threshold.\n"
                            : ": either its score is not above its threshold, or nothing inside it is eligible.\n");
        }
        constexpr std::size_t most_named = 12;
        String names = listed(std::span{shadows}.first((std::min)(shadows.size(), most_named)), ", ", in_quotes);
        if (shadows.size() > most_named) names += join(" and ", shadows.size() - most_named, " more");
        Ballot ballot = bench_.fresh;
        const bool by_rank = std::all_of(shadows_.begin(), shadows_.end(), [&](Index rival) {
            return ballot.outranks(rival, opposite(rival)) == Formula::yes;
        });
        return join("Wherever it is eligible, it is ", by_rank ? "outranked" : "shadowed", " by ",
                    shadows.size() == 1 ? ""
                    : simple_           ? "each of "
                                        : "one or another of ",
                    names, ".\n");
    }

    [[nodiscard]] static float three_digits(double positive) {
        double scale = 1;
        while (positive * scale < 100) scale *= 10;
        return to_single(std::floor(positive * scale + 0.5) / scale);
    }

    /// Bisects on the weight of `weighted`, which is the option or one around it.
    [[nodiscard]] std::optional<Proof::Approach> closest_approach(Index weighted) {
        const Graph::Option& source = *outline_.options[weighted].source;
        const std::uint64_t limit = bench_.effort.steps + budget_;
        Workbench::Goal best;
        float too_low = greater(source.weight, 1e-4F);
        float weight = endless;
        const float heaviest = lesser(1e4F * greater(source.weight, 1), 1e30F);
        while (too_low < heaviest && bench_.left_until(limit) != 0) {
            const float trial =
                three_digits(best.found() ? std::sqrt(wide(too_low) * wide(weight)) : wide(too_low) * 4);
            if (trial <= too_low || trial >= weight) break;
            Workbench::Goal goal = bench_.seek({outline_, no_index, {weighted, trial}}, bench_.left_until(limit) / 6,
                                               [&](Ballot& ballot) { return ballot.may_run(option_, {}); });
            (goal.found() ? weight : too_low) = trial;
            if (goal.found()) best = std::move(goal);
        }
        if (!best.found()) return std::nullopt;
        bench_.make_plain(best, [] { return true; });
        return approach_at(best.point, weighted, weight);
    }

    [[nodiscard]] Proof::Approach approach_at(const Vector<float>& point, Index weighted, float weight) {
        const Ballot& ballot = bench_.fresh;
        const Vector<float> values = values_at(point);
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
