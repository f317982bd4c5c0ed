#pragma once

#include "explanation.hpp"
#include "formula.hpp"
#include <urge/decide/bind/compiled_brain.hpp>
#include <urge/program/lower.hpp>

namespace urge::detail {

/// One score or rank, taken apart. It is lowered as the brain lowers it, so each part has the bits that it had there.
class Breakdown {
public:
    using Term = Explanation::Term;

    /// `scope` is one of the brain's.
    Breakdown(const CompiledBrain& brain, const Expression& expression, Index scope) : brain_(brain) {
        if (expression.rule == Rule::constant) return;
        scope_ = copy_scope(scope);
        Lowering lowering{brain.graph, brain.names, circuit_};
        add(lowering, expression, 0);
        while (!deferred_.empty()) {
            const Expression* name = deferred_.back();
            deferred_.pop_back();
            if (!opened_.contains(name->name)) add(lowering, *name, 0);
        }
    }

    [[nodiscard]] std::size_t size() const { return parts_.size(); }

    /// `fetch(node, depth)` gives what a read or a history rule was, if that is known; `depth` counts its targets.
    template <class Fetch>
    [[nodiscard]] Vector<Term> terms(const Fetch& fetch) const {
        Vector<std::optional<float>> values;
        for (const Node& node : circuit_.nodes()) {
            if (node.op == Op::constant) {
                values.emplace_back(node.parameters[0]);
            } else if (node.op == Op::outer) {
                values.push_back(std::optional{values[node.operands[0]]});
            } else {
                values.push_back(is_computed(node.op) ? computed(node, values)
                                                      : fetch(node, circuit_.scopes()[node.scope].depth));
            }
        }
        Vector<Term> terms;
        for (const Part& part : parts_) terms.push_back({part.text, values[part.node], part.depth, part.kind});
        return terms;
    }

    struct Blame {
        String culprit;
        String cause;
    };

    /// Follows a value of 0 down to the factor that caused it. `terms` are this breakdown's, and the first is 0.
    [[nodiscard]] Blame blame(const Vector<Term>& terms) const {
        Index at = 0;
        Index named = no_index;
        for (Index next = 0; next != no_index; next = zero_operand(terms, at)) {
            at = next;
            if (parts_[at].kind == Term::Kind::consideration) named = at;
        }
        String cause = printable(terms[at].text) + " is 0";
        if (named != no_index && named != at) cause = join(printable(terms[named].text), " is 0: ", cause);
        Map<std::string_view, bool> shown;
        for (Index i = at + 1; i < terms.size() && terms[i].depth > terms[at].depth && shown.size() < 4; ++i)
            if (terms[i].kind == Term::Kind::input && terms[i].value && shown.emplace(terms[i].text, true).second)
                cause += join(shown.size() == 1 ? " with " : ", ", printable(terms[i].text), " = ",
                              rounded(*terms[i].value));
        return {terms[named != no_index ? named : at].text, cause};
    }

private:
    /// A consideration that appears deeper than this is opened further down the list, to bound the recursion.
    static constexpr Index deepest_opening = 24;

    struct Part {
        String text;
        Index depth;
        Term::Kind kind;
        Rule rule;
        Index node = no_index;
    };

    Index copy_scope(Index scope) {
        const Scope& original = brain_.program.circuit.scopes()[scope];
        return scope == 0 ? 0 : circuit_.scope_inside(copy_scope(original.parent), original.set);
    }

    Index add(Lowering& lowering, const Expression& expression, Index depth) {
        if (expression.rule == Rule::constant) return circuit_.constant(expression.value);
        const std::size_t at = parts_.size();
        parts_.push_back({Formula::of(expression), depth, Term::Kind::rule, expression.rule});
        Vector<Index> operands;
        for (const Expression& operand : expression.operands) operands.push_back(add(lowering, operand, depth + 1));
        if (expression.rule != Rule::name) return parts_[at].node = lowering.combine(expression, operands);

        const Index consideration = Names::find(brain_.names.considerations, expression.name);
        parts_[at].kind = consideration == no_index ? Term::Kind::input : Term::Kind::consideration;
        if (consideration != no_index && depth > deepest_opening) {
            deferred_.push_back(&expression);
        } else if (consideration != no_index && opened_.emplace(expression.name, static_cast<Index>(at)).second) {
            add(lowering, brain_.graph.considerations[consideration].value, depth + 1);
        }
        return parts_[at].node = lowering.lower(expression, scope_);
    }

    [[nodiscard]] static std::optional<float> computed(const Node& node, const Vector<std::optional<float>>& values) {
        float operands[3]{};
        for (unsigned i = 0; i < operand_count(node.op); ++i) {
            if (const std::optional<float>& value = values[node.operands[i]]) {
                operands[i] = *value;
            } else if (i == 0 || !can_skip(node.op) || looks_at(node.op, i, operands[0])) {
                return std::nullopt;
            }
        }
        return compute_one(node.op, operands[0], operands[1], operands[2], node.parameters.data(), node.pieces());
    }

    /// The part that alone makes the part `at` 0, or no_index.
    [[nodiscard]] Index zero_operand(const Vector<Term>& terms, Index at) const {
        const Rule rule = parts_[at].rule;
        if (parts_[at].kind == Term::Kind::consideration) at = opened_.find(parts_[at].text)->second;
        const bool clamps = rule == Rule::compensate || rule == Rule::geomean;
        if (!clamps && rule != Rule::mul && rule != Rule::min && rule != Rule::and_ && rule != Rule::name)
            return no_index;
        for (Index i = at + 1; i < parts_.size() && parts_[i].depth > parts_[at].depth; ++i)
            if (parts_[i].depth == parts_[at].depth + 1 && terms[i].value == 0.0F) return i;
        return no_index;
    }

    const CompiledBrain& brain_;
    Circuit circuit_;
    Index scope_ = 0;
    Vector<Part> parts_;
    Map<String, Index> opened_; ///< The part at which each consideration is opened.
    Vector<const Expression*> deferred_;
};

} // namespace urge::detail
