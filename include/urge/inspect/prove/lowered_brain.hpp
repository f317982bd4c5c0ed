#pragma once

#include "restate.hpp"
#include <urge/core/time.hpp>
#include <urge/decide/bind/compiled_brain.hpp>
#include <urge/program/lower.hpp>

namespace urge::detail::proving::inline URGE_MATHS {

/// What some expressions read, through any considerations.
class Reads {
public:
    Reads(const Graph& graph, const Names& names)
        : inputs(graph.inputs.size()), considerations(graph.considerations.size()), graph_(graph), names_(names) {}

    Reads& add(const Expression& expression) {
        Vector<const Expression*> open{&expression};
        while (!open.empty()) {
            const Expression& next = *open.back();
            open.pop_back();
            for (const Expression& operand : next.operands) open.push_back(&operand);
            history = history || info(next.rule).form == Form::path;
            if (next.rule != Rule::name) continue;
            if (const Index input = Names::find(names_.inputs, next.name); input != no_index) {
                inputs[input] = true;
            } else if (const Index used = Names::find(names_.considerations, next.name); !considerations[used]) {
                considerations[used] = true;
                open.push_back(&graph_.considerations[used].value);
            }
        }
        return *this;
    }

    Vector<bool> inputs;
    Vector<bool> considerations;
    bool history = false;

private:
    const Graph& graph_;
    const Names& names_;
};

/// A valid brain, lowered for one target per set. Its variables are the inputs, and then whether each set has a target.
class LoweredBrain {
public:
    struct Option {
        const Graph::Option* source = nullptr;
        String path{};
        Index parent = no_index;
        Index set = no_index;
        Index score = no_index; ///< A node, without the weight; none if the score comes from inside.
        Index rank = no_index;
        bool enabled = true; ///< So are those around it.
        Vector<Index> inner{};
        bool is_shell = false; ///< See OptionPlan.
    };

    /// A curve of the brain, the node that it is applied to, and what it stands in.
    struct CurveUse {
        const Expression* curve;
        Index operand;
        bool in_option;
        Index owner;
    };

    /// The brain must outlive it.
    explicit LoweredBrain(const CompiledBrain& brain) : graph(brain.graph), names(brain.names) {
        Lowering lowering{graph, names, circuit};
        outermost = add(lowering, graph.options, no_index);
        for (std::size_t id = 0; id < options.size(); ++id) options[id].is_shell = brain.options[id].is_shell;
        for (Index i = 0; i < graph.considerations.size(); ++i)
            static_cast<void>(lower(lowering, graph.considerations[i].value, false, i));
        for (const Graph::Expectation& expectation : graph.expect) whens.push_back(lowering.lower(expectation.when, 0));
    }

    [[nodiscard]] const Vector<Index>& inside(Index parent) const {
        return parent == no_index ? outermost : options[parent].inner;
    }
    [[nodiscard]] const Select& select_inside(Index parent) const {
        return parent == no_index ? graph.select : options[parent].source->select;
    }
    /// Whether `option` is `inner`, or one around it.
    [[nodiscard]] bool leads_to(Index option, Index inner) const {
        while (inner != no_index && inner != option) inner = options[inner].parent;
        return inner != no_index;
    }

    [[nodiscard]] Index variable_of_set(Index set) const { return count_of(graph.inputs) + set; }
    [[nodiscard]] Index set_of_input(Index input) const { return Names::find(names.sets, graph.inputs[input].of); }
    [[nodiscard]] bool is_whole(Index variable) const {
        return variable >= graph.inputs.size() || graph.inputs[variable].type != InputType::number;
    }
    [[nodiscard]] Span span_of(Index variable) const {
        const Range range = variable < graph.inputs.size() ? range_of(graph.inputs[variable]) : Range{0, 1};
        return {range.min, range.max};
    }

    /// The variables of the situation that says nothing.
    [[nodiscard]] Vector<float> defaults() const {
        Vector<float> point(graph.inputs.size() + names.set_names.size());
        std::transform(graph.inputs.begin(), graph.inputs.end(), point.begin(), default_of);
        return point;
    }

    /// A term for each node, just after `running` has begun; no_index for before anything has run.
    [[nodiscard]] Vector<Index> restated(Formula& formula, Index running) const {
        Vector<Index> terms;
        for (const Node& node : circuit.nodes()) {
            const auto fetched = [&] {
                if (node.op == Op::constant) return node.parameters[0];
                if (node.op == Op::running) return one_if<float>(leads_to(node.subject, running));
                return node.op == Op::since && !leads_to(node.subject, running) ? never_ran : 0.0F;
            };
            terms.push_back(is_admit(node.op)
                                ? formula.variable(node.subject, span_of(node.subject), is_whole(node.subject))
                            : is_computed(node.op) ? restate(formula, curves_, node, terms)
                                                   : formula.constant(fetched()));
        }
        return terms;
    }

    const Graph& graph;
    const Names& names;
    Circuit circuit;
    Vector<Option> options; ///< Numbered as Names::paths.
    Vector<Index> outermost;
    Vector<Index> whens; ///< A node per expectation.
    Vector<CurveUse> curve_uses;

private:
    [[nodiscard]] Index lower(Lowering& lowering, const Expression& expression, bool in_option, Index owner) {
        if (expression.rule == Rule::name) return lowering.lower(expression, 0);
        Vector<Index> operands;
        for (const Expression& operand : expression.operands)
            operands.push_back(lower(lowering, operand, in_option, owner));
        if (is_curve(expression.rule)) curve_uses.push_back({&expression, operands[0], in_option, owner});
        return lowering.combine(expression, operands);
    }

    [[nodiscard]] Vector<Index> add(Lowering& lowering, const Vector<Graph::Option>& sources, Index parent) {
        Vector<Index> group;
        for (const Graph::Option& source : sources) {
            const Index id = count_of(options);
            group.push_back(id);
            options.push_back({.source = &source,
                               .path = parent == no_index ? source.name : join(options[parent].path, '/', source.name),
                               .parent = parent,
                               .set = Names::find(names.sets, source.for_each),
                               .score = source.score ? lower(lowering, *source.score, true, id) : no_index,
                               .rank = lower(lowering, source.rank, true, id),
                               .enabled = source.enabled && (parent == no_index || options[parent].enabled)});
            Vector<Index> inner = add(lowering, source.options, id);
            options[id].inner = std::move(inner);
        }
        return group;
    }

    mutable Curves curves_;
};

} // namespace urge::detail::proving::inline URGE_MATHS
