#pragma once

#include <urge/inspect/sorting.hpp>
#include <urge/inspect/trace.hpp>

// Who has which seat, in the pools that one brain names.
namespace urge::detail::debugging {

struct Sitter {
    std::uint64_t agent = 0;
    Ticket::State state = Ticket::State::held;
    std::optional<Index> seat{};
    std::optional<float> score{};
};

struct Bench {
    String pool{};
    std::optional<std::uint64_t> target{};
    Vector<Sitter> sitters{};
    Index more_seated = 0; ///< Others, who are too many to list or were not recorded.
    Index more_waiting = 0;
    bool own = false; ///< The watched agent is among them.
};

struct Seats {
    static constexpr std::size_t most_benches = 48;
    static constexpr std::size_t most_sitters = 16;

    bool coordinated = false;
    Vector<Bench> benches{}; ///< The watched agent's come first.
    std::size_t more_benches = 0;
};

/// Gathers sitters in any order.
class Usher {
public:
    Usher(const Blueprint& brain, std::uint64_t agent) : agent_(agent) {
        for (const OptionCode& option : brain.program.options)
            if (option.claim) pools_.emplace(option.claim->pool, option.source->claim->pool);
    }

    /// Null for a pool that the brain does not name.
    [[nodiscard]] Bench* bench(const BenchKey& key) {
        const auto pool = pools_.find(key.pool);
        if (pool == pools_.end()) return nullptr;
        const auto target = key.per_target ? std::optional{key.target} : std::nullopt;
        return &benches_.try_emplace({pool->second, target}, Bench{String{pool->second}, target}).first->second;
    }

    void add(const BenchKey& key, const Sitter& sitter) {
        Bench* found = bench(key);
        if (found == nullptr) return;
        found->own |= sitter.agent == agent_;
        if (sitter.agent == agent_ || found->sitters.size() < Seats::most_sitters) {
            found->sitters.push_back(sitter);
        } else {
            ++(Ticket{.state = sitter.state}.seated() ? found->more_seated : found->more_waiting);
        }
    }

    [[nodiscard]] Seats seats() && {
        Seats seats{.coordinated = true};
        for (const bool own : {true, false})
            for (auto& [key, bench] : benches_) {
                if (bench.own != own) continue;
                if (seats.benches.size() == Seats::most_benches) {
                    ++seats.more_benches;
                    continue;
                }
                sort_stably(bench.sitters, [](const Sitter& a, const Sitter& b) {
                    return a.seat.value_or(no_index) < b.seat.value_or(no_index);
                });
                seats.benches.push_back(bench);
            }
        return seats;
    }

private:
    std::uint64_t agent_;
    Map<std::uint64_t, std::string_view> pools_;
    Map<std::pair<std::string_view, std::optional<std::uint64_t>>, Bench> benches_;
};

/// As a coordinator has them now. `table` is null without one.
[[nodiscard]] inline Seats seats_now(const Blueprint& brain, const SeatTable* table, std::uint64_t agent) {
    if (table == nullptr) return {};
    Usher usher{brain, agent};
    for (const Ticket& ticket : table->tickets())
        if (ticket.member != no_index)
            usher.add(ticket.key, {table->member(ticket.member).id, ticket.state,
                                   ticket.seat == no_index ? std::nullopt : std::optional{ticket.seat}, ticket.score});
    return std::move(usher).seats();
}

/// Seats the agent of a decision wherever its choice has a claim, unless `ended` names that option.
inline void seat_choice(Usher& usher, const Blueprint& brain, const Trace::Decision& decision,
                        const Vector<std::string_view>& ended) {
    for (Index id = brain.find(decision.option); id != no_index; id = brain.program.options[id].parent) {
        const OptionCode& option = brain.program.options[id];
        if (!option.claim || option.claim->per > decision.targets.size()) continue;
        if (std::find(ended.begin(), ended.end(), option.path) != ended.end()) continue;
        const Index per = option.claim->per;
        usher.add({option.claim->pool, per == 0 ? 0 : decision.targets[per - 1], per != 0}, {decision.agent});
    }
}

/// As they were just after a decision. It recorded only how many others sat where; those in `others` can be named.
[[nodiscard]] inline Seats seats_then(const Blueprint& brain, const Trace::Decision& decision, const Trace& others) {
    if (!decision.history.coordinated) return {};
    Usher usher{brain, decision.agent};
    Map<std::uint64_t, std::pair<const Trace::Decision*, Vector<std::string_view>>> latest;
    for (const Trace::Decision& other : others.decisions)
        if (other.agent != decision.agent && other.time <= decision.time) latest[other.agent].first = &other;
    for (const Happening& event : others.events) {
        const auto found = latest.find(event.agent);
        if (found == latest.end() || event.time > decision.time || event.time < found->second.first->time) continue;
        auto& ended = found->second.second;
        if (event.kind == Happening::Kind::end) ended.emplace_back(event.option);
        if (event.kind == Happening::Kind::begin) std::erase(ended, event.option);
    }
    for (const auto& [agent, last] : latest) seat_choice(usher, brain, *last.first, last.second);
    for (const History::Rivals& rivals : decision.history.rivals)
        if (Bench* bench = usher.bench(rivals.key)) {
            bench->more_seated =
                (std::max)(bench->more_seated, rivals.seated - (std::min)(rivals.seated, count_of(bench->sitters)));
            bench->more_waiting = rivals.wanting;
        }
    seat_choice(usher, brain, decision, {});
    return std::move(usher).seats();
}

} // namespace urge::detail::debugging
