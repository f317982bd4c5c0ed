#pragma once

#include "search.hpp"

namespace urge::detail::proving::inline URGE_MATHS {

/// A search that can be put down and taken up again: a case that one slice of work cannot settle is cut in two.
class SlicedSearch {
public:
    explicit SlicedSearch(Constraints constraints) : open_{std::move(constraints)} {}

    [[nodiscard]] bool finished() const { return next_ == open_.size(); }
    [[nodiscard]] Answer answer() const { return finished() ? answer_ : Answer::unknown; }
    [[nodiscard]] const Vector<float>& solution() const { return solution_; }

    /// Works on one case for about `steps`.
    void advance(StepCounter& counter, std::uint64_t steps) {
        Constraints constraints = std::move(open_[next_++]);
        Constraints tried = constraints;
        const Answer answer = Search{counter, counter.steps + steps}.solve(tried);
        if (answer == Answer::found) {
            answer_ = answer;
            solution_ = std::move(tried.point);
            next_ = open_.size();
        }
        if (answer != Answer::unknown || !Simplifier{constraints, counter.steps}.simplify()) return;
        const Split split = split_of(constraints);
        if (split.term == no_index) {
            answer_ = Answer::unknown;
            return;
        }
        const Span above = constraints.terms[split.term].range.above(split.at);
        for (const Span& half : {Span{-endless, split.at}, Span{above.low, above.high, true}})
            if (Constraints part = constraints; part.terms[split.term].narrow(half)) open_.push_back(std::move(part));
    }

private:
    /// For the constraint that the case's own point breaks, if it breaks one.
    [[nodiscard]] static Split split_of(const Constraints& constraints) {
        Vector<float> values;
        evaluate(constraints.terms, constraints.point, values);
        for (const bool broken : {true, false}) {
            for (Index id = count_of(constraints.terms); id-- > 2;) {
                const Term& term = constraints.terms[id];
                if (!term.is_constraint() || term.range.holds(values[id]) == broken) continue;
                if (const auto split = Splitter{constraints.terms}.split_for(id); split.term != no_index) return split;
            }
        }
        return {};
    }

    Vector<Constraints> open_; ///< A queue, so that no corner waits on another.
    std::size_t next_ = 0;
    Answer answer_ = Answer::none;
    Vector<float> solution_;
};

} // namespace urge::detail::proving::inline URGE_MATHS
