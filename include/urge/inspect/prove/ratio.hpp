#pragma once

#include "order.hpp"

namespace urge::detail::proving::inline URGE_MATHS {

/// Below this, a product may have lost its precision on the way.
inline constexpr float smallest_solid = 1e-24F;

/// Bounds one positive term by a multiple of another, by cancelling the factors and summands that they share, in
/// whatever order they stand. This settles two scores that are made of the same considerations.
class Ratio {
public:
    Ratio(const Terms& terms, Order& order) : terms_(terms), order_(order) {}

    [[nodiscard]] bool below(Index a, Index b) {
        const bool worthwhile = is_product(terms_[a]) || is_product(terms_[b]);
        return worthwhile && bound(a, b, wide(terms_[a].range.low), 3) < 1;
    }

    [[nodiscard]] std::uint64_t steps() const { return steps_; }

private:
    static constexpr double no_bound = 1e300;
    static constexpr double largest_bound = 1e3;

    /// The operands of a tree of products, or of sums; none is negative.
    struct Parts {
        static constexpr unsigned most = 32;
        Index terms[most];
        unsigned count = 0;
        double divisor = 1;
        double growth = 1; ///< No part of the product is this many times smaller than the whole, or larger than this.
        unsigned roundings = 0;

        void drop(unsigned i) { terms[i] = terms[--count]; }
    };

    [[nodiscard]] bool is_product(const Term& term) const {
        const Span& divisor = terms_[term.operands[1]].range;
        return term.kind == Kind::mul || (term.kind == Kind::div && divisor.is_point() && divisor.low >= 1);
    }

    [[nodiscard]] bool gather(Index id, bool sums, Parts& parts) {
        ++steps_;
        const Term& term = terms_[id];
        const auto positive = [&](Index i) { return terms_[i].range.is_bounded() && terms_[i].range.low >= 0; };
        if (!positive(id) || parts.count == Parts::most || parts.roundings == Parts::most) return false;
        const auto [a, b, unused] = term.operands;
        if (!(sums ? term.kind == Kind::add : is_product(term)) || !positive(a) || !positive(b)) {
            parts.terms[parts.count++] = id;
            parts.growth *= (std::max)(wide(term.range.high), 1.0);
            return true;
        }
        ++parts.roundings;
        if (term.kind == Kind::div) parts.divisor *= wide(terms_[b].range.low);
        return gather(a, sums, parts) && (term.kind == Kind::div || gather(b, sums, parts));
    }

    static void cancel(Parts& top, Parts& bottom) {
        for (unsigned i = top.count; i-- != 0;) {
            const Index* same = std::find(bottom.terms, bottom.terms + bottom.count, top.terms[i]);
            if (same == bottom.terms + bottom.count) continue;
            bottom.drop(static_cast<unsigned>(same - bottom.terms));
            top.drop(i);
        }
    }

    [[nodiscard]] static double slack(const Parts& top, const Parts& bottom) {
        return 1 + (top.roundings + bottom.roundings) * 0x1.01p-24;
    }

    /// An r for which a <= r * b, wherever a is at least `floor`.
    [[nodiscard]] double bound(Index a, Index b, double floor, int depth) {
        if (a == b) return 1;
        if (!(floor >= wide(smallest_solid) * 1e-4) || depth == 0) return no_bound;
        const Term& x = terms_[a];
        const Term& y = terms_[b];
        double found = no_bound;
        if (is_product(x) || is_product(y)) {
            found = of_products(a, b, floor, depth);
        } else if (x.kind == Kind::add && y.kind == Kind::add) {
            Parts top;
            Parts bottom;
            if (!gather(a, true, top) || !gather(b, true, bottom)) return no_bound;
            cancel(top, bottom);
            if (top.count == 0) found = slack(top, bottom);
        } else if (x.kind == Kind::flush) {
            found = bound(x.operands[0], b, floor, depth);
        } else if (y.kind == Kind::flush) {
            found = bound(a, y.operands[0], floor, depth);
            if (floor < 1.1e-12 * found) found = no_bound;
        } else if (x.kind == Kind::power && y.kind == Kind::power && x.parameter == y.parameter && x.parameter <= 1) {
            const float lowest = power(to_single(floor * 0.999), 1 / x.parameter);
            found = bound(x.operands[0], y.operands[0], wide(lowest) * 0.999, depth);
            if (found < no_bound) found = wide(power(to_single((std::max)(found, 1e-3)), x.parameter)) * 1.0002;
        }
        return found <= largest_bound ? found : no_bound;
    }

    [[nodiscard]] double of_products(Index a, Index b, double floor, int depth) {
        Parts top;
        Parts bottom;
        if (!gather(a, false, top) || !gather(b, false, bottom)) return no_bound;
        if (top.growth > 1e4 || bottom.growth > 1e4) return no_bound;
        cancel(top, bottom);
        double ratio = slack(top, bottom) * bottom.divisor / top.divisor;
        while (bottom.count != 0) {
            const Index under = bottom.terms[--bottom.count];
            const double least = wide(terms_[under].range.low);
            bool paired = false;
            for (unsigned i = 0; i < top.count && !paired && terms_[under].arity() != 0; ++i) {
                const Index over = top.terms[i];
                if (terms_[over].arity() == 0) continue;
                double pair = bound(over, under, floor / top.growth * 0.999, depth - 1);
                if (pair > 1 && order_.at_most(over, under)) pair = 1;
                paired = pair < no_bound && pair * least < wide(terms_[over].range.high);
                if (paired) ratio *= pair;
                if (paired) top.drop(i);
            }
            if (!paired && least == 0) return no_bound;
            if (!paired) ratio /= least;
        }
        for (unsigned i = 0; i < top.count; ++i) ratio *= wide(terms_[top.terms[i]].range.high);
        return ratio;
    }

    const Terms& terms_;
    Order& order_;
    std::uint64_t steps_ = 0;
};

} // namespace urge::detail::proving::inline URGE_MATHS
