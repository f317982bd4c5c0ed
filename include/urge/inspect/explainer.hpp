#pragma once

#include "breakdown.hpp"
#include "judgement.hpp"
#include "verdicts.hpp"
#include <urge/decide/brain.hpp>

namespace urge {
namespace detail {

[[nodiscard]] inline String fault_text(Fault::Kind kind, std::string_view name) {
    if (kind == Fault::Kind::bad_dt) return "a dt was negative or not finite, and counted as 0";
    if (kind == Fault::Kind::nan_input) return join("the input ", in_quotes(name), " was NaN, and read as its default");
    return join("the score or rank of ", in_quotes(name), " was not finite");
}

/// What an observer saw of one decision. Names are views into the brain.
struct Testimony {
    struct Sighting {
        std::optional<Scored> scored; ///< Else it is the reading of `input`.
        std::string_view input;
        float value;
        Vector<std::uint64_t> targets;
    };

    Vector<Sighting> sightings;
    Vector<String> notes;
    Vector<Pick> chain;
    Storage mind; ///< A copy of its bytes. The actions' state in it is never touched.
    Micros now = 0;
};

/// Turns a Testimony into an Explanation.
class Inquest {
public:
    Inquest(const SharedBlueprint& brain, const Testimony& testimony, bool with_terms)
        : brain_(*brain), testimony_(testimony), mind_(*brain, testimony.mind.data()), verdicts_(mind_, testimony.now),
          with_terms_(with_terms), result_{.notes = testimony.notes, .brain = brain} {}

    [[nodiscard]] Explanation explanation() && {
        // A choice comes after those inside it, which wait at the next level.
        Vector<Vector<Explanation::Choice>> levels(brain_.levels.size() + 1);
        for (const Testimony::Sighting& seen : testimony_.sightings) {
            if (!seen.scored) {
                if (with_terms_) readings_[{Names::find(brain_.names.inputs, seen.input), seen.targets}] = seen.value;
                continue;
            }
            const Index id = brain_.find(seen.scored->option);
            const Index level = brain_.program.options[id].level;
            levels[level].push_back(choice_of(id, *seen.scored, seen.targets));
            levels[level].back().inner = std::exchange(levels[level + 1], {});
        }
        result_.choices = std::move(levels[0]);
        verdicts_.judge(result_.choices, brain_.program.groups[0], testimony_.chain.data(), true);
        const Event event = event_of({&brain_, testimony_.now}, *mind_, testimony_.chain.data());
        result_.agent = event.agent;
        result_.time = event.time;
        result_.option = event.option;
        result_.target = event.target;
        if (terms_ > most_terms) result_.notes.push_back(join("only the first ", most_terms, " terms are shown"));
        return std::move(result_);
    }

private:
    static constexpr std::size_t most_terms = 250'000;

    [[nodiscard]] Explanation::Choice choice_of(Index id, const Scored& scored, const Vector<std::uint64_t>& targets) {
        const OptionCode& option = brain_.program.options[id];
        Explanation::Choice choice{.option = option.path,
                                   .targets = targets,
                                   .score = scored.score,
                                   .rank = scored.rank,
                                   .weight = option.weight,
                                   .inertia = scored.running ? option.source->inertia : 0,
                                   .eligible = scored.eligibility == Eligibility::eligible,
                                   .running = scored.running,
                                   .committed = scored.committed,
                                   .forced = scored.forced};
        String cause = option.weight == 0 ? "its weight is 0" : "";
        if (with_terms_ && terms_ <= most_terms && scored.score) {
            const Index outer =
                option.has_targets ? brain_.program.circuit.scopes()[option.scope].parent : option.scope;
            choice.rank_terms = terms_of(breakdown_of(option.source->rank, outer), targets);
            if (!option.derived) {
                const Breakdown& breakdown = breakdown_of(*option.source->score, option.scope);
                choice.terms = terms_of(breakdown, targets);
                if (!choice.terms.empty() && choice.terms[0].value == 0.0F) {
                    Breakdown::Blame blame = breakdown.blame(choice.terms);
                    choice.culprit = std::move(blame.culprit);
                    cause = std::move(blame.cause);
                }
            }
        }
        if (!choice.eligible) verdicts_.rule_out(choice, scored.eligibility, cause);
        return choice;
    }

    [[nodiscard]] const Breakdown& breakdown_of(const Expression& expression, Index scope) {
        return breakdowns_.try_emplace(&expression, brain_, expression, scope).first->second;
    }

    [[nodiscard]] Vector<Explanation::Term> terms_of(const Breakdown& breakdown, const Vector<std::uint64_t>& targets) {
        terms_ += breakdown.size();
        return breakdown.terms([&](const Node& node, Index depth) -> std::optional<float> {
            if (node.op != Op::read) return history_rule(mind_, node.op, node.subject, testimony_.now);
            const auto found =
                readings_.find(std::pair{node.subject, Vector<std::uint64_t>(targets.data(), targets.data() + depth)});
            return found == readings_.end() ? std::nullopt : std::optional{found->second};
        });
    }

    const Blueprint& brain_;
    const Testimony& testimony_;
    MindView mind_;
    Verdicts verdicts_;
    bool with_terms_;
    Explanation result_;
    Map<std::pair<Index, Vector<std::uint64_t>>, float> readings_;
    Map<const Expression*, Breakdown> breakdowns_;
    std::size_t terms_ = 0;
};

} // namespace detail

/// Remembers the latest decision that it saw an agent of its brain make. It allocates, and makes each decision weigh
/// every choice, so it is for tests and debuggers.
class Explainer final : public Observer {
public:
    template <class Agent, class... World>
    explicit Explainer(const Brain<Agent, World...>& brain)
        : Observer(Detail::scores), blueprint_(detail::Access::blueprint(brain)) {}

    /// Without `terms`, scores are not broken down, which is much quicker.
    [[nodiscard]] Explanation last(bool terms = true) const {
        if (last_.chain.empty()) return {.problem = "no decision has been made yet"};
        return detail::Inquest{blueprint_, last_, terms}.explanation();
    }

    void on_input(const Reading& reading) override {
        next_.sightings.push_back({{}, reading.input, reading.value, {reading.targets.begin(), reading.targets.end()}});
        using namespace detail;
        if (is_nan(reading.given) || reading.value == reading.given || reading.value == whole_part(reading.given))
            return;
        // Once for each input, however many targets it has.
        const String opening = join("the input ", in_quotes(reading.input), " was ");
        for (const String& note : next_.notes)
            if (note.starts_with(opening)) return;
        next_.notes.push_back(
            join(opening, rounded(reading.given), ", outside its range, and read as ", rounded(reading.value)));
    }
    void on_score(const Scored& choice) override {
        next_.sightings.push_back({choice, {}, 0, {choice.targets.begin(), choice.targets.end()}});
    }
    void on_fault(const Fault& fault) override {
        if (fault.kind != Fault::Kind::bad_dt) next_.notes.push_back(detail::fault_text(fault.kind, fault.name));
    }

    void on_moment(const detail::Moment& moment) override {
        detail::Testimony seen = std::exchange(next_, {});
        if (moment.setting.brain != blueprint_.get()) return;
        for (const detail::Pick* pick = moment.chain; pick->option != detail::no_index; ++pick) {
            detail::Pick& copy = seen.chain.emplace_back();
            copy.option = pick->option;
            if (blueprint_->program.options[pick->option].has_targets) copy.target = pick->target;
        }
        seen.chain.emplace_back().option = detail::no_index;
        seen.mind = detail::Storage{blueprint_->mind_size};
        std::memcpy(seen.mind.data(), moment.mind.bytes(), blueprint_->mind_size);
        seen.now = moment.setting.now;
        last_ = std::move(seen);
    }

private:
    friend detail::Access;

    void on_fresh_decision() override { next_ = {}; }

    detail::SharedBlueprint blueprint_;
    detail::Testimony next_;
    detail::Testimony last_;
};

} // namespace urge
