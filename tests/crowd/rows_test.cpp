#include "fixture.hpp"

#include <urge/crowd/snapshot.hpp>
#include <urge/testing.hpp>

namespace rows {

using namespace flock;
using Indices = std::vector<std::size_t>;

Indices removed(const urge::Crowd<Sheep>& crowd) { return {crowd.removed().begin(), crowd.removed().end()}; }

TEST_CASE("removing a row ends it, and the last row takes its place with its own action, seed and observer") {
    for (const auto& brain : both_brains()) {
        std::vector<Sheep> sheep{{}, {}, {.hunger = 0, .fear = 1}};
        urge::Crowd crowd{brain, 3, {.seed = 10}};
        support::EventLog log;
        crowd[2].observe(&log);
        crowd.tick(sheep, 0.1);
        CHECK(crowd[0].remove(sheep[0]));
        CHECK(sheep[0].take() == "+g g -g:stopped");
        swap_and_pop(sheep, 0);
        CHECK(crowd[0].id() == 12);
        CHECK(crowd[0].current() == "bolt");
        support::EventLog lamb;
        CHECK(crowd.add({.observer = &lamb}) == 2);
        sheep.emplace_back();
        CHECK(crowd[2].id() == 13);
        CHECK(crowd[2].current().empty());
        sheep[0].hunger = 1;
        crowd.tick(sheep, 0.1);
        CHECK(sheep[0].take() == "+b b -b:replaced +g g");
        CHECK(log.take() == "+bolt -bolt(replaced) +graze");
        CHECK(lamb.take() == "+graze");
        CHECK(removed(crowd).empty());
    }
}

TEST_CASE("a row that is removed twice from its own execute ends once, and its neighbours still tick") {
    for (const auto& brain : both_brains()) {
        std::vector<Sheep> sheep(3);
        urge::Crowd crowd{brain, 3};
        sheep[1].hook = [&](const std::string& what) {
            if (what != "+g") CHECK(!crowd[1].remove(sheep[1]));
            CHECK(crowd[1].is_leaving() == (what != "+g"));
            if (what == "g") sheep[1].log += " returns";
        };
        crowd.tick(sheep, 0.1);
        CHECK(sheep[1].log == "+g g returns -g:stopped");
        CHECK(sheep[0].log == "+g g");
        CHECK(sheep[2].log == "+g g");
        CHECK(removed(crowd) == Indices{1});
        CHECK_SAYS(support::misuse_in([&] { crowd.tick(sheep, 0.1); }), "a crowd of 2 rows was given 3 agents");
    }
}

TEST_CASE("a forgotten row gets no further callback, whoever forgets it and whenever") {
    for (const auto& brain : both_brains()) {
        std::vector<Sheep> sheep(70);
        urge::Crowd crowd{brain, sheep.size()};
        crowd.tick(sheep, 0.1);
        for (Sheep& one : sheep) one = {.hunger = 0, .fear = 1};
        sheep[1].hook = [&](const std::string&) { crowd[1].forget(); };
        sheep[2].hook = [&](const std::string& what) {
            if (what != "+b") return;
            for (const std::size_t row : {0U, 2U, 3U, 69U}) crowd[row].forget();
        };
        crowd.tick(sheep, 0.1);
        CHECK(sheep[0].log == "-g:replaced +b b");
        CHECK(sheep[1].log == "-g:replaced");
        CHECK(sheep[2].log == "-g:replaced +b");
        CHECK(sheep[3].log.empty());
        CHECK(sheep[69].log.empty());
        CHECK(removed(crowd) == Indices{69, 3, 2, 1, 0});
        crowd[5].forget();
        CHECK(crowd.size() == 64);
        CHECK(sheep[5].log == "-g:replaced +b b");
    }
}

TEST_CASE("no source is asked about an agent that was forgotten earlier in the tick") {
    const auto alive = urge::input("alive", [](const Sheep& self) {
        if (self.hunger < 0) FAIL("a dead sheep was read");
        return self.hunger;
    });
    std::vector<Sheep> sheep(2200); // More than one wave.
    urge::Crowd crowd{urge::brain(urge::option("graze", alive, Logged<'g'>{}).threshold(-1)).interval(0), sheep.size()};
    sheep[0].hook = [&](const std::string&) {
        sheep[2199].hunger = -1;
        crowd[2199].forget();
    };
    crowd.tick(sheep, 0.1);
    CHECK(removed(crowd) == Indices{2199});
}

TEST_CASE("a callback may add rows though that moves every agent, and they begin in the next tick") {
    for (const auto& brain : both_brains()) {
        std::vector<Sheep> sheep(2);
        urge::Crowd crowd{brain, 2};
        sheep[0].hook = [&](const std::string& what) {
            for (int i = 0; i < 200 && what == "+g"; ++i) {
                crowd.add();
                sheep.emplace_back();
            }
        };
        crowd.tick(sheep, 0.1);
        CHECK(sheep[0].log == "+g g");
        CHECK(sheep[1].log == "+g g");
        CHECK(sheep[2].log.empty());
        crowd.tick(sheep, 0.1);
        CHECK(sheep[201].log == "+g g");
    }
}

TEST_CASE("a row that another removes gets all its ends, though the first makes every agent move") {
    const auto brain = urge::brain(urge::option("graze", hunger, Logged<'g'>{}, Logged<'h'>{})).interval(0);
    std::vector<Sheep> sheep(2);
    urge::Crowd crowd{brain, 2};
    crowd.tick(sheep, 0.1);
    sheep[0].hook = [&](const std::string&) { crowd[1].remove(sheep[1]); };
    sheep[1] = {.hook = [&](const std::string&) {
        crowd.add();
        sheep.emplace_back();
        sheep.shrink_to_fit();
    }};
    crowd.tick(sheep, 0.1);
    CHECK(sheep[1].log == "-h:stopped -g:stopped");
}

TEST_CASE("a source that throws leaves only its own row undecided, until the next tick") {
    const auto risky = urge::input("risky", [](const Sheep& self) {
        if (self.fear > 0) throw std::runtime_error{"lost"};
        return 1;
    });
    std::vector<Sheep> sheep{{}, {.fear = 1}};
    urge::Crowd crowd{urge::brain(urge::option("graze", risky, Logged<'g'>{})).interval(10), 2};
    CHECK_THROWS_AS(crowd.tick(sheep, 10), std::runtime_error);
    CHECK(sheep[0].log == "+g g");
    CHECK(sheep[1].log == "");
    sheep[1].fear = 0;
    crowd.tick(sheep, 0);
    for (const Sheep& one : sheep) CHECK(one.log == "+g g");
}

TEST_CASE("a row cannot be restored in the middle of a change of brain") {
    std::vector<Sheep> sheep(2);
    urge::Crowd crowd{both_brains()[0], 2};
    crowd.tick(sheep, 0.1);
    const auto grazing = *crowd[0].save();
    std::string refusal;
    sheep[1].hook = [&](const std::string&) { refusal = crowd[0].restore(grazing).error().message(); };
    crowd.set_brain(sheep, urge::brain(urge::option("rest", 1, Logged<'r'>{})));
    CHECK_SAYS(std::string_view{refusal}, "changing its brain");
}

struct Pasture {
    std::vector<int> tufts;
    mutable int listings = 0;
};

template <class Action>
urge::Brain<Sheep, Pasture> tuft_brain(Action action) {
    const auto tufts =
        urge::targets("tufts", [](const Sheep&, const Pasture& pasture) { return ++pasture.listings, pasture.tufts; });
    const auto lushness = tufts.input("lushness", [](const Sheep&, int tuft) { return 100 - tuft; });
    return urge::brain(
               urge::option("eat", lushness * hunger, action).for_each(tufts).claim({.pool = "tuft", .per = "tufts"}))
        .interval(0);
}

TEST_CASE("a claim keeps a row from beginning on a target that an earlier row has just used up") {
    const auto eat = [](Sheep& self, Pasture& pasture, int tuft) {
        self.note(std::to_string(tuft) + (std::erase(pasture.tufts, tuft) == 1 ? " eaten" : " missing"));
        return urge::Status::succeeded;
    };
    urge::Coordinator seats;
    urge::Crowd crowd{tuft_brain(eat), 2, {.coordinator = &seats}};
    std::vector<Sheep> sheep(2);
    Pasture pasture{{1, 2}};
    crowd.tick(sheep, pasture, 0.1);
    CHECK(sheep[0].log == "1 eaten");
    CHECK(sheep[1].log == "2 eaten");
}

TEST_CASE("a row that is refused many seats decides once, and still sees one of them come free") {
    urge::Coordinator seats;
    urge::Crowd crowd{tuft_brain([](Sheep&, Pasture&) {}), 41, {.coordinator = &seats}};
    std::vector<Sheep> sheep(41);
    Pasture pasture;
    while (pasture.tufts.size() < 40) pasture.tufts.push_back(static_cast<int>(pasture.tufts.size()));
    crowd.tick(sheep, pasture, 0.1);
    pasture.listings = 0;
    crowd.tick(sheep, pasture, 0.1);
    CHECK(pasture.listings == 41);
    sheep[39].hunger = 0;
    crowd.tick(sheep, pasture, 0.1);
    CHECK(crowd[40].target() == 39U);
}

TEST_CASE("after a callback has thrown, its row is stopped and nothing is lost") {
    for (const auto& brain : both_brains())
        for (const std::string moment : {"-g:replaced", "+b", "b"}) {
            std::vector<Sheep> sheep(3);
            urge::Crowd crowd{brain, 3};
            crowd.tick(sheep, 0.1);
            for (Sheep& one : sheep) one = {.hunger = 0, .fear = 1};
            sheep[1].hook = [&](const std::string& what) {
                if (what != moment) return;
                crowd[0].remove(sheep[0]);
                throw std::runtime_error{what};
            };
            CHECK_THROWS_AS(crowd.tick(sheep, 0.1), std::runtime_error);
            CHECK(crowd.size() == 3);
            CHECK(std::exchange(sheep[2].log, {}) == "-g:replaced +b b");
            CHECK_SAYS(crowd.save().error().message(), "row 0 is being removed");
            sheep[1] = {.hunger = 0, .fear = 1};
            crowd.tick(sheep, 0.1);
            CHECK(sheep[0].log == "-g:replaced +b b -b:stopped");
            CHECK(sheep[1].log == (moment == "-g:replaced" ? "+b b" : "-b:stopped +b b"));
            CHECK(sheep[2].log == "b");
            CHECK(removed(crowd) == Indices{0});
        }
}

TEST_CASE("one row's option is disabled or forced, and the others' is not") {
    for (const auto& brain : both_brains()) {
        std::vector<Sheep> sheep(3, {.fear = 0.5F});
        sheep[2].fear = 0;
        urge::Crowd crowd{brain, 3};
        crowd[1].disable("graze");
        crowd[2].force("bolt");
        crowd.tick(sheep, 0.1);
        CHECK(crowd[0].current() == "graze");
        CHECK(crowd[1].current() == "bolt");
        CHECK(crowd[2].current() == "bolt");
        CHECK(crowd[1].top(sheep[1], 5).size() == 1);
        CHECK_SAYS(urge::explain(crowd[1], sheep[1]).text(), "disabled");
    }
}

TEST_CASE("a brain that a callback asks for comes at the end of the tick") {
    const auto brains = both_brains();
    const auto calm = urge::brain(urge::option("graze", hunger, Logged<'g'>{})).interval(0);
    std::vector<Sheep> sheep{{}, {.hunger = 0, .fear = 1}};
    urge::Crowd crowd{brains[0], 2};
    sheep[0].hook = [&](const std::string&) { crowd.set_brain(sheep, calm); };
    crowd.tick(sheep, 0.1);
    CHECK(sheep[0].log == "+g g");
    CHECK(sheep[1].log == "+b b -b:stopped");
    CHECK(crowd[0].current() == "graze");
    CHECK(crowd.brain().graph().options.size() == 1);
}

TEST_CASE("seats go in row order, the next best runs in the same tick, and a row that goes frees its seat") {
    const auto brain = urge::brain(urge::option("drink", hunger, Logged<'d'>{}).claim({.pool = "trough"}),
                                   urge::option("wait", 0.1F, Logged<'w'>{}))
                           .interval(0);
    urge::Coordinator seats;
    std::vector<Sheep> sheep(3);
    {
        urge::Crowd crowd{brain, 3, {.coordinator = &seats}};
        crowd.tick(sheep, 0.1);
        CHECK(sheep[0].log == "+d d");
        CHECK(sheep[1].log == "+w w");
        crowd[0].forget();
        swap_and_pop(sheep, 0);
        CHECK(seats.seats_taken() == 0);
        crowd.tick(sheep, 0.1);
        CHECK(*seats.holders("trough").begin() == urge::Holder{2, 0});
    }
    CHECK(seats.seats_taken() == 0);
}

TEST_CASE("a row that is not due still finds that a snapshot has taken its seat") {
    const auto brain =
        urge::brain(urge::option("drink", hunger, Logged<'d'>{}).claim({.pool = "trough"})).interval(100);
    urge::Coordinator seats;
    const auto empty = *seats.save();
    std::vector<Sheep> sheep(1);
    urge::Crowd crowd{brain, 1, {.coordinator = &seats}};
    crowd.tick(sheep, 0.1);
    REQUIRE(seats.restore(empty));
    crowd.tick(sheep, 0.1);
    CHECK(sheep[0].log == "+d d -d:seat_lost +d d");
}

TEST_CASE("a mind moves between a reasoner and a row with its timers") {
    const auto brain = urge::brain(urge::option("graze", hunger, Logged<'g'>{}).cooldown(1)).interval(0);
    std::vector<Sheep> sheep(1);
    urge::Reasoner reasoner{brain};
    reasoner.tick(sheep[0], 50);
    reasoner.stop(sheep[0]);
    urge::Crowd crowd{brain, 1};
    REQUIRE(crowd[0].restore(*reasoner.save()));
    crowd.tick(sheep, 0.9);
    CHECK(crowd[0].current().empty());
    crowd.tick(sheep, 0.1);
    REQUIRE(reasoner.restore(*crowd[0].save()));
    CHECK(reasoner.current() == "graze");
}

TEST_CASE("a damaged crowd snapshot is refused and changes nothing") {
    std::vector<Sheep> sheep(2);
    urge::Crowd crowd{both_brains()[0], 2};
    const auto early = *crowd.save();
    crowd.tick(sheep, 0.1);
    const auto before = *crowd.save();
    const auto content = urge::detail::unseal(urge::detail::crowd_snapshot, early)->content;
    for (std::size_t size = 0; size < content.size(); ++size) {
        std::vector<std::byte> cut(early.size());
        urge::detail::seal(urge::detail::crowd_snapshot, cut,
                           [&](auto& writer) { writer.put_raw(content.data(), size); });
        CHECK_SAYS(crowd.restore(cut).error().message(), "corrupt");
    }
    CHECK_SAYS(crowd.restore(*crowd[0].save()).error().message(), "not a crowd snapshot");
    CHECK(*crowd.save() == before);
}

TEST_CASE("a bad value is a fault of its own row alone, and a bad dt of all") {
    for (const auto& brain : both_brains()) {
        std::vector<Sheep> sheep(20);
        sheep[7].hunger = std::numeric_limits<float>::quiet_NaN();
        urge::Crowd crowd{brain, sheep.size()};
        crowd.tick(sheep, 0.1);
        crowd.tick(sheep, -1);
        for (std::size_t row = 0; row < sheep.size(); ++row) CHECK(crowd[row].faults() == (row == 7 ? 3 : 1));
        CHECK(crowd[7].current().empty());
        CHECK(crowd.time() == 0.1);
    }
}

TEST_CASE("a recorder on one row holds what it holds for a reasoner") {
    const auto brain = both_brains()[0];
    urge::Recorder of_row{brain};
    urge::Recorder of_reasoner{brain};
    urge::Crowd crowd{brain, 3};
    urge::Reasoner reasoner{brain, {.seed = 1, .observer = &of_reasoner}};
    crowd[1].observe(&of_row);
    std::vector<Sheep> sheep(3, {.hunger = 0.5F});
    for (const float scare : {0.0F, 1.0F, 0.25F}) {
        sheep[1].fear = scare;
        crowd.tick(sheep, 0.1);
        reasoner.tick(sheep[1], 0.1);
    }
    CHECK(of_row.trace().decisions.size() == 3);
    CHECK(*of_row.trace().to_bytes() == *of_reasoner.trace().to_bytes());
}

TEST_CASE("misuse of a crowd is named") {
    using support::misuse_in;
    std::vector<Sheep> sheep(1);
    urge::Crowd crowd{both_brains()[0], 1};
    CHECK_SAYS(misuse_in([&] { return crowd[1].id(); }), "this crowd has no row 1; its size is 1");
    CHECK_SAYS(misuse_in([&] { crowd.set_budget(0); }), "at least 1");
    CHECK_SAYS(misuse_in([&] { crowd.reserve(~std::size_t{0}); }), "at most 1,073,741,824 rows");
    CHECK_SAYS(misuse_in([&] { crowd.add({.interval = -1}); }), "an interval must be 0 or more");
    sheep[0].hook = [&](const std::string&) {
        CHECK_SAYS(misuse_in([&] { crowd.tick(sheep, 0.1); }), "ticked by one of its own callbacks");
        CHECK_SAYS(crowd.save().error().message(), "own callbacks");
        CHECK_SAYS(crowd[0].save().error().message(), "own callbacks");
    };
    crowd.tick(sheep, 0.1);
    CHECK(sheep[0].log == "+g g");
}

} // namespace rows
