#pragma once

#include "preview.hpp"
#include "selection.hpp"
#include <urge/decide/bind/compiled_brain.hpp>
#include <urge/decide/bind/observer.hpp>

namespace urge::detail {

/// Collects every choice of a decision, and sorts the eligible innermost ones as `highest` would prefer them.
class Ranking final : public Observer {
public:
    explicit Ranking(const CompiledBrain& brain) : Observer(Detail::scores), brain_(brain) {}

    void on_score(const Scored& scored) override {
        const Index id = brain_.find(scored.option);
        const OptionCode& option = brain_.program.options[id];
        // Choices come after those inside them, which are therefore the last ones collected.
        auto inside = leaves_.end();
        while (inside != leaves_.begin() && (inside - 1)->level > option.level) --inside;
        if (scored.eligibility != Eligibility::eligible || !scored.score) {
            leaves_.erase(inside, leaves_.end());
            return;
        }
        if (option.inner == no_index) {
            leaves_.push_back({{option.path, {scored.targets.begin(), scored.targets.end()}, *scored.score}});
            inside = leaves_.end() - 1;
        }
        const std::uint64_t order = Priority::order_of(id, scored.running, seen_++);
        for (; inside != leaves_.end(); ++inside) {
            float score = *scored.score;
            if (option.derived) { // What it would score if this were its best inner choice.
                score = minimum(inside->priorities.back().score * option.weight * (scored.running ? option.boost : 1),
                                score);
                if (inside->score_is_inner) inside->choice.score = score;
            }
            inside->score_is_inner = inside->score_is_inner && (option.derived || option.inner == no_index);
            inside->priorities.push_back({static_cast<double>(scored.rank), score, order});
            inside->level = option.level;
        }
    }

    [[nodiscard]] Vector<Choice> top(std::size_t count) && {
        const auto last = leaves_.begin() + static_cast<std::ptrdiff_t>((std::min)(count, leaves_.size()));
        std::partial_sort(leaves_.begin(), last, leaves_.end(), [](const Leaf& a, const Leaf& b) {
            return std::lexicographical_compare(a.priorities.rbegin(), a.priorities.rend(), b.priorities.rbegin(),
                                                b.priorities.rend(),
                                                [](const Priority& x, const Priority& y) { return x.ahead_of(y); });
        });
        Vector<Choice> choices;
        for (auto leaf = leaves_.begin(); leaf != last; ++leaf) choices.push_back(std::move(leaf->choice));
        return choices;
    }

private:
    struct Leaf {
        Choice choice;
        Vector<Priority> priorities{}; ///< Innermost first.
        Index level = 0;               ///< Of the outermost choice around it that has been seen so far.
        bool score_is_inner = true;
    };

    const CompiledBrain& brain_;
    Vector<Leaf> leaves_;
    std::uint64_t seen_ = 0;
};

} // namespace urge::detail
