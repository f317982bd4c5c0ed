#include "support/support.hpp"

#include "steadiness.hpp"
#include "support/dice.hpp"

#include <urge/inspect/prove/lines.hpp>
#include <urge/inspect/prove/narrow.hpp>

namespace urge::detail::proving::spans_test {

TEST_CASE("exp, log and compensation never fall, and the sine keeps to its margin") {
    CHECK(steadiness::all_faults(40'009) == 0);
    // Where the range reductions change over.
    for (int doublings = -115; doublings <= 115; ++doublings) {
        const float seam = (static_cast<float>(doublings) + 0.5F) * 0.69314718F;
        CHECK(steadiness::falls({.kind = Kind::exp}, seam - 2e-5F, seam + 2e-5F, 1) == 0);
        const float root = std::ldexp(1.41421356F, doublings);
        CHECK(steadiness::falls({.kind = Kind::log}, root * 0.999999F, root * 1.000001F, 1) == 0);
    }
}

/// One operation on random spans, which reach to infinity and NaN.
class Experiment {
public:
    explicit Experiment(std::uint64_t seed) : dice_(seed), curve_(any_curve()) {
        Term term{.kind = static_cast<Kind>(2 + dice_.below(static_cast<unsigned>(Kind::choose) - 1)),
                  .curve = &curve_};
        term.parameter = term.kind == Kind::power ? dice_.one_of({0.125F, 0.5F, 2.5F, 40.0F}) : 0.75F;
        terms.resize(2, {.image = Span::of(0), .range = Span::of(0)});
        for (Index i = 0; i < term.arity(); ++i) {
            const bool yes_no = term.kind == Kind::negate || (term.kind == Kind::choose && i == 0);
            Span span = Span::of(any_float());
            span = span | Span::of(dice_.chance(0.5F) ? any_float() : span.low + dice_.one_of({0.0F, 1e-6F, 0.01F}));
            span.nan = dice_.chance(0.1F);
            if (term.kind == Kind::flush || term.kind == Kind::compensated)
                span = {clamped_to_unit(span.low), clamped_to_unit(span.high)};
            if (yes_no) span = {0, 1};
            term.operands[i] = count_of(terms);
            terms.push_back({.kind = Kind::variable, .whole = yes_no, .variable = i, .image = span, .range = span});
        }
        if (term.kind == Kind::mul && dice_.chance(0.3F)) term.operands[1] = term.operands[0];
        const auto [a, b, c] = term.operands;
        term.image = term.range = image_of(term, terms[a].range, terms[b].range, terms[c].range);
        terms.push_back(term);
    }

    /// Every term's value at a random point.
    [[nodiscard]] urge::Vector<float> any_values() {
        urge::Vector<float> point;
        for (const Term& term : terms)
            if (term.kind == Kind::variable) point.push_back(inside(term));
        urge::Vector<float> values;
        evaluate(terms, point, values);
        return values;
    }

    Terms terms;

private:
    [[nodiscard]] float any_float() {
        if (dice_.chance(0.6F)) return dice_.between(-1, 2);
        return dice_.one_of({-1.0F, 1.0F}) *
               dice_.one_of({0.0F, 1e-45F, 1e-20F, 0.25F, 1.0F, 90.0F, 1e20F, largest_float, endless});
    }

    [[nodiscard]] float inside(const Term& variable) {
        const Span& span = variable.range;
        if (span.nan && dice_.chance(0.2F)) return std::numeric_limits<float>::quiet_NaN();
        if (variable.whole || dice_.chance(0.3F)) return dice_.one_of({span.low, span.high});
        const double between = span.middle() + span.width() * wide(dice_.between(-0.5F, 0.5F));
        return clamped(dice_.chance(0.3F) ? any_float() : to_single(between), span.low, span.high);
    }

    [[nodiscard]] Curve any_curve() {
        urge::Vector<urge::Key> keys;
        for (float x = -0.5F; keys.size() < 4; x += dice_.one_of({0.0F, 0.3F, 0.7F}))
            keys.push_back({x, dice_.between(-1, 1), dice_.between(-3, 3), dice_.between(-3, 3), dice_.chance(0.2F)});
        const bool straight = dice_.chance(0.4F);
        return {piece_table(keys, straight), straight};
    }

    support::Dice dice_;
    Curve curve_;
};

TEST_CASE("an operation's value lies in its image and on its line, and narrowing keeps every solution") {
    // Among these is 401,145: the least of a huge span and a tiny one.
    for (std::uint64_t seed = 400'000; seed < 404'000; ++seed) {
        Experiment experiment{seed};
        const Term& term = experiment.terms.back();
        const Line line = line_of(experiment.terms, term);
        bool sound = true;
        for (int i = 0; i < 6; ++i) {
            const urge::Vector<float> values = experiment.any_values();
            const float value = values.back();
            sound = sound && term.image.holds(value);
            if (line.slopes[0] != 0 || line.slopes[1] != 0) {
                const double a = line.slopes[0] * wide(values[term.operands[0]]);
                const double b = line.slopes[1] * wide(values[term.operands[1]]);
                const double size = size_of(line.slopes[0]) * experiment.terms[term.operands[0]].range.size() +
                                    size_of(line.slopes[1]) * experiment.terms[term.operands[1]].range.size() +
                                    size_of(line.offset.low) + size_of(line.offset.high);
                const RealRange allowed = line.offset.widened(1e-13 * size); // As Lines allows for its own sums.
                sound = sound && allowed.low <= wide(value) - a - b && wide(value) - a - b <= allowed.high;
            }
            Terms narrowed = experiment.terms;
            std::uint64_t steps = 0;
            const Span need = Span::of(value) | Span::of(experiment.any_values().back());
            sound = sound && narrowed.back().narrow(need) && Narrower{narrowed, steps, i % 2 == 0}.narrow_all();
            for (std::size_t id = 0; id < values.size(); ++id) sound = sound && narrowed[id].range.holds(values[id]);
        }
        if (!sound) FAIL("seed ", seed, ", kind ", static_cast<int>(term.kind));
    }
}

} // namespace urge::detail::proving::spans_test
