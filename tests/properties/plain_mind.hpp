#pragma once

#include "plain_rules.hpp"
#include "support/puppet.hpp"

#include <urge/decide/state/mind_view.hpp>
#include <urge/program/lower.hpp>

#include <set>

namespace plain {

/// "One decision" and "One tick" of docs/format.md, read plainly: it scores everything and skips nothing.
/// From the engine it takes only the bits of a curve, which `rules_test` checks, and the random numbers.
class Mind {
public:
    using Option = urge::Graph::Option;
    using Micros = std::int64_t;

    Mind(const urge::Graph& graph, std::uint64_t seed, support::EventLog& log)
        : graph_(graph), seed_(seed), log_(log) {}

    /// The costly inputs that the last decision was allowed to read.
    std::set<std::pair<std::string, std::uint32_t>> readable;

    void tick(const support::Puppet& puppet, Micros dt) {
        puppet_ = &puppet;
        readable.clear();
        now_ += dt;
        bool deciding = std::exchange(soon_, false);
        if (now_ >= next_) {
            deciding = true;
            if (next_ < 0) next_ = draws_[0].time = now_;
            while (next_ <= now_ && graph_.interval > 0) next_ += micros(graph_.interval);
        }
        if (deciding) adopt(decide(graph_.options, graph_.select, "", {}, 0, true).chain);
        for (std::size_t level = 0; level < running_.size(); ++level)
            if (const urge::Status outcome = execute(running_[level], deciding); outcome != urge::Status::running)
                return finish(level, outcome);
    }

private:
    using Targets = std::vector<std::pair<std::string, support::Puppet::Thing>>;

    struct Choice {
        const Option* option = nullptr;
        std::string path{};
        Targets targets{};
        Micros began = 0;
        std::vector<std::size_t> steps{}; ///< By entry of its actions.

        [[nodiscard]] std::uint64_t key() const {
            std::uint64_t all = 0;
            for (const auto& target : targets) all = urge::detail::mix(all, target.second.id);
            return all;
        }
        [[nodiscard]] bool is(const Choice& other) const { return path == other.path && key() == other.key(); }
        [[nodiscard]] std::string name() const {
            return path + (option->for_each.empty() ? "" : ":" + std::to_string(targets.back().second.id));
        }
    };

    struct Candidate {
        std::vector<Choice> chain{};
        float rank = 0;
        float score = 0;
        bool eligible = false;
        bool committed = false;
    };

    struct Bar {
        Choice choice;
        Micros until;
    };

    static Micros micros(double seconds) { return std::llround(seconds * 1e6); }

    [[nodiscard]] const Choice* running(const std::string& path) const {
        for (const Choice& choice : running_)
            if (choice.path == path) return &choice;
        return nullptr;
    }

    float named(const std::string& name, const Targets& targets) {
        for (const auto& consideration : graph_.considerations)
            if (consideration.name == name) return value(consideration.value, targets);
        const auto& input = *std::find_if(graph_.inputs.begin(), graph_.inputs.end(),
                                          [&](const auto& one) { return one.name == name; });
        const auto index = static_cast<std::size_t>(name[1] - '0');
        const auto target =
            std::find_if(targets.begin(), targets.end(), [&](const auto& one) { return one.first == input.of; });
        if (may_read_) readable.emplace(name, input.of.empty() ? 0 : target->second.id);
        return admit(input, input.of.empty() ? puppet_->values[index] : target->second.values[index]);
    }

    float value(const urge::Expression& expression, const Targets& targets) {
        using urge::Rule;
        const Rule rule = expression.rule;
        const auto seconds_since = [&](Micros time) {
            return static_cast<float>(static_cast<double>(now_ - time) / 1e6);
        };
        const Choice* choice = running(expression.name);
        if (rule == Rule::name) return named(expression.name, targets);
        if (rule == Rule::running) return choice != nullptr ? 1 : 0;
        if (rule == Rule::running_for) return choice != nullptr ? seconds_since(choice->began) : 0;
        if (rule == Rule::since)
            return choice != nullptr                  ? 0
                   : ended_.contains(expression.name) ? seconds_since(ended_[expression.name])
                                                      : 1e9F;
        std::vector<float> x;
        const bool allowed = may_read_;
        for (const urge::Expression& operand : expression.operands) {
            if (rule == Rule::if_ && !x.empty()) may_read_ = allowed && (x[0] >= 1) == (x.size() == 1);
            x.push_back(value(operand, targets));
            if ((rule == Rule::mul && x.back() == 0) ||
                ((rule == Rule::compensate || rule == Rule::geomean) && x.back() <= 0) ||
                (rule == Rule::and_ && x.back() < 1) || (rule == Rule::or_ && x.back() >= 1))
                may_read_ = false;
        }
        may_read_ = allowed;
        if (is_exact(rule)) return static_cast<float>(value_of(expression, x));
        return engine_bits(expression, x);
    }

    static float engine_bits(const urge::Expression& expression, const std::vector<float>& x) {
        urge::detail::Circuit circuit;
        std::vector<urge::detail::Index> operands;
        operands.reserve(x.size());
        for (const float operand : x) operands.push_back(circuit.constant(operand));
        return circuit[urge::detail::Lowering{{}, {}, circuit}.combine(expression, operands)].parameters[0];
    }

    bool is_cooling(const Option& option, const std::string& path) {
        const bool recent = ended_.contains(path) && now_ < ended_[path] + micros(option.cooldown);
        return option.cooldown > 0 && (running(path) != nullptr || recent);
    }

    [[nodiscard]] bool is_barred(const Choice& choice) const {
        return std::any_of(bars_.begin(), bars_.end(),
                           [&](const Bar& bar) { return bar.choice.is(choice) && now_ < bar.until; });
    }

    [[nodiscard]] std::vector<Choice> choices_of(const Option& option, const std::string& prefix,
                                                 const Targets& around) const {
        if (option.for_each.empty()) return {{&option, prefix + option.name, around}};
        std::vector<Choice> choices;
        for (const auto& thing : option.for_each == "a" ? puppet_->a : puppet_->b) {
            choices.push_back({&option, prefix + option.name, around});
            choices.back().targets.emplace_back(option.for_each, thing);
        }
        return choices;
    }

    /// Whether an enabled choice at any depth inside `outer` is cooling down or barred.
    bool waits_inside(const Choice& outer) {
        for (const Option& option : outer.option->options)
            for (const Choice& choice :
                 option.enabled ? choices_of(option, outer.path + '/', outer.targets) : std::vector<Choice>{}) {
                const bool is_running = running(choice.path) != nullptr && running(choice.path)->is(choice);
                if ((!is_running && is_cooling(option, choice.path)) || is_barred(choice) || waits_inside(choice))
                    return true;
            }
        return false;
    }

    Candidate weigh(const Choice& choice, const Targets& around, std::size_t level, bool in_play) {
        const Option& option = *choice.option;
        const bool is_running = in_play && level < running_.size() && running_[level].is(choice);
        const bool cooling = !is_running && is_cooling(option, choice.path);
        if (!option.enabled || cooling) return {};
        Candidate inner;
        if (!option.options.empty())
            inner = decide(option.options, option.select, choice.path + '/', choice.targets, level + 1, is_running);
        Candidate made{.chain = inner.chain, .rank = value(option.rank, around)};
        made.chain.insert(made.chain.begin(), choice);
        made.score = (option.score ? value(*option.score, choice.targets) : inner.score) * option.weight *
                     (is_running ? 1 + option.inertia : 1);
        made.eligible = !is_barred(choice) && std::isfinite(made.score) && made.score > option.threshold &&
                        (option.options.empty() || inner.eligible);
        const bool reports = std::any_of(option.actions.begin(), option.actions.end(),
                                         [](const auto& entry) { return entry.name != "hold"; });
        const bool until_done =
            option.until_done && (option.options.empty() || reports || inner.eligible || waits_inside(choice));
        made.committed =
            is_running && (inner.committed || until_done || now_ < running_[level].began + micros(option.commit));
        return made;
    }

    /// The pick, with the top score and whether anything was eligible or committed.
    Candidate decide(const std::vector<Option>& options, const urge::Select& select, const std::string& prefix,
                     const Targets& around, std::size_t level, bool in_play) {
        std::vector<Candidate> eligible; // Best first.
        Candidate held;
        for (const Option& option : options) {
            std::vector<Choice> choices = choices_of(option, prefix, around);
            for (auto at = choices.begin(); at != choices.end(); ++at)
                if (in_play && level < running_.size() && running_[level].is(*at))
                    std::rotate(choices.begin(), at, at + 1);
            // A rank needs no target, so it may be read before the set turns out to be empty.
            const std::string path = prefix + option.name;
            if (choices.empty() && option.enabled && (running(path) != nullptr || !is_cooling(option, path)))
                value(option.rank, around);
            for (const Choice& choice : choices) {
                const Candidate candidate = weigh(choice, around, level, in_play);
                if (candidate.committed) held = candidate;
                const auto is_behind = [&](const Candidate& other) {
                    return std::pair{other.rank, other.score} < std::pair{candidate.rank, candidate.score};
                };
                if (candidate.eligible)
                    eligible.insert(std::find_if(eligible.begin(), eligible.end(), is_behind), candidate);
            }
        }
        Candidate result = eligible.empty() ? Candidate{} : eligible.front();
        if (!eligible.empty() && select.by != urge::By::highest) result.chain = draw(eligible, select, level, in_play);
        if (held.committed && (eligible.empty() || result.rank <= held.rank)) result.chain = held.chain;
        result.committed = held.committed;
        return result;
    }

    [[nodiscard]] bool reroll_due(const urge::Select& select, std::size_t level) const {
        return decided_ && select.reroll && now_ >= draws_[level].time + micros(*select.reroll);
    }

    std::vector<Choice> draw(const std::vector<Candidate>& sorted, const urge::Select& select, std::size_t level,
                             bool in_play) {
        using namespace urge::detail;
        const std::uint64_t seed = mix(seed_, draws_[level].number + (!in_play || reroll_due(select, level) ? 1 : 0));
        std::pair<double, const Candidate*> luckiest{-2, nullptr};
        for (std::size_t i = 0; i < std::min<std::size_t>(sorted.size(), select.top.value_or(1000000)); ++i) {
            const Candidate& one = sorted[i];
            if (one.rank != sorted[0].rank ||
                (one.score < sorted[0].score && one.score < select.cutoff * sorted[0].score))
                break;
            const float random = to_unit(mix(seed ^ hash_text(one.chain[0].path), one.chain[0].key()));
            const double luck = select.by == urge::By::weighted && one.score > 0
                                    ? double{one.score} / double{-logarithm(random)}
                                    : double{random} - 1;
            if (luck > luckiest.first) luckiest = {luck, &one};
        }
        return luckiest.second->chain;
    }

    void draw_afresh(std::size_t level) { draws_[level] = {draws_[level].number + 1, now_}; }

    void adopt(const std::vector<Choice>& chain) {
        std::size_t kept = 0;
        while (kept < running_.size() && kept < chain.size() && running_[kept].is(chain[kept])) ++kept;
        for (std::size_t level = 0; level <= kept; ++level)
            if (reroll_due(level == 0 ? graph_.select : running_[level - 1].option->select, level)) draw_afresh(level);
        decided_ = true;
        if (kept < running_.size()) {
            const Choice& old = running_[kept];
            const auto& set = old.option->for_each == "a" ? puppet_->a : puppet_->b;
            const bool lost = !old.option->for_each.empty() &&
                              std::none_of(set.begin(), set.end(),
                                           [&](const auto& thing) { return thing.id == old.targets.back().second.id; });
            end_from(kept, lost ? "target_lost" : "replaced");
        }
        for (std::size_t level = kept; level < chain.size(); ++level) {
            running_.push_back(chain[level]);
            running_.back().began = now_;
            running_.back().steps.resize(chain[level].option->actions.size());
            if (!chain[level].option->options.empty()) draw_afresh(level + 1);
            log_.add('+' + chain[level].name());
        }
    }

    void end_from(std::size_t level, const std::string& why) {
        for (; running_.size() > level; running_.pop_back()) {
            ended_[running_.back().path] = now_;
            log_.add('-' + running_.back().name() + '(' + why + ')');
        }
    }

    urge::Status execute(Choice& choice, bool deciding) const {
        bool reports = false;
        bool all_done = true;
        for (std::size_t i = 0; i < choice.steps.size(); ++i) {
            const auto& entry = choice.option->actions[i];
            if (entry.name == "hold") continue;
            const auto steps = entry.steps.empty() ? std::vector{entry} : entry.steps;
            const std::string name = choice.steps[i] < steps.size() ? steps[choice.steps[i]].name : "";
            const auto status = name == "rush"               ? puppet_->rush
                                : name == "work" && deciding ? puppet_->work
                                                             : urge::Status::running;
            if (status == urge::Status::failed) return status;
            if (status == urge::Status::succeeded) ++choice.steps[i];
            reports = true;
            all_done = all_done && choice.steps[i] == steps.size();
        }
        return reports && all_done ? urge::Status::succeeded : urge::Status::running;
    }

    void finish(std::size_t level, urge::Status outcome) {
        const Choice choice = running_[level];
        soon_ = true;
        draw_afresh(level);
        end_from(level + 1, "replaced");
        end_from(level, outcome == urge::Status::failed ? "failed" : "succeeded");
        if (outcome == urge::Status::failed) bars_.push_back({choice, now_ + micros(choice.option->retry_after)});
        if (choice.option->final) finish(level - 1, outcome);
    }

    const urge::Graph& graph_;
    std::uint64_t seed_;
    support::EventLog& log_;
    const support::Puppet* puppet_ = nullptr;
    Micros now_ = 0;
    Micros next_ = -1;
    bool soon_ = false;
    bool decided_ = false;
    bool may_read_ = true;
    std::vector<Choice> running_;
    std::map<std::string, Micros> ended_;

    std::vector<Bar> bars_;
    urge::detail::Draw draws_[4];
};

} // namespace plain
