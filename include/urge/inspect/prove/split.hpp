#pragma once

#include "term.hpp"

namespace urge::detail::proving::inline URGE_MATHS {

/// Two cases: a term is at most `at`, or it is above `at` or NaN.
struct Split {
    Index term = no_index;
    float at = 0;
};

/// The middle of a span: by value for everyday numbers, and by magnitude toward 0 and the far ends.
[[nodiscard]] inline float middle_of(const Span& span) {
    if (span.low == span.high) return span.low;
    const bool extreme = span.size() > 1e6 || span.size() < 1e-3;
    if (extreme && span.holds(0.0F)) return span.low < 0 ? next_down(0) : 0;
    const float middle = extreme ? halfway_in_order(span.low, span.high) : to_single(span.middle());
    return minimum(middle, next_down(span.high));
}

/// Picks the split that is most likely to settle one constraint, by tracing its uncertainty back to where it arises.
class Splitter {
public:
    explicit Splitter(const Terms& terms) : terms_(terms), notes_(terms.size()) {
        for (const Term& term : terms)
            for (unsigned i = 0; i < term.arity(); ++i) ++notes_[term.operands[i]].uses;
    }

    [[nodiscard]] Split split_for(Index constraint) {
        Split best;
        double best_worth = -1;
        notes_[constraint].blame = 1;
        notes_[constraint].reached = true;
        for (Index id = constraint + 1; id-- != 0;) {
            const Term& term = terms_[id];
            const Note& note = notes_[id];
            if (!note.reached) continue;
            pass_on(term, note);
            const bool divisible = term.range.low < term.range.high || (term.range.nan && term.range.has_numbers());
            if (id == constraint || !divisible) continue;
            const bool is_variable = term.kind == Kind::variable;
            const double appeal = term.is_yes_no()  ? 3
                                  : note.has_corner ? 1.5
                                  : is_variable     ? (note.shared || note.uses > 1 ? 1 : 0.5)
                                                    : (note.uses > 1 ? 1.1 : 0);
            if (appeal == 0 || appeal * note.blame <= best_worth) continue;
            best_worth = appeal * note.blame;
            best = {id, note.has_corner ? note.corner : middle_of(term.range)};
        }
        return best;
    }

private:
    struct Note {
        double blame = 0;
        unsigned uses = 0;
        bool reached = false;
        bool shared = false; ///< It is part of a term with several uses.
        bool has_corner = false;
        float corner = 0;
    };

    /// Something that uses `id` changes its ways just above `at`.
    void mark_corner(Index id, float at) {
        const Span& range = terms_[id].range;
        Note& note = notes_[id];
        if (!(at >= range.low && at < range.high)) return;
        if (note.has_corner && size_of(wide(note.corner) - range.middle()) <= size_of(wide(at) - range.middle()))
            return;
        note.has_corner = true;
        note.corner = at;
    }

    void pass_on(const Term& term, const Note& note) {
        const auto [p, q, r] = term.operands;
        const Span& a = terms_[p].range;
        const Span& b = terms_[q].range;
        double shares[3]{a.width(), b.width(), terms_[r].range.width()};
        if (term.kind == Kind::mul || term.kind == Kind::div) {
            shares[0] *= b.size();
            shares[1] *= a.size();
        }
        if (term.kind == Kind::choose) shares[0] = term.image.width();
        if (term.kind == Kind::curve)
            term.curve->for_each_breakpoint([&](float x) { mark_corner(term.operands[0], next_down(x)); });
        if (term.kind == Kind::abs) mark_corner(p, next_down(0));
        if (term.kind == Kind::div) mark_corner(q, b.low < 0 ? next_down(0) : 0);
        if ((term.kind == Kind::least || term.kind == Kind::greatest) && b.is_point()) mark_corner(p, b.low);

        const double total = shares[0] + shares[1] + shares[2];
        for (unsigned i = 0; i < term.arity(); ++i) {
            Note& operand = notes_[term.operands[i]];
            operand.reached = true;
            operand.shared = operand.shared || note.shared || note.uses > 1;
            operand.blame += total > 0 ? note.blame * shares[i] / total : note.blame;
        }
    }

    const Terms& terms_;
    Vector<Note> notes_;
};

} // namespace urge::detail::proving::inline URGE_MATHS
