#pragma once

#include <urge/inspect/prove/prove.hpp>
#include <urge/inspect/prove/questions.hpp>

namespace urge::detail::editing {

/// A search that can be put down and taken up again: a case that one slice of work cannot settle is cut in two.
class SlicedSearch {
public:
    explicit SlicedSearch(proving::Constraints constraints) : open_{std::move(constraints)} {}

    [[nodiscard]] bool finished() const { return next_ == open_.size(); }
    [[nodiscard]] proving::Answer answer() const { return finished() ? answer_ : proving::Answer::unknown; }
    [[nodiscard]] const Vector<float>& solution() const { return solution_; }

    /// Works on one case for about `steps`.
    void advance(proving::StepCounter& counter, std::uint64_t steps) {
        using namespace proving;
        Constraints constraints = std::move(open_[next_++]);
        Constraints tried = constraints;
        const Answer answer = Search{counter, counter.steps + steps}.solve(tried);
        if (answer == Answer::found) {
            answer_ = answer;
            solution_ = std::move(tried.point);
            next_ = open_.size();
        }
        if (answer != Answer::unknown || !Simplifier{constraints, counter.steps}.simplify()) return;
        const proving::Split split = split_of(constraints);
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
    [[nodiscard]] static proving::Split split_of(const proving::Constraints& constraints) {
        Vector<float> values;
        proving::evaluate(constraints.terms, constraints.point, values);
        for (const bool broken : {true, false}) {
            for (Index id = count_of(constraints.terms); id-- > 2;) {
                const proving::Term& term = constraints.terms[id];
                if (!term.is_constraint() || term.range.holds(values[id]) == broken) continue;
                if (const auto split = proving::Splitter{constraints.terms}.split_for(id); split.term != no_index)
                    return split;
            }
        }
        return {};
    }

    Vector<proving::Constraints> open_; ///< A queue, so that no corner waits on another.
    std::size_t next_ = 0;
    proving::Answer answer_ = proving::Answer::none;
    Vector<float> solution_;
};

/// Settles the expectations of a brain a slice at a time, so that a window never waits for one. They take turns.
class SlicedProver {
public:
    /// `graph` is valid. `slice` is the steps that a call of `advance` aims to spend; `budget` is for each expectation.
    explicit SlicedProver(Graph graph, std::uint64_t slice = 50'000, std::uint64_t budget = ProofSettings{}.budget)
        : slice_(slice), budget_(budget) {
        // Each case of a "while" that is "any" becomes an expectation of its own, which keeps a slice short.
        Report report;
        const Names names = Naming{graph, report}.names();
        for (Graph::Expectation& claim : std::exchange(graph.expect, {})) {
            Question& question = questions_.emplace_back();
            question.proof = {.name = claim.name, .verdict = Proof::Verdict::vacuous};
            question.next = count_of(graph.expect);
            const bool any = claim.running == "any";
            if (any) claim.running.clear();
            graph.expect.push_back(claim);
            for (auto path = names.paths.begin(); any && path != names.paths.end(); ++path)
                graph.expect.emplace_back(claim).running = path->first;
            question.end = count_of(graph.expect);
        }
        const Result<Brain<Situation>> brain = stand_in(std::move(graph));
        if (brain && proving::has_infinities()) context_.emplace(*brain);
        for (std::size_t i = 0; !context_ && i < questions_.size(); ++i)
            give_up(questions_[i],
                    brain ? "Proofs rely on infinities, which -ffast-math rules out." : "It has too many cases.");
    }

    [[nodiscard]] bool finished() const {
        return std::all_of(questions_.begin(), questions_.end(),
                           [](const Question& question) { return question.done(); });
    }
    /// Null until it is settled.
    [[nodiscard]] const Proof* proof(std::size_t number) const {
        return questions_[number].done() ? &questions_[number].proof : nullptr;
    }

    /// Returns the steps that it took.
    std::uint64_t advance() {
        std::uint64_t spent = 0;
        for (; spent < slice_ && !finished(); ++turn_) {
            Question& question = questions_[turn_ % questions_.size()];
            if (question.done()) continue;
            const std::uint64_t before = question.counter.steps + context_->counter.steps;
            if (!question.is_searching()) {
                examine(question);
            } else if (question.counter.steps < budget_) {
                question.searches.back().advance(question.counter, slice_);
            } else {
                give_up(question, "The search ran out of steps. `urge check --budget` can search for longer.");
            }
            // Setting a case up costs about this much besides the steps that it counts.
            constexpr std::uint64_t overhead = 2'000;
            spent += question.counter.steps + context_->counter.steps - before + overhead;
        }
        return spent;
    }

private:
    struct Question {
        Proof proof;
        Index next = 0; ///< Its cases that are left, among the expectations of the context.
        Index end = 0;
        Vector<SlicedSearch> searches; ///< Those that the case in hand has asked for so far.
        proving::StepCounter counter;

        [[nodiscard]] bool done() const { return next == end; }
        [[nodiscard]] bool is_searching() const { return !searches.empty() && !searches.back().finished(); }
    };

    static void give_up(Question& question, std::string_view why) {
        question.proof = {.name = question.proof.name, .message = String{why}};
        question.next = question.end;
        question.searches.clear();
    }

    /// The prover asks for the same searches in the same order each time. So it is run again and again with the
    /// answers so far, and its verdict counts once it has asked for none that is new.
    void examine(Question& question) {
        std::size_t asked = 0;
        context_->solver = [&](proving::Constraints& constraints) {
            if (asked == question.searches.size() && !question.is_searching())
                question.searches.emplace_back(constraints).advance(question.counter, slice_ / 4);
            if (asked == question.searches.size()) return proving::Answer::unknown;
            const SlicedSearch& search = question.searches[asked++];
            if (search.answer() == proving::Answer::found) constraints.point = search.solution();
            return search.answer();
        };
        // Its own budget goes only on setting searches up and on trying seeds.
        Proof proof = proving::QuestionProver{*context_, 400'000}.expectation(question.next);
        context_->solver = nullptr;
        if (question.is_searching()) return;
        question.searches.clear();
        question.next = proof.verdict == Proof::Verdict::refuted ? question.end : question.next + 1;
        if (proof.verdict == Proof::Verdict::unknown)
            proof.message = "The search could not settle it. `urge check` says more.";
        if (weight_of(proof.verdict) >= weight_of(question.proof.verdict)) question.proof = std::move(proof);
    }

    /// The verdict of all cases is their weightiest.
    [[nodiscard]] static int weight_of(Proof::Verdict verdict) {
        switch (verdict) {
        case Proof::Verdict::refuted: return 3;
        case Proof::Verdict::unknown: return 2;
        case Proof::Verdict::proved: return 1;
        case Proof::Verdict::vacuous: break;
        }
        return 0;
    }

    std::uint64_t slice_;
    std::uint64_t budget_;
    std::optional<proving::ProofContext> context_;
    Vector<Question> questions_;
    std::size_t turn_ = 0;
};

} // namespace urge::detail::editing
