#pragma once

#include "term.hpp"

#include <span>

namespace urge::detail::proving::inline URGE_MATHS {

/// One term is known to be at most another, or strictly below it.
struct Fact {
    Index lower;
    Index upper;
    bool strictly;
};

/// Compares terms by how they are built. This settles what no span can: that x * y never exceeds x while y is at most
/// 1, however close the two come. It gives up after a few steps, so false only means "not shown".
class Order {
public:
    explicit Order(const Terms& terms, std::span<const Fact> facts = {}) : terms_(terms.data()), facts_(facts) {}

    [[nodiscard]] bool at_most(Index a, Index b) { return start(a, b, false); }
    [[nodiscard]] bool below(Index a, Index b) { return start(a, b, true); }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

private:
    [[nodiscard]] bool start(Index a, Index b, bool strictly) {
        last_step_ = steps_ + 64;
        used_ = 0;
        return shows(a, b, strictly);
    }

    [[nodiscard]] const Span& range(Index term) const { return terms_[term].range; }

    [[nodiscard]] bool shows(Index a, Index b, bool strictly) {
        const Span& x = range(a);
        const Span& y = range(b);
        if (x.nan || y.nan) return false;
        if (a == b) return !strictly;
        if (strictly ? x.high < y.low : x.high <= y.low) return true;
        if (x.low >= y.high || steps_ >= last_step_) return false;
        if (terms_[a].kind == Kind::constant || terms_[b].kind == Kind::constant) return false;
        ++steps_;
        return by_facts(a, b, strictly) || (!strictly && alike(terms_[a], terms_[b])) ||
               by_operands(a, false, strictly, [&](Index p, bool still) { return shows(p, b, still); }) ||
               by_operands(b, true, strictly, [&](Index p, bool still) { return shows(a, p, still); });
    }

    [[nodiscard]] bool by_facts(Index a, Index b, bool strictly) {
        for (std::size_t i = 0; i < facts_.size() && i < 64; ++i) {
            const Fact& fact = facts_[i];
            const std::uint64_t bit = std::uint64_t{1} << i;
            if ((used_ & bit) != 0 || (fact.lower != a && fact.upper != b)) continue;
            const bool still = strictly && !fact.strictly;
            used_ |= bit;
            const bool shown = fact.lower == a ? shows(fact.upper, b, still) : shows(a, fact.lower, still);
            used_ &= ~bit;
            if (shown) return true;
        }
        return false;
    }

    /// The same operation on operands that are in order.
    [[nodiscard]] bool alike(const Term& a, const Term& b) {
        if (a.kind != b.kind || a.parameter != b.parameter || a.curve != b.curve) return false;
        const auto [p, q, r] = a.operands;
        const auto [u, v, w] = b.operands;
        const auto le = [&](Index low, Index high) { return shows(low, high, false); };
        const auto positive = [&](Index term) { return range(term).low >= 0; };
        switch (a.kind) {
        case Kind::mul:
            if (!positive(p) || !positive(q)) {
                const auto scaled = [&](Index factor, Index same, Index from, Index to) {
                    return factor == same &&
                           (positive(factor) ? le(from, to) : range(factor).high <= 0 && le(to, from));
                };
                return scaled(p, u, q, v) || scaled(p, v, q, u) || scaled(q, u, p, v) || scaled(q, v, p, u);
            }
            [[fallthrough]];
        case Kind::add:
        case Kind::least:
        case Kind::greatest: return (le(p, u) && le(q, v)) || (le(p, v) && le(q, u));
        case Kind::sub: return le(p, u) && le(v, q);
        case Kind::div:
            if (range(v).low > 0) return (q == v || (positive(u) && le(v, q))) && le(p, u);
            return range(v).high < 0 && (q == v || (range(u).high <= 0 && le(q, v))) && le(u, p);
        case Kind::lt: return le(u, p) && le(q, v);
        case Kind::negate: return le(u, p);
        case Kind::choose: return p == u && le(q, v) && le(r, w);
        case Kind::curve: {
            const Trend trend = a.curve->trend(range(p) | range(u));
            return (trend == rising && le(p, u)) || (trend == falling && le(u, p));
        }
        case Kind::flush:
        case Kind::compensated:
        case Kind::power:
        case Kind::exp:
        case Kind::log: return le(p, u);
        default: return false;
        }
    }

    /// Looks for an operand that bounds `id`: from below if `up`, else from above. `next(operand, strictly)` goes on.
    template <class Next>
    [[nodiscard]] bool by_operands(Index id, bool up, bool strictly, const Next& next) {
        const Term& term = terms_[id];
        const auto [p, q, r] = term.operands;
        if (term.arity() == 2 && (range(p).nan || range(q).nan)) return false;
        // Each step may also be enough to rule out a tie.
        const auto moved = [&](Index from, double least, double most) {
            const double step = up ? least : -most;
            return step >= 0 &&
                   next(from, strictly && !(range(from).is_bounded() && step > range(from).size() * 0x1p-23));
        };
        const auto scaled = [&](Index from, double least, double most) {
            const Span& x = range(from);
            if (x.low < 0 && x.high > 0) return false;
            const bool grows = up == (x.low >= 0);
            const double change = grows ? least - 1 : 1 - most;
            const double smallest = wide(x.low >= 0 ? x.low : -x.high);
            const bool apart = x.is_bounded() && change >= 0x1p-22 && smallest * change >= 0x1p-149;
            return change >= 0 && next(from, strictly && !apart);
        };
        const auto low = [&](Index operand) { return wide(range(operand).low); };
        const auto high = [&](Index operand) { return wide(range(operand).high); };
        switch (term.kind) {
        case Kind::least:
        case Kind::greatest:
            return up == (term.kind == Kind::greatest) ? next(p, strictly) || next(q, strictly)
                                                       : next(p, strictly) && next(q, strictly);
        case Kind::choose: return next(q, strictly) && next(r, strictly);
        case Kind::add: return moved(p, low(q), high(q)) || moved(q, low(p), high(p));
        case Kind::sub: return moved(p, -high(q), -low(q));
        case Kind::mul: return scaled(p, low(q), high(q)) || scaled(q, low(p), high(p));
        case Kind::div: return low(q) > 0 && scaled(p, 1 / high(q), 1 / low(q));
        case Kind::abs:
        case Kind::compensated: return up && next(p, strictly);
        case Kind::flush: return !up && next(p, strictly);
        default: return false;
        }
    }

    const Term* terms_;
    std::span<const Fact> facts_;
    std::uint64_t used_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t last_step_ = 0;
};

} // namespace urge::detail::proving::inline URGE_MATHS
