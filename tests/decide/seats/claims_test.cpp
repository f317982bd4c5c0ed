#include "decide/fixture.hpp"

#include <deque>

namespace claim_tests {
using namespace fixture;

/// Three actors with the ids 0 to 2, who all want option "a".
struct Team {
    urge::Coordinator coordinator;
    std::deque<Stage> all;

    explicit Team(const urge::Brain<Actor>& brain) {
        for (std::uint64_t id = 0; id < 3; ++id)
            all.emplace_back(brain, urge::Settings{.seed = id, .coordinator = &coordinator}).a = 1;
    }
    Stage& operator[](std::size_t id) { return all[id]; }
    std::string tick(double dt = 1) {
        std::string events;
        for (Stage& one : all) events += one.tick(dt) + '|';
        return events;
    }
};

template <class... Actions>
urge::Brain<Actor> claiming(const urge::Claim& claim, Actions... actions) {
    return urge::brain(option("a", a, actions...).claim(claim), option("idle", 0.1));
}

TEST_CASE("a seat is freed however its holder goes") {
    Team team{claiming({.pool = "melee", .seats = 2})};
    CHECK(team.tick() == "+a|+a|+idle|");
    CHECK(team.coordinator.holders("melee").size() == 2);
    SUBCASE("it changes its mind") { team[0].a = 0, team[0].tick(); }
    SUBCASE("it is stopped") { team[0].stop(); }
    SUBCASE("it changes its brain") { team[0].set_brain(claiming({.pool = "other"})); }
    SUBCASE("it is overwritten") { team[0].mind = urge::Reasoner{team[0].mind.brain()}; }
    SUBCASE("it is moved, and then destroyed") {
        const urge::Reasoner moved = std::move(team[0].mind);
        CHECK(team[2].tick() == "");
    }
    CHECK(team[2].tick() == "-idle(replaced) +a");
    const auto holders = team.coordinator.holders("melee");
    CHECK(std::vector(holders.begin(), holders.end()) == std::vector<urge::Holder>{{2, 0}, {1, 1}});
}

TEST_CASE("claims are ignored without a coordinator, and agents may outlive one") {
    Stage alone{claiming({.pool = "p", .seats = 0})};
    alone.a = 1;
    CHECK(alone.tick() == "+a");
    Team team{claiming({.pool = "p"})};
    team.coordinator = {};
    CHECK(team.tick() == "+a|+idle|+idle|");
}

TEST_CASE("with per, each target has its own seats") {
    Team team{urge::brain(option("eat", worth).for_each(items).claim({.pool = "meal", .per = "items"}))};
    for (Stage& one : team.all) one.items = {{7, 0.5F}, {8, 0.9F}};
    CHECK(team.tick() == "+eat:8|+eat:7||");
    CHECK((*team.coordinator.holders("meal", 7).begin()).agent == 1);
}

TEST_CASE("brains share a pool, seats may be an expression, and a holder hands its seat to its own next option") {
    Team team{urge::brain(option("a", a).claim({.pool = "gun"}), option("b", b).claim({.pool = "gun"}))};
    team[2].set_brain(urge::brain<Actor>(option("c", 1).claim({.pool = "gun", .seats = c})).interval(0));
    CHECK(team.tick() == "+a|||");
    team[0].b = 2;
    CHECK(team.tick() == "-a(replaced) +b|||");
    team[2].c = 2;
    CHECK(team.tick() == "||+c|");
    team[2].c = 0; // It keeps the seat that it has.
    CHECK(team.tick() == "|||");
}

struct Pair {
    static void begin(Actor& self, urge::Seat seat) {
        self.say(seat.index() == 0 ? "leads" : "covers");
        for (const urge::Holder partner : seat.partners()) self.say(std::to_string(partner.agent));
    }
};

TEST_CASE("a group") {
    Team team{claiming({.pool = "noise", .seats = 2, .needs = 2}, Pair{}).interval(10)};
    CHECK(team[0].tick() == "+idle");
    SUBCASE("begins together, without waiting for the interval, and falls apart together") {
        CHECK(team[1].tick() == "+a leads 0");
        CHECK(team[2].tick() == "+idle");
        CHECK(team[0].tick(0) == "-idle(replaced) +a covers 1");
        team[1].stop();
        CHECK(team[0].tick(0) == "-a(seat_lost) +idle");
    }
    SUBCASE("is not blocked by a waiter that changes its mind or dies") {
        SUBCASE("changes its mind") { team[0].a = 0, team[0].tick(10); }
        SUBCASE("dies") { const auto dead = std::move(team[0].mind); }
        CHECK(team[1].tick() == "+idle");
        CHECK(team[2].tick() == "+a leads 1");
    }
    SUBCASE("falls apart if a partner declines the call") {
        CHECK(team[1].tick() == "+a leads 0");
        team[0].a = 0;
        CHECK(team[0].tick(0) == "");
        CHECK(team[1].tick(0) == "-a(seat_lost) +idle");
        CHECK(team.coordinator.seats_taken() == 0);
    }
}

TEST_CASE("a group forms around an inner option that is its outer option's only choice") {
    Team team{urge::brain(option("look", a).options(option("pair", 1).claim({.pool = "p", .seats = 2, .needs = 2})))};
    CHECK(team.tick() == "|+look +look/pair||");
    CHECK(team.tick(0) == "+look +look/pair|||");
}

TEST_CASE("a takeover") {
    Team team{urge::brain(option("a", a).claim({.pool = "gun", .takeover = 0.5F}).commit(2), option("idle", 0.1))
                  .interval(1)};
    CHECK(team.tick() == "+a|+idle|+idle|");
    team[2].a = 1.6F, team[1].a = 1.5F;
    CHECK(team.tick() == "|||"); // The holder is committed.
    CHECK(team.tick() == "|||"); // The bid is made.
    SUBCASE("gives the seat to the bidder, and to nobody else, once the holder has ended") {
        CHECK(team[2].tick(0) == "");
        CHECK(team[0].tick(0) == "-a(seat_lost) +idle");
        CHECK(team[1].tick() == "");
        CHECK(team[2].tick(0) == "-idle(replaced) +a");
    }
    SUBCASE("is called off if the bidder goes first") {
        team[2].stop();
        CHECK(team[0].tick(0) == "");
    }
}

TEST_CASE("a bidder that one more seat would not let in unseats nobody") {
    Team team{claiming({.pool = "p", .seats = 2})};
    team[2].set_brain(claiming({.pool = "p", .seats = 1, .takeover = 0.0F}));
    team[2].a = 9;
    CHECK(team.tick() == "+a|+a|+idle|");
    CHECK(team.tick() == "|||");
}

TEST_CASE("each member of a group has its turn, even if the first finishes at once") {
    Team team{
        claiming({.pool = "p", .seats = 2, .needs = 2}, urge::on_begin([](Actor&) { return Status::succeeded; }))};
    team[2].a = 0;
    CHECK(team.tick() == "+idle|+a -a(succeeded)|+idle|");
    CHECK(team[0].tick() == "-idle(replaced) +a -a(succeeded)");
    CHECK(team[1].tick() == "+idle");
}

TEST_CASE("two claims in one chain") {
    const auto pair = option("pair", 1).claim({.pool = "q", .seats = 2, .needs = 2});
    SUBCASE("form both their groups") {
        Team team{urge::brain(option("squad", a).claim({.pool = "p", .seats = 2, .needs = 2}).options(pair))};
        CHECK(team.tick() == "|+squad +squad/pair||");
        CHECK(team.tick() == "+squad +squad/pair|||");
    }
    SUBCASE("unseat nobody while the group is missing") {
        Team team{claiming({.pool = "p"})};
        team[2].set_brain(urge::brain(option("squad", a + 5).claim({.pool = "p", .takeover = 0.0F}).options(pair)));
        CHECK(team.tick() == "+a|+idle||");
        CHECK(team.tick() == "|||");
    }
}

TEST_CASE("a waiter whose brain is changed counts no more") {
    Team team{claiming({.pool = "p", .seats = 2, .needs = 2})};
    team[0].tick();
    team[0].set_brain(urge::brain<Actor>(option("idle", 0.1)));
    CHECK(team[1].tick() == "+idle");
}

TEST_CASE("holders can be stopped while they are listed") {
    Team team{claiming({.pool = "p", .seats = 3})};
    team.tick();
    for (const urge::Holder holder : team.coordinator.holders("p")) team[holder.agent].stop();
    CHECK(team.coordinator.seats_taken() == 0);
}

} // namespace claim_tests
