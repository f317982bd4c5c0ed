// Plays a town through hours of abuse, in rounds. Each round ends in a calm, when the books must balance.
#include "audit.hpp"
#include "heap.hpp"
#include "reloads.hpp"
#include "saves.hpp"

#include "village/arguments.hpp"

#include <ctime>

namespace soak {
namespace {

constexpr unsigned rounds = 24;
constexpr unsigned warm_up_rounds = 6;

class Soak {
public:
    Soak(std::uint64_t seed, std::size_t agents, Sabotage sabotage)
        : town_(seed, agents, *rich_.publish(0), *plain_.publish(0)) {
        town_.sabotage = sabotage;
        hand_over(town_, Town::parallel, *spared_.publish(0));
    }

    void play(double seconds) {
        std::size_t warm = 0;
        std::size_t later = 0;
        for (unsigned round = 1; round <= rounds; ++round) {
            // A new brain rebuilds a crowd, which could hide growth. So one crowd keeps its brain for the second half.
            spares_one_crowd_ = round > rounds / 2;
            storm(seconds * round / rounds, seconds / rounds);
            if (round == warm_up_rounds) boom_and_bust();
            calm();
            std::size_t& most = round <= warm_up_rounds ? warm : later;
            most = std::max(most, heap_at_rest());
            require(later <= warm,
                    ("the heap has grown since the warm-up, by " + std::to_string(later - warm) + " bytes").c_str());
        }
        audit_the_end(town_);
        report(warm, later);
    }

private:
    [[nodiscard]] double now() const { return town_.crowds[0].time(); }

    void storm(double until, double length) {
        constexpr std::array odd_ticks{std::numeric_limits<double>::quiet_NaN(),
                                       std::numeric_limits<double>::infinity(), -1.0, -1e300};
        support::Dice& dice = town_.dice;
        const auto now_and_then = [&](double times_a_round) {
            return dice.chance(static_cast<float>(times_a_round / length));
        };
        std::optional<SavedGame> saved;
        unsigned ticks_to_restore = 0;
        town_.calm = false;
        while (now() < until) {
            if (dice.chance(0.01F)) {
                town_.tick(dice.one_of(odd_ticks));
                ++town_.counts.bad_ticks;
            }
            town_.tick(dice.chance(0.005F) ? dice.one_of({0.0, 1e-7, 30.0}) : 1);
            reap(town_);
            if (dice.chance(0.2F)) exchange_minds(town_);
            if (const auto id = town_.anyone_in(dice.below(loners + 1))) Town::attempt([&] { give_order(town_, *id); });

            if (now_and_then(3) || (saved && dice.chance(0.05F))) publish(dice.below(8));
            if (now_and_then(2)) {
                (dice.chance(0.5F) ? rich_ : plain_).spoil(dice);
                ++town_.counts.broken_files;
            }
            if (saved && ticks_to_restore-- == 0) {
                saved->restore_damaged(town_);
                saved->restore(town_);
                saved.reset();
            } else if (!saved && now_and_then(3)) {
                saved = SavedGame::of(town_);
                ticks_to_restore = dice.below(12);
            }
        }
    }

    void publish(unsigned edition) {
        if (const std::optional<Brain> brain = plain_.publish(edition)) hand_over(town_, Town::plain, *brain);
        if (const auto brain = spared_.publish(spares_one_crowd_ ? 0 : edition))
            hand_over(town_, Town::parallel, *brain);
        const std::optional<Brain> brain = rich_.publish(edition);
        if (!brain) return;
        hand_over(town_, Town::budgeted, *brain);
        hand_over(town_, loners, *brain);
        ++town_.counts.reloads;
    }

    /// Takes each crowd to its largest, and lower than it will fall again. What urge reserves for seats follows those
    /// extremes, so from here on the heap may not grow by a byte.
    void boom_and_bust() {
        town_.calm = true;
        for (std::size_t crowd = 0; crowd < crowd_count; ++crowd)
            while (town_.add_row(crowd)) {
            }
        for (std::size_t crowd = 0; crowd < crowd_count; ++crowd) {
            while (town_.crowds[crowd].size() > town_.quotas[crowd] * 3 / 4)
                if (const auto id = town_.anyone_in(crowd)) town_.remove_row(*id);
            town_.crowds[crowd].set_brain(town_.ledger.groups[crowd], town_, town_.crowds[crowd].brain());
            while (town_.add_row(crowd)) {
            }
        }
    }

    /// Goes back to the first brains, and gives what a throw left undone a few ticks to get done.
    void calm() {
        town_.calm = true;
        publish(0);
        for (int ticks = 0; ticks < 3; ++ticks) town_.tick(1);
        town_.top_up();
        audit_seats(town_);
        audit_actions(town_);
    }

    /// Without what rises and falls in the game itself: the actions' receipts and its lists of agents.
    [[nodiscard]] std::size_t heap_at_rest() {
        std::size_t bytes = Receipt::live * sizeof(std::uint64_t);
        for (std::vector<Id>& ids : town_.ledger.groups) {
            ids.shrink_to_fit(); // The next birth in a callback then moves them.
            bytes += ids.capacity() * sizeof(Id);
        }
        return live_heap_bytes() - bytes;
    }

    void report(std::size_t warm, std::size_t later) const {
        const Ledger& ledger = town_.ledger;
        const auto show = [](const char* name, std::uint64_t count) {
            std::printf("%-28s %12s\n", name, std::to_string(count).c_str());
        };
        town_.counts.each(show);
        show("births", ledger.births);
        show("begins", ledger.begins);
        show("ends", ledger.ends);
        show("ends_waived", ledger.written_off);
        show("heap_bytes_in_warm_up", warm);
        show("heap_bytes_after", later);
        town_.counts.each(
            [](const char*, std::uint64_t count) { require(count != 0, "too short to meet every event"); });
        std::printf("Passed: %zu agents through %.1f hours, in %.0f CPU-seconds\n", town_.agents, now() / 3600,
                    static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    }

    BrainFile rich_{"rich.json"};
    BrainFile spared_{"rich.json"};
    BrainFile plain_{"plain.json"};
    Town town_;
    bool spares_one_crowd_ = false;
};

} // namespace
} // namespace soak

int main(int argc, char** argv) {
    std::uint64_t seed = 1;
    std::uint64_t agents = 10'000;
    std::uint64_t hours = 24;
    std::uint64_t sabotage = 0;
    const std::string problem = village::read_arguments(std::vector<std::string_view>(argv + 1, argv + argc),
                                                        {{"--seed", &seed, 0, UINT64_MAX},
                                                         {"--agents", &agents, 200, 1'000'000},
                                                         {"--hours", &hours, 1, 10'000},
                                                         {"--sabotage", &sabotage, 0, 4}});
    if (!problem.empty()) {
        std::fprintf(stderr, "soak: %s\nUsage: soak [--seed N] [--agents N] [--hours N]\n", problem.c_str());
        return 2;
    }
    const std::size_t before = soak::live_heap_bytes();
    soak::Soak{seed, agents, static_cast<soak::Sabotage>(sabotage)}.play(3600.0 * static_cast<double>(hours));
    soak::require(soak::live_heap_bytes() == before, "the heap holds more than before the town was made");
}
