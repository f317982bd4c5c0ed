#pragma once

#include "curve.hpp"
#include <urge/rules/op.hpp>

namespace urge::detail::proving::inline URGE_MATHS {

/// The few operations that the engine's rules and its selection are restated in, bit for bit.
/// On values that are 0 or 1, `least` is "and" and `greatest` is "or".
// clang-format off
enum class Kind : std::uint8_t {
    constant, variable,
    negate, abs, flush, compensated, power, exp, log, sine, curve,
    add, sub, mul, div, least, greatest, lt, le, eq,
    choose,
};
// clang-format on

/// `compensated` is known never to fall, even by one bit, for up to this many factors.
inline constexpr float most_steady_factors = 16;

/// One operation of a formula. Its operands come before it.
struct Term {
    Kind kind = Kind::constant;
    bool whole = false; ///< It has no fraction.
    Index operands[3]{};
    Index variable = 0;
    float parameter = 0; ///< The constant, the exponent, or `compensated`'s share.
    const Curve* curve = nullptr;
    Span image{}; ///< What its operands' ranges allow.
    Span range{}; ///< What a solution needs. It lies within `image`.

    [[nodiscard]] unsigned arity() const {
        switch (kind) {
        case Kind::constant:
        case Kind::variable: break;
        case Kind::negate:
        case Kind::abs:
        case Kind::flush:
        case Kind::compensated:
        case Kind::power:
        case Kind::exp:
        case Kind::log:
        case Kind::sine:
        case Kind::curve: return 1;
        case Kind::add:
        case Kind::sub:
        case Kind::mul:
        case Kind::div:
        case Kind::least:
        case Kind::greatest:
        case Kind::lt:
        case Kind::le:
        case Kind::eq: return 2;
        case Kind::choose: return 3;
        }
        return 0;
    }
    [[nodiscard]] bool is_comparison() const { return kind == Kind::lt || kind == Kind::le || kind == Kind::eq; }
    [[nodiscard]] bool is_yes_no() const { return whole && !image.nan && image.low >= 0 && image.high <= 1; }
    [[nodiscard]] bool is_constraint() const { return !range.holds(image); }
    [[nodiscard]] unsigned cost() const { return curve != nullptr ? curve->cost() : 1; }

    /// False if nothing is left.
    [[nodiscard]] bool narrow(const Span& to) {
        range = range & (whole ? Span{whole_above(to.low), whole_below(to.high), to.nan} : to);
        if (kind == Kind::variable) image = range;
        return !range.empty();
    }
};

using Terms = Vector<Term>;

/// The value of a term that is no variable.
[[nodiscard]] inline float value_of(const Term& term, float a, float b = 0, float c = 0) {
    const auto engine = [&]<Op op>() { return compute<op>(a, b, c, &term.parameter, 0); };
    switch (term.kind) {
    case Kind::negate: return 1 - a;
    case Kind::abs: return magnitude(a);
    case Kind::flush: return as_response(a);
    case Kind::compensated: return engine.operator()<Op::compensated>();
    case Kind::power: return power(a, term.parameter);
    case Kind::exp: return exponential(a);
    case Kind::log: return logarithm(a);
    case Kind::sine: return sine_of_turns(a);
    case Kind::curve: return term.curve->at(a);
    case Kind::add: return a + b;
    case Kind::sub: return a - b;
    case Kind::mul: return a * b;
    case Kind::div: return engine.operator()<Op::div>();
    case Kind::least: return minimum(a, b);
    case Kind::greatest: return maximum(a, b);
    case Kind::lt: return one_if<float>(a < b);
    case Kind::le: return one_if<float>(a <= b);
    case Kind::eq: return one_if<float>(a == b);
    case Kind::choose: return is_true(a) ? b : c;
    case Kind::constant:
    case Kind::variable: break;
    }
    return term.parameter;
}

/// Every term's value, given the variables'.
inline void evaluate(const Terms& terms, const Vector<float>& point, Vector<float>& values) {
    values.resize(terms.size());
    float* const all = values.data();
    float* next = all;
    for (const Term& term : terms)
        *next++ = term.kind == Kind::variable
                      ? point[term.variable]
                      : value_of(term, all[term.operands[0]], all[term.operands[1]], all[term.operands[2]]);
}

/// Whether `term` rises or falls with its operand number `which`, over the ranges of its operands.
[[nodiscard]] inline Trend trend_of(const Terms& terms, const Term& term, unsigned which) {
    const Span& a = terms[term.operands[0]].range;
    const Span& b = terms[term.operands[1]].range;
    const Span& c = terms[term.operands[2]].range;
    const auto sign = [](const Span& x) { return x.low >= 0 ? rising : x.high <= 0 ? falling : mixed; };
    for (unsigned i = 0; i < term.arity(); ++i)
        if (terms[term.operands[i]].range.nan || term.image.nan) return mixed;
    switch (term.kind) {
    case Kind::negate: return falling;
    case Kind::abs: return sign(a);
    case Kind::curve: return term.curve->trend(a);
    case Kind::sub: return which == 0 ? rising : falling;
    case Kind::mul: return sign(which == 0 ? b : a);
    case Kind::div: return which == 0 ? sign(b) : b.holds(0.0F) ? mixed : reversed(sign(a));
    case Kind::lt:
    case Kind::le: return which == 0 ? falling : rising;
    case Kind::sine:
    case Kind::eq: return mixed;
    case Kind::choose: return which != 0 || b.low >= c.high ? rising : b.high <= c.low ? falling : mixed;
    case Kind::constant:
    case Kind::variable:
    case Kind::flush:
    case Kind::compensated:
    case Kind::power:
    case Kind::exp:
    case Kind::log:
    case Kind::add:
    case Kind::least:
    case Kind::greatest: break;
    }
    return rising;
}

} // namespace urge::detail::proving::inline URGE_MATHS
