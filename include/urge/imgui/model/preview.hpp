#pragma once

#include "problems.hpp"
#include "sandbox.hpp"
#include <urge/inspect/explain/explain.hpp>
#include <urge/inspect/prove/sliced_prover.hpp>

namespace urge::detail::editing {

/// A brain under trial: what it decides in the sandbox, and what can be proved of it.
class Preview {
public:
    Sandbox sandbox;

    /// After a change to anything but positions.
    void revise(const Board& board, const BoardIndex& lookup, const BoardProblems& checked) {
        // An expectation with a problem holds up neither the others nor the sandbox.
        Graph graph = checked.graph;
        Vector<Graph::Expectation> all = std::exchange(graph.expect, {});
        brain_.reset();
        if (Result<Brain<Situation>> brain = stand_in(graph)) brain_.emplace(*brain);
        numbers_.clear();
        for (std::size_t i = 0; brain_ && i < all.size(); ++i) {
            if (checked.broken_expectations.contains(i)) continue;
            numbers_.emplace(lookup.expectations[i], count_of(graph.expect));
            graph.expect.push_back(std::move(all[i]));
        }
        if (graph != to_prove_) prover_.reset();
        to_prove_ = std::move(graph);
        decide(board, lookup);
    }

    /// After a change to the sandbox.
    void decide(const Board& board, const BoardIndex& lookup) {
        if (!lookup.options.contains(sandbox.running)) sandbox.running.clear();
        decision_ = brain_ ? explain(*brain_, sandbox.situation(board.header().graph, lookup),
                                     {sandbox.seed, sandbox.running, false})
                           : Explanation{.problem = "There is no decision until the problems are mended."};
        node_values_ = Flow{board, lookup}.of(decision_, sandbox.facts(board));
    }

    /// One slice of work.
    void prove() {
        if (numbers_.empty()) return;
        if (!prover_) prover_.emplace(to_prove_);
        prover_->advance();
    }

    [[nodiscard]] const Explanation& decision() const { return decision_; }
    [[nodiscard]] const Vector<NodeValue>& node_values() const { return node_values_; }

    /// Null until the expectation is settled.
    [[nodiscard]] const Proof* proof(Id expectation) const {
        const auto number = numbers_.find(expectation);
        return prover_ && number != numbers_.end() ? prover_->proof(number->second) : nullptr;
    }

    /// In a word.
    [[nodiscard]] std::string_view standing(Id expectation) const {
        const Proof* settled = proof(expectation);
        return settled != nullptr ? name_of(settled->verdict) : numbers_.contains(expectation) ? "proving" : "blocked";
    }

private:
    std::optional<Brain<Situation>> brain_;
    Explanation decision_;
    Vector<NodeValue> node_values_;
    Graph to_prove_;
    Map<Id, Index> numbers_; ///< Of the expectations in `to_prove_`.
    std::optional<proving::SlicedProver> prover_;
};

} // namespace urge::detail::editing
