#pragma once

#include <urge/decide/senses.hpp>
#include <urge/decide/transplant.hpp>

namespace urge::detail {

/// All that a decision depends on besides inputs. Options are named by path, so that it suits a changed brain too.
struct History {
    struct Stint {
        String path{};
        String set{};
        std::uint64_t target = 0;
        Micros began = 0;
    };

    struct Timers {
        Switch setting = Switch::as_built;
        Micros ended = long_ago;
        Micros blocked = long_ago; ///< By a bar that had to make room.
    };

    /// Kept by its time and not its end, so that another retry_after applies.
    struct Setback {
        String path{};
        std::uint64_t targets = 0;
        Micros time = 0;
    };

    /// What the other agents had at one bench, which is all that a bid looks at.
    struct Rivals {
        BenchKey key{};
        Index seated = 0;
        Index wanting = 0;
        std::optional<float> weakest{}; ///< The lowest score of a holder whose seat could be taken over.
        bool promised = false; ///< The agent was called to a group, and may begin though the others have finished.
    };

    Micros now = 0;
    std::uint64_t seed = 0;
    bool has_decided = false;
    bool force_began = false;
    bool coordinated = false;
    String forced{};
    std::optional<std::uint64_t> forced_target{};
    Vector<Stint> running{};
    Map<String, Timers> timers{};
    Vector<Setback> setbacks{}; ///< Oldest first.
    Vector<Draw> draws{};       ///< By level.
    Vector<Rivals> rivals{};
};

[[nodiscard]] inline History::Rivals rivals_at(const SeatTable& table, Index member, const BenchKey& key) {
    History::Rivals rivals{key};
    const SeatTable::Bench bench = table.bench(key);
    for (Index at = bench.first; at != no_index; at = table[at].next) {
        const Ticket& ticket = table[at];
        if (ticket.member == member) {
            rivals.promised = ticket.state == Ticket::State::offered && ticket.committed;
            continue;
        }
        rivals.seated += ticket.seated() ? 1U : 0U;
        rivals.wanting += ticket.state == Ticket::State::wanting ? 1U : 0U;
        if (ticket.state != Ticket::State::held || ticket.committed) continue;
        const auto bids_for_it = [&](const Ticket& other) {
            return other.state == Ticket::State::bidding && other.seat == ticket.seat && other.member != member;
        };
        if (bench.count(Ticket::State::bidding) == 0 || table.find_on(bench, bids_for_it) == no_index)
            rivals.weakest = lesser(ticket.score, rivals.weakest.value_or(ticket.score));
    }
    return rivals;
}

/// Everything but the rivals.
[[nodiscard]] inline History history_of(const MindView& mind, Micros now) {
    const Blueprint& brain = mind.brain();
    const Vector<OptionCode>& options = brain.program.options;
    History history{now, mind->seed, mind->has(Mind::has_decided), mind->has(Mind::force_began),
                    mind->member != no_index};
    if (mind->forced != no_option) history.forced = options[mind->forced].path;
    if (mind->has(Mind::force_has_target)) history.forced_target = mind.at<std::uint64_t>(brain.forced_target);
    for (Index level = 0; level < mind->depth; ++level) {
        const OptionCode& option = mind.option_at(level);
        history.running.push_back(
            {option.path, option.source->for_each, mind.own_target(level).value_or(0), mind.level(level).began});
    }
    for (Index id = 0; id < options.size(); ++id) {
        History::Timers timers{mind.switch_of(id), mind.timer(brain.options[id].ended),
                               mind.timer(brain.options[id].blocked)};
        if (brain.bars == 0 && timers.blocked != long_ago)
            history.setbacks.push_back(
                {options[id].path, 0, std::exchange(timers.blocked, long_ago) - options[id].retry_after});
        if (timers.setting != Switch::as_built || timers.ended != long_ago || timers.blocked != long_ago)
            history.timers.emplace(options[id].path, timers);
    }
    for (std::size_t i = 0; brain.bars != 0 && i < Bars::most; ++i)
        if (const Bar& bar = mind.at<Bars>(brain.bars).bars[i]; bar.option != no_option) {
            const OptionCode& option = options[static_cast<std::size_t>(bar.option)];
            history.setbacks.push_back({option.path, bar.targets, bar.until - option.retry_after});
        }
    for (Index level = 0; brain.has_draws && level < brain.levels.size(); ++level)
        history.draws.push_back(brain.levels[level].draw == 0 ? Draw{0, now} : mind.draw(level));
    return history;
}

/// A mind of a stand-in brain, and a table of seats, in which a History holds. It is only for deciding.
class Revival {
public:
    Revival(const Blueprint& brain, const History& history, std::uint64_t agent)
        : brain_(brain), storage_(brain.mind_size), now_(history.now) {
        const MindView view = mind();
        view.create({.seed = history.seed, .id = agent});
        view->set(Mind::has_decided, history.has_decided);
        view->set(Mind::force_began, history.force_began);
        view->set(Mind::force_has_target, history.forced_target.has_value());
        carry_force(view, history.forced, history.forced_target.value_or(0));
        for (const auto& [path, timers] : history.timers)
            if (const Index id = brain.find(path); id != no_index) {
                view.set_switch(id, timers.setting);
                view.set_timer(brain.options[id].ended, timers.ended);
                view.set_timer(brain.options[id].blocked, timers.blocked);
            }
        for (const History::Setback& setback : history.setbacks)
            if (const Index id = brain.find(setback.path); id != no_index)
                view.bar({setback.time + brain.program.options[id].retry_after, setback.targets, id}, now_);
        for (Index level = 0; level < brain.levels.size(); ++level)
            if (brain.levels[level].draw != 0)
                view.draw(level) = level < history.draws.size() ? history.draws[level] : Draw{0, now_};
        resume(history.running);
        if (history.coordinated) seat(history.rivals);
    }

    [[nodiscard]] MindView mind() const { return {brain_, storage_.data()}; }
    [[nodiscard]] Setting setting(void* world) {
        return {&brain_, now_, world, mind()->member == no_index ? nullptr : &seats_, nullptr, true};
    }

private:
    /// An option that is gone, or goes through another set, is not running, and nor is any inside it.
    void resume(const Vector<History::Stint>& running) const {
        const MindView view = mind();
        Index outer = no_index;
        for (const History::Stint& stint : running) {
            const Index id = brain_.find(stint.path);
            if (id == no_index) return;
            const OptionCode& option = brain_.program.options[id];
            if (option.parent != std::exchange(outer, id) || option.source->for_each != stint.set) return;
            view.level(option.level) = {stint.began, stint.began, static_cast<std::uint16_t>(id)};
            if (option.has_targets) view.target(option.level) = stint.target;
            ++view->depth;
        }
    }

    /// One ticket stands for all the rivals at a bench, whose counts are then set to say how many they are.
    void seat(const Vector<History::Rivals>& benches) {
        using State = Ticket::State;
        mind()->member = seats_.join(mind()->id, count_of(benches));
        const Index others = seats_.join(0, count_of(benches));
        for (const History::Rivals& rivals : benches) {
            if (seats_.bench(rivals.key).first != no_index) continue;
            const Index ticket = seats_.add(others, {.key = rivals.key,
                                                     .state = State::held,
                                                     .committed = !rivals.weakest,
                                                     .seat = 0,
                                                     .score = rivals.weakest.value_or(0)});
            auto& bench = const_cast<SeatTable::Bench&>(seats_.bench_of(ticket));
            bench.counts[static_cast<std::size_t>(State::held)] = rivals.seated;
            bench.counts[static_cast<std::size_t>(State::wanting)] = rivals.wanting;
            if (rivals.promised)
                seats_.add(mind()->member, {.key = rivals.key, .state = State::offered, .committed = true, .seat = 1});
        }
    }

    const Blueprint& brain_;
    Storage storage_;
    SeatTable seats_;
    Micros now_;
};

} // namespace urge::detail
