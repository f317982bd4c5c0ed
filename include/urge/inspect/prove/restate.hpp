#pragma once

#include "formula.hpp"
#include <urge/program/circuit.hpp>

// The engine's rules are generic over their number type. Run on Symbols, they write themselves down as terms.
namespace urge::detail::proving::inline URGE_MATHS {

/// A term of a formula, or a constant that is not in one yet.
struct Symbol {
    Formula* formula = nullptr;
    Index term = no_index;
    float value = 0;

    Symbol(float constant) : value(constant) {}
    Symbol(Formula& owner, Index id) : formula(&owner), term(id) {}

    [[nodiscard]] Index in(Formula& owner) const { return formula != nullptr ? term : owner.constant(value); }

    [[nodiscard]] static Symbol apply(Kind kind, const Symbol& a, const Symbol& b = 0.0F, const Symbol& c = 0.0F,
                                      float parameter = 0) {
        Formula* owner = a.formula != nullptr ? a.formula : b.formula != nullptr ? b.formula : c.formula;
        if (owner == nullptr) return value_of({.kind = kind, .parameter = parameter}, a.value, b.value, c.value);
        const Term made{.kind = kind, .operands = {a.in(*owner), b.in(*owner), c.in(*owner)}, .parameter = parameter};
        return {*owner, owner->make(made)};
    }

    friend Symbol operator+(const Symbol& a, const Symbol& b) { return apply(Kind::add, a, b); }
    friend Symbol operator-(const Symbol& a, const Symbol& b) { return apply(Kind::sub, a, b); }
    friend Symbol operator*(const Symbol& a, const Symbol& b) { return apply(Kind::mul, a, b); }
    /// It gives 0 for a divisor of 0, which no rule lets through.
    friend Symbol operator/(const Symbol& a, const Symbol& b) { return apply(Kind::div, a, b); }
    friend Symbol operator<(const Symbol& a, const Symbol& b) { return apply(Kind::lt, a, b); }
    friend Symbol operator<=(const Symbol& a, const Symbol& b) { return apply(Kind::le, a, b); }
    friend Symbol operator>=(const Symbol& a, const Symbol& b) { return apply(Kind::le, b, a); }
    friend Symbol operator==(const Symbol& a, const Symbol& b) { return apply(Kind::eq, a, b); }
    friend Symbol operator!=(const Symbol& a, const Symbol& b) { return !apply(Kind::eq, a, b); }
    friend Symbol operator!(const Symbol& a) { return apply(Kind::negate, a); }
    friend Symbol minimum(const Symbol& a, const Symbol& b) { return apply(Kind::least, a, b); }
    friend Symbol maximum(const Symbol& a, const Symbol& b) { return apply(Kind::greatest, a, b); }
    friend Symbol both(const Symbol& a, const Symbol& b) { return minimum(a, b); }
    friend Symbol either(const Symbol& a, const Symbol& b) { return maximum(a, b); }
    friend Symbol pick(const Symbol& test, const Symbol& a, const Symbol& b) { return apply(Kind::choose, test, a, b); }
    friend Symbol keep(const Symbol& test, const Symbol& a) { return pick(test, a, 0.0F); }
};

} // namespace urge::detail::proving::inline URGE_MATHS

namespace urge::detail {

template <>
inline proving::Symbol magnitude(const proving::Symbol& x) {
    return proving::Symbol::apply(proving::Kind::abs, x);
}
template <>
inline proving::Symbol exponential(const proving::Symbol& unbounded) {
    return proving::Symbol::apply(proving::Kind::exp, unbounded);
}
template <>
inline proving::Symbol logarithm(const proving::Symbol& x) {
    return proving::Symbol::apply(proving::Kind::log, x);
}
template <>
inline proving::Symbol power(const proving::Symbol& x, const proving::Symbol& k) {
    return proving::Symbol::apply(proving::Kind::power, x, 0.0F, 0.0F, k.value);
}
template <>
inline proving::Symbol sine_of_turns(const proving::Symbol& turns) {
    return proving::Symbol::apply(proving::Kind::sine, turns);
}
template <>
inline proving::Symbol as_response(const proving::Symbol& y) {
    return proving::Symbol::apply(proving::Kind::flush, clamped_to_unit(y));
}

} // namespace urge::detail

namespace urge::detail::proving::inline URGE_MATHS {

/// Each distinct curve, once. Terms point into it.
using Curves = Map<std::pair<bool, Vector<float>>, Curve>;

template <Op op>
[[nodiscard]] Index restate_computed(Formula& formula, const Node& node, const Symbol& a, const Symbol& b,
                                     const Symbol& c) {
    if constexpr (is_admit(op) || has_pieces(op)) {
        return no_index;
    } else if constexpr (op == Op::div) {
        return (a / b).in(formula);
    } else {
        if (op == Op::compensated && node.parameters[0] <= 1 - 1 / most_steady_factors)
            return Symbol::apply(Kind::compensated, clamped_to_unit(a), 0.0F, 0.0F, node.parameters[0]).in(formula);
        if (op == Op::mul_unless_0 && formula[b.term].range.is_bounded()) return (a * b).in(formula);
        const Vector<Symbol> parameters(node.parameters.begin(), node.parameters.end());
        return compute<op>(a, b, c, parameters, 0).in(formula);
    }
}

/// The term for a computed node that admits no input. `terms` holds those of the nodes before it.
[[nodiscard]] URGE_COLD inline Index restate(Formula& formula, Curves& curves, const Node& node,
                                             const Vector<Index>& terms) {
    const auto operand = [&](unsigned i) {
        return Symbol{formula, i < operand_count(node.op) ? terms[node.operands[i]] : Formula::no};
    };
    if (has_pieces(node.op)) {
        const bool straight = node.op == Op::points || node.op == Op::long_points;
        const Curve& curve = curves.try_emplace({straight, node.parameters}, node.parameters, straight).first->second;
        return formula.make({.kind = Kind::curve, .operands = {operand(0).term}, .curve = &curve});
    }
    switch (node.op) {
#define URGE_CASE(name, operands)                                                                                      \
    case Op::name: return restate_computed<Op::name>(formula, node, operand(0), operand(1), operand(2));
        URGE_COMPUTED_OPS(URGE_CASE)
#undef URGE_CASE
    default: return no_index;
    }
}

} // namespace urge::detail::proving::inline URGE_MATHS
