#pragma once

#include "ballot.hpp"
#include "proofs.hpp"
#include "search.hpp"
#include <urge/inspect/stand_in.hpp>

namespace urge::detail::proving {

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

/// What every question about one brain needs: its outline, the search, and the real engine.
class Workbench {
public:
    explicit Workbench(const Brain<Situation>& stand_in)
        : brain(stand_in), outline(brain.graph(), Access::blueprint(brain)->names), fresh(outline, no_index) {}

    /// A formula that should be true, and values for its variables.
    struct Goal {
        Terms terms;
        Vector<float> point;
        Answer answer = Answer::unknown;

        [[nodiscard]] bool found() const { return answer == Answer::found; }
    };

    /// Searches for up to `allowance` steps for a point at which `make(ballot)` is true.
    template <class Make>
    [[nodiscard]] Goal seek(Ballot ballot, std::uint64_t allowance, const Make& make) {
        const std::uint64_t limit = effort.steps + (std::min)(allowance, ~effort.steps);
        const Index root = make(ballot);
        effort.steps += ballot.formula.steps();
        if (!ballot.formula.narrow(root, Span::of(1))) return {{}, {}, Answer::none};
        Goal goal{needed_for(ballot.formula.terms(), [](Index) { return true; }), outline.defaults()};
        if (const Term& term = ballot.formula[root]; term.kind == Kind::variable) {
            goal.terms.push_back(term);
            goal.point[term.variable] = 1;
        }
        Puzzle puzzle{goal.terms, goal.point};
        goal.answer = solver ? solver(puzzle) : Search{effort, limit}.solve(puzzle);
        goal.point = std::move(puzzle.point);
        return goal;
    }

    [[nodiscard]] std::uint64_t left_until(std::uint64_t limit) { return effort.left_until(limit); }

    /// Moves each variable of a goal that was found to the plainest number at which it holds and `accept()` agrees.
    template <class Accept>
    void make_plain(Goal& goal, const Accept& accept) {
        const Vector<float> defaults = outline.defaults();
        const std::uint64_t limit = effort.steps + 2'000'000;
        const auto holds = [&] {
            effort.steps += goal.terms.size();
            evaluate(goal.terms, goal.point, values_);
            for (Index id = 0; id < goal.terms.size(); ++id)
                if (!goal.terms[id].range.holds(values_[id])) return false;
            return accept();
        };
        bool moved = true;
        for (int pass = 0; pass < 3 && std::exchange(moved, false); ++pass) {
            for (Index variable = count_of(defaults); variable-- != 0 && effort.steps < limit;) {
                float& value = goal.point[variable];
                const float old = value;
                if (old == defaults[variable]) continue;
                const Vector<float> plain =
                    plainer_than(old, defaults[variable], outline.span_of(variable), outline.is_whole(variable));
                if (std::none_of(plain.begin(), plain.end(), [&](float x) { return value = x, holds(); })) value = old;
                moved = moved || value != old;
            }
        }
    }

    /// It names the inputs that are not at their defaults, and those that are `shown`.
    [[nodiscard]] Situation situation_at(const Vector<float>& point, const Vector<bool>& shown = {}) const {
        Situation situation;
        for (Index set = 0; set < outline.names.set_names.size(); ++set)
            if (point[outline.variable_of_set(set)] != 0) situation.add(outline.names.set_names[set], 1);
        for (Index i = 0; i < outline.graph.inputs.size(); ++i) {
            const Graph::Input& input = outline.graph.inputs[i];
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
        effort.steps += 40 + outline.circuit.nodes().size() / 4;
        Reasoner<Situation> reasoner{brain, {.seed = seed}};
        if (running != no_index && !assume_running(reasoner, situation, outline.options[running].path))
            fatal_misuse("the prover assumed that an option runs without a target");
        reasoner.tick(const_cast<Situation&>(situation), 0); // A stand-in has no actions to change it.
        return reasoner.is_running(outline.options[option].path);
    }

    /// Whether a draw has a say in whether `option` runs.
    [[nodiscard]] bool is_drawn(Index option) const {
        for (; option != no_index; option = outline.options[option].parent)
            if (outline.select_inside(outline.options[option].parent).by != By::highest) return true;
        return false;
    }

    /// The inputs that the scores and ranks of `option` and those around it read.
    [[nodiscard]] Reads reads_of(Index option) const {
        Reads reads{outline.graph, outline.names};
        for (; option != no_index; option = outline.options[option].parent) {
            const Graph::Option& source = *outline.options[option].source;
            reads.add(source.rank);
            if (source.score) reads.add(*source.score);
        }
        return reads;
    }

    const Brain<Situation> brain;
    const Outline outline;
    const Ballot fresh; ///< The decision with nothing run yet.
    Effort effort;
    /// If set, it answers in place of the search. The editor spreads the work over frames with it.
    std::function<Answer(Puzzle&)> solver;

private:
    Vector<float> values_;
};

} // namespace urge::detail::proving
