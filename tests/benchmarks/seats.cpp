// How the cost of claims grows with the seats and the agents, and the memory that they take.
#include "ratios.hpp"
#include "support/dice.hpp"

#include <urge/crowd.hpp>

#include <malloc.h>
#include <memory>

namespace {

struct Agent {
    float zeal = 0;
};

urge::Brain<Agent> brain_with(const urge::Claim& claim) {
    const auto zeal = urge::input("zeal", &Agent::zeal, {0, 1});
    return urge::brain(urge::option("post", 0.2F + zeal).claim(claim), urge::option("idle", 0.1F));
}

/// Twice as many agents as seats, whose scores change before each of their decisions.
struct Garrison {
    urge::Coordinator level;
    std::vector<Agent> agents;
    urge::Crowd<Agent> crowd;
    support::Dice dice{1};

    Garrison(const urge::Claim& claim, std::size_t count)
        : agents(count), crowd(brain_with(claim), count, {.coordinator = &level}) {}

    void play_an_interval() {
        for (Agent& agent : agents) agent.zeal = dice.between(0, 1);
        for (int frame = 0; frame < 12; ++frame) crowd.tick(agents, 1 / 60.0);
    }
};

urge::Claim claim_of(std::string_view kind, unsigned seats) {
    return {.pool = "post",
            .seats = seats,
            .needs = kind == "needs" ? seats / 2 : 1,
            .takeover = kind == "takeover" ? std::optional{0.25F} : std::nullopt};
}

double heap() { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); }

} // namespace

int main(int argc, char** argv) {
    const std::string kinds[] = {"plain", "needs", "takeover"};
    for (const std::string& kind : kinds)
        for (const unsigned seats : {100U, 1000U, 10'000U}) {
            const auto garrison = std::make_shared<Garrison>(claim_of(kind, seats), 2 * seats);
            bench::measure(kind + '/' + std::to_string(seats) + " seats, a frame", 12,
                           [=] { garrison->play_an_interval(); });
        }
    for (const std::size_t squads : {1000U, 10'000U})
        bench::measure("making " + std::to_string(squads) + " crowds of 4", 1,
                       [squads, brain = brain_with({.pool = "post"})] {
                           urge::Coordinator level;
                           std::vector<urge::Crowd<Agent>> all;
                           while (all.size() < squads)
                               all.emplace_back(brain, 4, urge::CrowdSettings{.coordinator = &level});
                       });
    const bench::Ratios ratios{argc, argv};
    for (const std::string& kind : kinds) {
        ratios.show((kind + ": 1,000 seats / 100").c_str(), kind + "/1000 seats, a frame",
                    kind + "/100 seats, a frame");
        ratios.show((kind + ": 10,000 seats / 1,000").c_str(), kind + "/10000 seats, a frame",
                    kind + "/1000 seats, a frame");
    }
    ratios.show("making 10,000 crowds / 1,000", "making 10000 crowds of 4", "making 1000 crowds of 4");

    for (const std::string& kind : kinds) {
        constexpr std::size_t count = 100'000;
        const double before = heap();
        const Garrison garrison{claim_of(kind, 4), count};
        std::printf("%-60s %6.0f\n", (kind + ": bytes per agent").c_str(), (heap() - before) / count - sizeof(Agent));
    }
}
