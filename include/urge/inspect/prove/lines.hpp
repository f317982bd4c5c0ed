#pragma once

#include "term.hpp"

// Spans forget that two scores share their inputs. So each term is also bounded by a straight line through its
// operands, rounding included; substituting those lines back lets what two terms share cancel out.
namespace urge::detail::proving::inline URGE_MATHS {

/// A term's value, less `slopes` times its operands, lies in `offset`.
struct Line {
    double slopes[2]{};
    RealRange offset{};
};

/// For a function that bends one way only: it strays from its chord at most twice as far as it does in the middle.
template <class Exact>
[[nodiscard]] Line chord_of(const Span& x, double noise, const Exact& exact) {
    const double slope = (exact(x.high) - exact(x.low)) / x.width();
    const double base = exact(x.low) - slope * wide(x.low);
    const float middle = to_single(x.middle());
    const double share = (std::min)(wide(middle) - wide(x.low), wide(x.high) - wide(middle)) / x.width();
    const double bulge = share > 0 ? (exact(middle) - slope * wide(middle) - base) / share : 0;
    return {{slope}, RealRange{base + (std::min)(bulge, 0.0), base + (std::max)(bulge, 0.0)}.widened(8 * noise)};
}

[[nodiscard]] inline Line line_of(const Terms& terms, const Term& term) {
    const Span& a = terms[term.operands[0]].range;
    const Span& b = terms[term.operands[1]].range;
    const Line level{{}, {wide(term.image.low), wide(term.image.high)}};
    if (term.arity() == 0 || !a.is_bounded() || !b.is_bounded() || !term.image.is_bounded()) return level;
    if (term.arity() == 1 && a.is_point()) return level;
    const double size = term.image.size();
    const double rounding = size * 0x1.01p-24 + 0x1p-149;
    const auto about = [](double centre, double margin) { return RealRange{centre, centre}.widened(margin); };
    const auto at = [&](float x) { return wide(value_of(term, x)); };
    switch (term.kind) {
    case Kind::add: return {{1, 1}, about(0, rounding)};
    case Kind::sub: return {{1, -1}, about(0, rounding)};
    case Kind::mul: {
        const double centre = -a.middle() * b.middle();
        const double spread = a.width() * b.width() / 4;
        const RealRange offset{term.operands[0] == term.operands[1] ? centre : centre - spread, centre + spread};
        return {{b.middle(), a.middle()}, offset.widened(rounding)};
    }
    case Kind::div: {
        if (b.holds(0.0F)) return level;
        const double quotient = term.image.middle();
        const double spread = (term.image.width() / 2 + rounding) * b.width() / 2 / size_of(b.middle());
        return {{1 / b.middle(), -quotient / b.middle()}, about(quotient, spread + rounding)};
    }
    case Kind::least:
    case Kind::greatest: {
        const double under = (std::max)(wide(b.high) - wide(a.low), 0.0);
        const double over = (std::max)(wide(a.high) - wide(b.low), 0.0);
        if (under + over == 0) return level;
        const double share = over / (under + over);
        const double rest = under / (under + over); // Not 1 - share, which would lose a tiny slope on a huge span.
        return term.kind == Kind::greatest ? Line{{share, rest}, {0, share * under}}
                                           : Line{{rest, share}, {-share * under, 0}};
    }
    case Kind::negate: return {{-1}, {1, 1}};
    case Kind::flush: return {{1}, {-1.1e-12, 0}};
    case Kind::abs: return chord_of(a, size * 1e-14, at);
    case Kind::compensated: return chord_of(a, 4 * rounding, at);
    case Kind::exp: return a.size() <= 80 ? chord_of(a, size * 1e-6, at) : level;
    case Kind::log: return a.low >= smallest_normal ? chord_of(a, size * 1e-6, at) : level;
    case Kind::power: {
        if (a.low < 0 || size > 1e30) return level;
        const double doublings =
            wide(term.parameter * maximum(magnitude(logarithm(a.low)), magnitude(logarithm(a.high))));
        return chord_of(a, size * 1e-6 * (1 + doublings) + (a.low < smallest_normal ? at(smallest_normal) : 2e-35), at);
    }
    case Kind::sine: {
        if (a.width() > 0.3) return level;
        const double slope = (at(a.high) - at(a.low)) / a.width();
        return {{slope}, about(at(a.low) - slope * wide(a.low), 5 * a.width() * a.width() + 2e-6)};
    }
    case Kind::curve: {
        const double slope = (at(a.high) - at(a.low)) / a.width();
        const RealRange offset = term.curve->offsets(a, slope);
        return offset.high - offset.low < term.image.width() ? Line{{slope}, offset} : level;
    }
    default: return level;
    }
}

/// Bounds a sum of terms through their lines.
class Lines {
public:
    Lines(Terms& terms, std::uint64_t& steps) : terms_(terms), steps_(steps), weights_(terms.size()) {
        lines_.reserve(terms.size());
        for (const Term& term : terms) {
            lines_.push_back(line_of(terms, term));
            steps_ += term.cost();
        }
    }

    /// Bounds on a - b; everything, unless the two are finite.
    [[nodiscard]] RealRange difference(Index a, Index b) {
        constexpr RealRange everything{-wide(endless), wide(endless)};
        shares_.clear();
        if (!terms_[a].image.is_bounded() || !terms_[b].image.is_bounded()) return everything;
        weights_[a] += 1;
        weights_[b] -= 1;
        RealRange sum{0, 0};
        double size = 0;
        for (Index id = (std::max)(a, b) + 1; id-- != 0;) {
            const double weight = std::exchange(weights_[id], 0);
            if (weight == 0) continue;
            ++steps_;
            const Term& term = terms_[id];
            const Line& line = lines_[id];
            // A term that is held to less than its line's own slack is better taken as it is held.
            const bool held = id != a && id != b && term.range.width() <= line.offset.high - line.offset.low;
            const RealRange offset = held ? RealRange{wide(term.range.low), wide(term.range.high)} : line.offset;
            sum.low += weight * (weight > 0 ? offset.low : offset.high);
            sum.high += weight * (weight > 0 ? offset.high : offset.low);
            size += size_of(weight) * (size_of(offset.low) + size_of(offset.high));
            if (term.kind == Kind::variable) shares_.push_back({id, weight, offset});
            for (unsigned i = 0; i < 2 && !held; ++i) {
                weights_[term.operands[i]] += weight * line.slopes[i];
                size += size_of(weight * line.slopes[i]) * terms_[term.operands[i]].range.size();
            }
        }
        if (!is_finite(size)) shares_.clear();
        return sum_ = is_finite(size) ? sum.widened(size * 1e-12 + 1e-300) : everything;
    }

    /// Narrows the variables to where the last difference can lie in `need`. False if it cannot.
    [[nodiscard]] bool require(const RealRange& need) {
        for (const auto& [id, weight, range] : shares_) {
            const double may_fall = (sum_.high - need.low) / size_of(weight);
            const double may_rise = (need.high - sum_.low) / size_of(weight);
            const Span left{next_down(to_single(range.high - (weight > 0 ? may_fall : may_rise))),
                            next_up(to_single(range.low + (weight > 0 ? may_rise : may_fall)))};
            narrowed_ = narrowed_ || !left.holds(terms_[id].range);
            if (!terms_[id].narrow(left)) return false;
        }
        return true;
    }

    [[nodiscard]] bool has_narrowed() const { return narrowed_; }

private:
    struct Share {
        Index variable;
        double weight;
        RealRange range;
    };

    Terms& terms_;
    std::uint64_t& steps_;
    Vector<Line> lines_;
    Vector<double> weights_;
    Vector<Share> shares_;
    RealRange sum_;
    bool narrowed_ = false;
};

} // namespace urge::detail::proving::inline URGE_MATHS
