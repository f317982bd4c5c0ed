#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include "colony/drawing.hpp"

#include <oneapi/tbb/global_control.h>

#include <atomic>
#include <bit>
#include <thread>

namespace colony_test {

using namespace colony;

/// Counts each worker's decisions, and those that were made off the thread that ticks.
struct Spy {
    std::thread::id ticker = std::this_thread::get_id();
    std::atomic<std::size_t> elsewhere = 0;
    std::vector<unsigned> decisions;

    /// Gives the workers one more option, which never wins. Its rank has it scored in every decision.
    explicit Spy(Colony& colony) : decisions(colony.capacity()) {
        using namespace design;
        const auto spy = urge::input("spy", [this](entt::entity self) {
            ++decisions.at(entt::to_entity(self));
            elsewhere += std::this_thread::get_id() != ticker ? 1U : 0U;
            return 0.0F;
        });
        colony.crowd.set_brain(
            colony.workers, colony,
            urge::brain(farm, mine, eat, design::sleep, stroll, raise_child, die, option("spy", spy).rank(2)));
    }
};

/// Every entity has its own row, and every place in a crew belongs to a worker whose mind is on that job.
bool is_in_step(Colony& colony) {
    bool sound = colony.crowd.size() == colony.workers.size() && colony.bodies.size() == colony.workers.size();
    std::size_t at_work = 0;
    for (std::size_t row = 0; sound && row < colony.workers.size(); ++row) {
        const entt::entity worker = colony.workers[row];
        sound = colony.registry.valid(worker) && colony.minds.get(worker).row == row &&
                colony.crowd[row].id() == entt::to_integral(worker);
        if (const auto job = colony.crowd[row].target()) {
            const Site& site = colony.sites[*job];
            sound = sound && std::count(site.places.begin(), site.places.begin() + site.hired, worker) == 1;
            ++at_work;
        }
    }
    for (const Site& site : colony.sites) at_work -= site.hired;
    return sound && at_work == 0;
}

/// Every mind, and every worker's place.
auto state_of(const Colony& colony) {
    std::vector<std::uint64_t> places;
    places.reserve(colony.workers.size());
    for (const entt::entity worker : colony.workers)
        places.push_back(std::bit_cast<std::uint64_t>(colony.bodies.get(worker).at));
    return std::tuple{colony.workers, places, colony.meals, colony.ore, colony.random.state, *colony.crowd.save()};
}

void play(Simulation& simulation, unsigned frames) {
    while (frames-- != 0) simulation.frame();
}

TEST_CASE("workers come and go in every way, and no entity ever has another's row") {
    Simulation simulation{3, 200, 1};
    Colony& colony = simulation.colony;
    Figures figures;
    while (colony.now < 40) {
        figures.play(simulation);
        REQUIRE(is_in_step(colony));
    }
    const Tally& tally = colony.tally;
    INFO(comings_and_goings(tally));
    for (const std::size_t count : {tally.born, tally.landed, tally.died_old, tally.buried, tally.sailed})
        CHECK(count > 0);
    CHECK(colony.workers.size() == 200 + tally.born + tally.landed - tally.died_old - tally.buried - tally.sailed);
    CHECK(colony.workers.size() > 180);

    double total = figures.share("");
    for (const Glyph& option : option_glyphs) {
        CHECK_MESSAGE(figures.share(option.name) > 2, std::string{option.name});
        total += figures.share(option.name);
    }
    CHECK(total == doctest::Approx(100));

    const std::string picture = draw(colony, figures);
    CHECK(std::count(picture.begin(), picture.end(), '\n') == 23);
    CHECK(picture.find(option_glyphs[0].text()) < picture.rfind(option_glyphs[0].text())); // Not only in the legend.
}

TEST_CASE("a seed gives the same colony on one thread and on four") {
    const tbb::global_control even_on_one_core{tbb::global_control::max_allowed_parallelism, 4};
    const auto played = [](std::uint64_t seed, int threads) {
        Simulation simulation{seed, 2500, threads};
        const Spy spy{simulation.colony};
        for (const entt::entity worker : simulation.colony.workers)
            simulation.colony.mind_of(worker).decide_next_tick();
        play(simulation, 200);
        CHECK((spy.elsewhere > 0) == (threads > 1));
        CHECK(simulation.colony.tally.born > 0);
        CHECK(simulation.colony.tally.died_old > 0);
        CHECK(is_in_step(simulation.colony));
        return state_of(simulation.colony);
    };
    CHECK((played(7, 1) == played(7, 4)));
    CHECK((state_of(Simulation{7, 100, 1}.colony) != state_of(Simulation{8, 100, 1}.colony)));
}

TEST_CASE("a worker thinks as often as its distance from the camera says") {
    Simulation simulation{1, 9, 1};
    Colony& colony = simulation.colony;
    for (const entt::entity worker : colony.workers) {
        colony.lives.get(worker).ends_at = 1000;
        for (const auto& option : option_glyphs) colony.mind_of(worker).disable(option.name);
    }
    Spy spy{colony};
    const std::vector<entt::entity> workers = colony.workers;
    constexpr float gaps[] = {0, 150, 500};
    for (std::size_t i = 0; i < workers.size(); ++i)
        colony.bodies.get(workers[i]).at = colony.camera() + Vec{gaps[i % 3], 0};
    play(simulation, 59);

    for (std::size_t i = 0; i < workers.size(); ++i) CHECK(colony.minds.get(workers[i]).pace == i % 3);
    std::fill(spy.decisions.begin(), spy.decisions.end(), 0U);
    for (int frame = 0; frame < 40; ++frame) colony.crowd.tick(colony.workers, colony, 0.1);
    constexpr unsigned in_four_seconds[] = {20, 4, 2};
    for (std::size_t i = 0; i < workers.size(); ++i) {
        CHECK(spy.decisions[entt::to_entity(workers[i])] >= in_four_seconds[i % 3]);
        CHECK(spy.decisions[entt::to_entity(workers[i])] <= in_four_seconds[i % 3] + 1);
    }
}

TEST_CASE("an entity that a callback destroys is not read later in that tick") {
    using namespace design;
    Simulation simulation{1, 5000, 1};
    Colony& colony = simulation.colony;
    const entt::entity first = colony.workers.front();
    const entt::entity last = colony.workers.back();
    const auto strike = urge::on_begin([=](entt::entity self, Colony& world) {
        if (self == first) world.destroy_in_tick(last);
    });
    colony.crowd.set_brain(colony.workers, colony, urge::brain(farm, option("strike", 1 + broodiness, strike)));
    for (const entt::entity worker : colony.workers) colony.mind_of(worker).decide_next_tick();
    simulation.frame(); // EnTT asserts if a source asks for a component of the dead.
    CHECK(colony.workers.size() == 4999);
    CHECK(is_in_step(colony));
}

TEST_CASE("a colony of one worker lives on") {
    Simulation simulation{1, 1, 1};
    play(simulation, 200 * frames_per_second);
    CHECK_FALSE(simulation.colony.workers.empty());
    CHECK(is_in_step(simulation.colony));
}

} // namespace colony_test
