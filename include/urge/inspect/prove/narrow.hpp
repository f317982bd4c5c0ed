#pragma once

#include "image.hpp"

#include <optional>

namespace urge::detail::proving::inline URGE_MATHS {

/// Works back from what each term needs to what its operands can be. Every value that it cuts off is shown to fail.
class Narrower {
public:
    /// `exactly` finds each edge to the last bit wherever one operand alone decides it.
    Narrower(Terms& terms, std::uint64_t& steps, bool exactly) : terms_(terms), steps_(steps), exactly_(exactly) {}

    /// False if there is no solution.
    [[nodiscard]] bool narrow_all() {
        for (std::size_t id = terms_.size(); id-- != 0;)
            if (terms_[id].is_constraint() && !narrow_operands(terms_[id])) return false;
        return true;
    }

private:
    [[nodiscard]] bool narrow_operands(const Term& term) {
        ++steps_;
        Term& a = terms_[term.operands[0]];
        Term& b = terms_[term.operands[1]];
        const Span& need = term.range;
        if (term.is_comparison()) return narrow_compared(term.kind, need.is(1), a, b);
        if (term.kind == Kind::negate) return a.narrow({1 - need.high, 1 - need.low});
        if (term.kind == Kind::choose) {
            Term& c = terms_[term.operands[2]];
            if ((b.range & need).empty() && !a.narrow(Span::of(0))) return false;
            if ((c.range & need).empty() && !a.narrow(Span::of(1))) return false;
            return !a.range.is_point() || (a.range.is(1) ? b : c).narrow(need);
        }
        if ((term.kind == Kind::least || term.kind == Kind::greatest) && !a.range.nan && !b.range.nan) {
            const Span side = term.kind == Kind::least ? Span{need.low, endless} : Span{-endless, need.high};
            return a.narrow(side) && b.narrow(side) && (!(a.range & need).empty() || b.narrow(need)) &&
                   (!(b.range & need).empty() || a.narrow(need));
        }
        return shave(term, a) && (term.arity() == 1 || shave(term, b));
    }

    [[nodiscard]] static bool narrow_compared(Kind kind, bool holds, Term& a, Term& b) {
        if (kind == Kind::eq && holds) return a.narrow(b.range.numbers()) && b.narrow(a.range);
        if (kind == Kind::eq) {
            const auto avoid = [](Term& term, const Span& other) {
                const Span rest = term.range.below(other.low) | term.range.above(other.low);
                return !other.is_point() || term.narrow({rest.low, rest.high, true});
            };
            return avoid(a, b.range) && avoid(b, a.range);
        }
        // A comparison also fails when either side is NaN.
        Term& lower = holds ? a : b;
        Term& upper = holds ? b : a;
        const bool strictly = holds == (kind == Kind::lt);
        const Span under = strictly ? lower.range.below(upper.range.high) : Span{-endless, upper.range.high};
        const Span over = strictly ? upper.range.above(lower.range.low) : Span{lower.range.low, endless};
        return ((!holds && upper.range.nan) || lower.narrow({under.low, under.high, !holds})) &&
               ((!holds && lower.range.nan) || upper.narrow({over.low, over.high, !holds}));
    }

    [[nodiscard]] bool fails(const Term& term, const Term& operand, const Span& part) {
        steps_ += term.cost();
        const auto span = [&](unsigned i) -> const Span& {
            const Term& other = terms_[term.operands[i]];
            return &other == &operand ? part : other.range;
        };
        return (image_of(term, span(0), span(1), span(2)) & term.range).empty();
    }

    [[nodiscard]] bool shave(const Term& term, Term& operand) {
        if (operand.kind == Kind::constant) return true;
        if (operand.range.nan && fails(term, operand, {.nan = true}) && !operand.narrow(operand.range.numbers()))
            return false;
        // Exact edges matter where the need only just leaves a plateau, such as a score that must be above 0.
        const bool alone = term.arity() == 1 || terms_[term.operands[0]].kind == Kind::constant ||
                           terms_[term.operands[1]].kind == Kind::constant;
        const bool exact = (exactly_ && alone) || operand.whole || term.range.is_point() ||
                           term.range.low == next_up(term.image.low) || term.range.high == next_down(term.image.high) ||
                           operand.range.size() > 1e12;
        for (const bool from_low : {true, false}) {
            const Span all = operand.range;
            if (!all.has_numbers()) break;
            const float end = from_low ? all.low : all.high;
            const auto fails_to = [&](float x) { return fails(term, operand, from_low ? Span{end, x} : Span{x, end}); };
            const float other = from_low ? all.high : all.low;
            const std::optional<float> cut =
                exact ? last_failure(end, other, fails_to) : rough_failure(end, other, fails_to);
            if (!cut) continue;
            const Span rest = from_low ? all.above(*cut) : all.below(*cut);
            if (!operand.narrow({rest.low, rest.high, true})) return false;
        }
        return true;
    }

    template <class FailsTo>
    [[nodiscard]] static std::optional<float> last_failure(float end, float other, const FailsTo& fails_to) {
        if (!fails_to(end)) return std::nullopt;
        const std::int64_t step = other >= end ? 1 : -1;
        std::int64_t failing = place_of(end);
        std::int64_t open = place_of(other) + step;
        for (std::int64_t at = failing + step; at != failing && at != open; at = failing + (open - failing) / 2)
            (fails_to(float_at(at)) ? failing : open) = at;
        return float_at(failing);
    }

    /// Cuts off an eighth or more, to within a few percent.
    template <class FailsTo>
    [[nodiscard]] static std::optional<float> rough_failure(float end, float other, const FailsTo& fails_to) {
        const auto at = [&](float share) { return to_single(wide(end) + (wide(other) - wide(end)) * wide(share)); };
        float failing = 0.125F;
        if (!fails_to(at(failing))) return std::nullopt;
        for (const float step : {0.4375F, 0.21875F, 0.109375F, 0.0546875F, 0.02734375F})
            if (fails_to(at(failing + step))) failing += step;
        return at(failing);
    }

    Terms& terms_;
    std::uint64_t& steps_;
    bool exactly_;
};

} // namespace urge::detail::proving::inline URGE_MATHS
