#pragma once

#include "proofs.hpp"
#include "search.hpp"
#include "symbolic_decision.hpp"
#include <urge/core/wording.hpp>
#include <urge/decide/bind/compiled_brain.hpp>
#include <urge/inspect/situation/stand_in.hpp>

namespace urge::detail::proving::inline URGE_MATHS {

/// Numbers that read more easily than `value` and lie in `range`, the plainest first.
[[nodiscard]] inline Vector<float> plainer_than(float value, float fallback, const Span& range, bool whole) {
    Vector<float> plain{fallback};
    const auto offer = [&](double number) {
        const float x = to_single(number);
        if (range.holds(x) && (!whole || whole_part(x) == x) && std::find(plain.begin(), plain.end(), x) == plain.end())
            plain.push_back(x);
    };
    const auto offer_digit = [&](int exponent) { // Powers of ten up to 1e22 are exact, so dividing by one rounds well.
        double power = 1;
        for (int i = exponent < 0 ? -exponent : exponent; i != 0; --i) power *= 10;
        const double scaled = exponent < 0 ? wide(value) * power : wide(value) / power;
        const double nearest = std::floor(scaled + 0.5);
        if (size_of(scaled) > 1e8) return;
        for (const double digits : {nearest, nearest + (nearest < scaled ? 1 : -1)})
            offer(exponent < 0 ? digits / power : digits * power);
    };
    const bool extreme = magnitude(value) > 1e6F;
    for (const double round : {0.0, 1.0, 10.0, 100.0, 1e3, 1e4, 1e6})
        if (extreme) offer(value < 0 ? -round : round);
    int exponent = -45;
    double size = range.size() < 1e9 ? range.size() : size_of(wide(value));
    for (; exponent < 38 && size >= 0.999e-44; ++exponent) size /= 10;
    for (; exponent >= -46 && std::find(plain.begin(), plain.end(), value) == plain.end(); --exponent)
        offer_digit(exponent);
    plain.erase(std::find(plain.begin(), plain.end(), value), plain.end());
    return plain;
}

/// What every question about one brain needs: its lowered form, the search, and the real engine.
class ProofContext {
public:
    explicit ProofContext(const Brain<Situation>& stand_in)
        : brain(stand_in), lowered(*Access::compiled(brain)), fresh(lowered, no_index) {}

    /// A formula that should be true, and values for its variables.
    struct Goal {
        Terms terms;
        Vector<float> point;
        Answer answer = Answer::unknown;

        [[nodiscard]] bool found() const { return answer == Answer::found; }
    };

    /// Searches for up to `allowance` steps for a point at which `make(decision)` is true.
    template <class Make>
    [[nodiscard]] Goal seek(SymbolicDecision decision, std::uint64_t allowance, const Make& make) {
        const std::uint64_t limit = counter.steps + (std::min)(allowance, ~counter.steps);
        const Index root = make(decision);
        counter.steps += decision.formula.steps();
        if (!decision.formula.narrow(root, Span::of(1))) return {{}, {}, Answer::none};
        Goal goal{needed_for(decision.formula.terms(), [](Index) { return true; }), lowered.defaults()};
        if (const Term& term = decision.formula[root]; term.kind == Kind::variable) {
            goal.terms.push_back(term);
            goal.point[term.variable] = 1;
        }
        Constraints constraints{goal.terms, goal.point};
        goal.answer = solver ? solver(constraints) : Search{counter, limit}.solve(constraints);
        goal.point = std::move(constraints.point);
        return goal;
    }

    [[nodiscard]] std::uint64_t left_until(std::uint64_t limit) { return counter.left_until(limit); }

    /// Moves each variable of a goal that was found to the plainest number at which it holds and `accept()` agrees.
    template <class Accept>
    void make_plain(Goal& goal, const Accept& accept) {
        const Vector<float> defaults = lowered.defaults();
        const std::uint64_t limit = counter.steps + 2'000'000;
        const auto holds = [&] {
            counter.steps += goal.terms.size();
            evaluate(goal.terms, goal.point, values_);
            for (Index id = 0; id < goal.terms.size(); ++id)
                if (!goal.terms[id].range.holds(values_[id])) return false;
            return accept();
        };
        bool moved = true;
        for (int pass = 0; pass < 3 && std::exchange(moved, false); ++pass) {
            for (Index variable = count_of(defaults); variable-- != 0 && counter.steps < limit;) {
                float& value = goal.point[variable];
                const float old = value;
                if (old == defaults[variable]) continue;
                const Vector<float> plain =
                    plainer_than(old, defaults[variable], lowered.span_of(variable), lowered.is_whole(variable));
                if (std::none_of(plain.begin(), plain.end(), [&](float x) { return value = x, holds(); })) value = old;
                moved = moved || value != old;
            }
        }
    }

    /// It names the inputs that are not at their defaults, and those that are `shown`.
    [[nodiscard]] Situation situation_at(const Vector<float>& point, const Vector<bool>& shown = {}) const {
        Situation situation;
        for (Index set = 0; set < lowered.names.set_names.size(); ++set)
            if (point[lowered.variable_of_set(set)] != 0) situation.add(lowered.names.set_names[set], 1);
        for (Index i = 0; i < lowered.graph.inputs.size(); ++i) {
            const Graph::Input& input = lowered.graph.inputs[i];
            if (point[i] == default_of(input) && (shown.empty() || !shown[i])) continue;
            const float value = point[i] == 0 ? 0 : point[i];
            if (input.of.empty()) situation.inputs[input.name] = value;
            if (const auto set = situation.sets.find(input.of); set != situation.sets.end())
                set->second.front().facts.inputs[input.name] = value;
        }
        return situation;
    }

    /// Whether the real engine runs `option`.
    [[nodiscard]] bool runs(const Situation& situation, Index running, std::uint64_t seed, Index option) {
        counter.steps += 40 + lowered.circuit.nodes().size() / 4;
        Reasoner<Situation> reasoner{brain, {.seed = seed}};
        if (running != no_index && !assume_running(reasoner, situation, lowered.options[running].path))
            fatal_misuse("the prover assumed that an option runs without a target");
        reasoner.tick(const_cast<Situation&>(situation), 0); // A stand-in has no actions to change it.
        return reasoner.is_running(lowered.options[option].path);
    }

    /// Whether a draw has a say in whether `option` runs.
    [[nodiscard]] bool is_drawn(Index option) const {
        for (; option != no_index; option = lowered.options[option].parent)
            if (lowered.select_inside(lowered.options[option].parent).by != By::highest) return true;
        return false;
    }

    /// The inputs that the scores and ranks of `option` and those around it read.
    [[nodiscard]] Reads reads_of(Index option) const {
        Reads reads{lowered.graph, lowered.names};
        for (; option != no_index; option = lowered.options[option].parent) {
            const Graph::Option& source = *lowered.options[option].source;
            reads.add(source.rank);
            if (source.score) reads.add(*source.score);
        }
        return reads;
    }

    const Brain<Situation> brain;
    const LoweredBrain lowered;
    const SymbolicDecision fresh; ///< The decision with nothing run yet.
    StepCounter counter;
    /// If set, it answers in place of the search. The editor spreads the work over frames with it.
    std::function<Answer(Constraints&)> solver;

private:
    Vector<float> values_;
};

} // namespace urge::detail::proving::inline URGE_MATHS
