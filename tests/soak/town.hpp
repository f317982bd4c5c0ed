#pragma once

#include "ledger.hpp"
#include "support/dice.hpp"

#include <urge/crowd.hpp>

namespace soak {

class Town;
using Brain = urge::Brain<Id, Town>;

/// What sources and callbacks throw.
struct Tantrum {};

/// A deliberate fault in the game, to show that the soak notices its kind.
enum class Sabotage : std::uint8_t { none, end, state, seat, heap };

/// What the run has been through. All of it must happen, or the soak has proved less than it says.
// clang-format off
#define SOAK_EVENTS(X)                                                                                                 \
    X(births_in_callbacks)                                                                                             \
    X(removals_in_callbacks)                                                                                           \
    X(forgettings_in_callbacks)                                                                                        \
    X(removals_between_ticks)                                                                                          \
    X(forgettings_between_ticks) X(reasoner_deaths) X(orders) X(source_throws) X(callback_throws) X(bad_ticks)         \
        X(nan_inputs) X(overflows) X(reloads) X(reloads_in_callbacks) X(broken_files) X(restores)                      \
            X(restores_into_other_brains) X(damaged_snapshots) X(exchanged_minds) X(successes) X(failures)             \
                X(replacements) X(lost_targets) X(lost_seats) X(stops)
// clang-format on

struct Counts {
#define SOAK_MEMBER(name) std::uint64_t name = 0;
    SOAK_EVENTS(SOAK_MEMBER)
#undef SOAK_MEMBER

    template <class Visit>
    void each(const Visit& visit) const {
#define SOAK_VISIT(name) visit(#name, name);
        SOAK_EVENTS(SOAK_VISIT)
#undef SOAK_VISIT
    }
};

class FaultCounter : public urge::Observer {
public:
    explicit FaultCounter(Counts& counts) : counts_(&counts) {}

    void on_fault(const urge::Fault& fault) override {
        if (fault.kind == urge::Fault::Kind::nan_input) ++counts_->nan_inputs;
        if (fault.kind == urge::Fault::Kind::not_finite) ++counts_->overflows;
    }

private:
    Counts* counts_;
};

/// The world: everyone's mind, the ledger, and the ways to come and go.
class Town {
public:
    /// The crowds: one ticks through a parallel-for; one has a budget, an observer and narrow SIMD; and one has a brain
    /// plain enough for the fastest path.
    enum Group : std::uint8_t { parallel, budgeted, plain };
    /// How far callbacks may fill a crowd past its quota.
    static constexpr std::size_t overflow = 100;

    const std::size_t agents;
    const std::array<std::size_t, crowd_count + 1> quotas{agents * 3 / 10, agents * 3 / 10, agents / 5,
                                                          agents - agents * 3 / 10 * 2 - agents / 5};
    Ledger ledger{agents + crowd_count * overflow};
    mutable support::Dice dice;
    mutable Counts counts;
    FaultCounter faults{counts};
    urge::Coordinator seats;
    std::vector<urge::Crowd<Id, Town>> crowds;
    std::vector<urge::Reasoner<Id, Town>> reasoners;
    /// By crowd, a brain for its next callback to hand over.
    std::array<std::optional<Brain>, crowd_count> next_brains{};
    bool calm = false; ///< Nothing throws, and callbacks make no mischief.
    Sabotage sabotage = Sabotage::none;

    Town(std::uint64_t seed, std::size_t count, const Brain& rich, const Brain& simple) : agents(count), dice(seed) {
        crowds.emplace_back(rich, 0, urge::CrowdSettings{.seed = dice.next(), .coordinator = &seats});
        crowds.emplace_back(
            rich, 0,
            urge::CrowdSettings{
                .seed = dice.next(), .coordinator = &seats, .budget = budget(), .most_lanes = 4, .observer = &faults});
        crowds.emplace_back(simple, 0, urge::CrowdSettings{.seed = dice.next(), .coordinator = &seats});
        for (std::size_t row = 0; row < quotas[loners]; ++row) {
            ledger.groups[loners].push_back(ledger.admit(loners, row));
            reasoners.push_back(reasoner_for(ledger.groups[loners][row], rich));
        }
        top_up();
    }

    [[nodiscard]] std::size_t budget() const { return quotas[budgeted] / 12; }
    /// The most ticks that the budget can hold a decision back: the rest of one lap of the rows, and the next.
    [[nodiscard]] std::size_t longest_wait() const { return 2 * ((quotas[budgeted] + overflow) / budget() + 1); }

    /// Runs `work`, and says whether it got to its end.
    template <class Work>
    static bool attempt(const Work& work) {
        try {
            work();
        } catch (const Tantrum&) {
            return false;
        }
        return true;
    }

    template <class Use>
    void with_mind(Id id, const Use& use) {
        const Body& body = ledger[id];
        if (body.group == loners) return use(reasoners[body.row]);
        auto row = crowds[body.group][body.row];
        use(row);
    }

    /// One of a group, unless the one drawn is on the way out.
    [[nodiscard]] std::optional<Id> anyone_in(std::size_t group) const {
        const Id id = dice.one_of(ledger.groups[group]);
        return ledger[id].state == Body::State::alive ? std::optional{id} : std::nullopt;
    }

    bool add_row(std::size_t crowd) {
        if (crowds[crowd].size() == quotas[crowd] + overflow) return false;
        const Id id = ledger.admit(crowd, crowds[crowd].size());
        ledger.groups[crowd].push_back(id);
        require(crowds[crowd].add({.id = static_cast<std::uint64_t>(id)}) == ledger[id].row,
                "a new row is not the last");
        return true;
    }

    void top_up() {
        for (std::size_t crowd = 0; crowd < crowd_count; ++crowd)
            while (crowds[crowd].size() < quotas[crowd]) add_row(crowd);
    }

    /// From anywhere. The row goes at once unless its own crowd is running callbacks.
    void remove_row(Id id) {
        Body& body = ledger[id];
        body.state = Body::State::leaving;
        if (sabotage == Sabotage::end) crowds[body.group][body.row].forget();
        if (sabotage != Sabotage::end) crowds[body.group][body.row].remove(id, *this);
        if (body.callbacks == 0) ledger.close(id);
        follow_crowd(body);
    }

    void forget_row(Id id) {
        ledger.write_off(id);
        ledger.close(id);
        crowds[ledger[id].group][ledger[id].row].forget();
        follow_crowd(ledger[id]);
    }

    /// Between ticks, a reasoner's agent dies and another takes its place.
    void replace_reasoner(std::size_t row, bool with_ends) {
        Id& id = ledger.groups[loners][row];
        while (with_ends && !attempt([&] { reasoners[row].stop(id, *this); })) {
        }
        if (!with_ends) ledger.write_off(id);
        ledger.close(id);
        ledger.free_slots.push_back(Ledger::slot_of(id));
        id = ledger.admit(loners, row);
        auto next = reasoner_for(id, reasoners[row].brain());
        if (sabotage == Sabotage::seat && reasoners[row].current().starts_with("work"))
            ghosts_.push_back(std::move(reasoners[row]));
        reasoners[row] = std::move(next);
        ++counts.reasoner_deaths;
    }

    void tick(double dt) {
        ++ledger.ticks;
        const auto backwards = [](std::size_t count, const auto& job) {
            while (count != 0) job(--count);
        };
        for (std::size_t crowd = 0; crowd < crowd_count; ++crowd) {
            attempt([&] {
                if (crowd == parallel) return crowds[crowd].tick(ledger.groups[crowd], *this, dt, backwards);
                crowds[crowd].tick(ledger.groups[crowd], *this, dt);
            });
            for (const std::size_t row : crowds[crowd].removed()) {
                require(ledger[ledger.groups[crowd][row]].state != Body::State::alive, "a living agent lost its row");
                ledger.swap_and_pop(crowd, row);
            }
        }
        for (std::size_t row = 0; row < reasoners.size(); ++row)
            attempt([&] { reasoners[row].tick(ledger.groups[loners][row], *this, dt); });
    }

private:
    [[nodiscard]] urge::Reasoner<Id, Town> reasoner_for(Id id, const Brain& brain) {
        return urge::Reasoner{
            brain,
            {.seed = dice.next(), .coordinator = &seats, .delay = dice.below(8), .id = static_cast<std::uint64_t>(id)}};
    }

    void follow_crowd(const Body& body) {
        if (crowds[body.group].size() < ledger.groups[body.group].size()) ledger.swap_and_pop(body.group, body.row);
    }

    std::vector<urge::Reasoner<Id, Town>> ghosts_;
};

} // namespace soak
