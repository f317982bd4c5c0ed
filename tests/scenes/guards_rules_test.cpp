#include "support/support.hpp"

#include "garrisons.hpp"

#include <urge/testing.hpp>

#include <map>
#include <set>

// What must hold at every moment of the whole scene. Each measure is also taken of a brain that breaks its rule.
namespace guards_rules_test {

using namespace scenes;
using namespace scenes::garrisons;

struct Record {
    int most_shooting = 0;
    int most_in_melee = 0;
    int most_at_one_noise = 0;
    int longest_alone_at_a_noise = 0; ///< In frames, as are the next two.
    int longest_idle = 0;
    int longest_motionless = 0;
    int sightings = 0;
    int frames_staring = 0; ///< A guard saw the intruder, and was not in combat by the end of the frame.
    int noises_checked = 0;
    std::set<std::string, std::less<>> options;
    std::vector<urge::HealthReport> reports;
};

/// Counts at every begin and end, so that it would see an overlap within one frame.
class Umpire : public urge::Observer {
public:
    explicit Umpire(Record& record) : record_(record) {}

    void on_begin(const urge::Event& event) override {
        record_.options.emplace(event.option);
        count(event, 1);
    }
    void on_end(const urge::Event& event, urge::Ended /*why*/) override { count(event, -1); }

    void after_frame(const Simulation& simulation) {
        watches_.resize(simulation.minds.size());
        for (std::size_t i = 0; i < watches_.size(); ++i) {
            const Guard& guard = simulation.world.guards[i];
            const std::string_view doing = simulation.minds[i].current();
            Watch& watch = watches_[i];
            const bool alone = doing == "investigate/go_to_noise" && at_noise_[*simulation.minds[i].target()] < 2;
            extend(watch.alone, alone, record_.longest_alone_at_a_noise);
            const bool has_started = simulation.world.frames > 3; // First decisions are spread over four frames.
            extend(watch.idle, has_started && doing.empty(), record_.longest_idle);
            extend(watch.motionless,
                   guard.at == watch.last.at && guard.facing == watch.last.facing && doing == watch.doing,
                   record_.longest_motionless);
            record_.sightings += guard.sees_intruder && !watch.last.sees_intruder;
            record_.frames_staring += guard.sees_intruder && !doing.starts_with("combat");
            watch.last = guard;
            watch.doing = doing;
        }
    }

private:
    struct Watch {
        Guard last{};
        std::string_view doing{};
        int alone = 0;
        int idle = 0;
        int motionless = 0;
    };

    static void extend(int& streak, bool goes_on, int& longest) {
        streak = goes_on ? streak + 1 : 0;
        longest = std::max(longest, streak);
    }

    void count(const urge::Event& event, int change) {
        const auto add = [&](int& now, int& most) { most = std::max(most, now += change); };
        if (event.option == "combat/shoot") add(shooting_, record_.most_shooting);
        if (event.option == "combat/melee") add(in_melee_, record_.most_in_melee);
        if (event.option == "investigate/go_to_noise") add(at_noise_[*event.target], record_.most_at_one_noise);
    }

    Record& record_;
    int shooting_ = 0;
    int in_melee_ = 0;
    std::map<std::uint64_t, int> at_noise_;
    std::vector<Watch> watches_;
};

void play(Record& record, const Brain& brain, World world, int seconds) {
    Umpire umpire{record};
    urge::Health health{brain, {.every_option = false}};
    urge::Observers both{&umpire, &health};
    Simulation simulation{std::move(world), brain, &both};
    while (simulation.world.seconds() < seconds) {
        simulation.tick();
        umpire.after_frame(simulation);
    }
    record.reports.push_back(health.report());
    record.noises_checked += simulation.world.noises_checked;
}

Record record_of(const Brain& brain, World world, int seconds) {
    Record record;
    play(record, brain, std::move(world), seconds);
    return record;
}

/// A noise and a fight in each of 16 levels: four with all 30 guards, and the rest with fewer, which is quicker.
const Record& many_seeds() {
    static const Record record = [] {
        Record all;
        for (std::uint64_t seed = 1; seed <= 16; ++seed) play(all, sound(), World{seed, seed <= 4 ? 30U : 10U}, 35);
        return all;
    }();
    return record;
}

World ring_of_guards() { return quiet_hall(1, {{-3, 0}, {3, 0}, {0, -3}, {0, 3}, {2, 2}, {-2, -2}}); }

World brawl() {
    World world = ring_of_guards();
    start_fight(world);
    return world;
}

TEST_CASE("guards: at most one shoots") {
    CHECK(many_seeds().most_shooting == 1);
    const Brain unclaimed = with_option("combat/shoot", [](auto& shoot) { shoot.claim.reset(); });
    CHECK(record_of(unclaimed, brawl(), 1).most_shooting > 1);
}

TEST_CASE("guards: at most two are in melee") {
    CHECK(many_seeds().most_in_melee == 2);
    const Brain unclaimed = with_option("combat/melee", [](auto& melee) { melee.claim.reset(); });
    CHECK(record_of(unclaimed, brawl(), 1).most_in_melee > 2);
}

TEST_CASE("guards: they go to a noise in pairs") {
    CHECK(many_seeds().noises_checked >= 8);
    CHECK(many_seeds().most_at_one_noise == 2);
    CHECK(many_seeds().longest_alone_at_a_noise <= frames_per_second / 5); // Until he next decides.

    World lone = quiet_hall(1, {{-6, 0}});
    lone.make_noise(hall);
    CHECK_FALSE(record_of(sound(), lone, 2).options.contains("investigate/go_to_noise"));
    const Brain goes_alone = with_option("investigate/go_to_noise", [](auto& go) { go.claim->needs = 1; });
    CHECK(record_of(goes_alone, lone, 2).longest_alone_at_a_noise > frames_per_second);

    World crowd = ring_of_guards();
    crowd.make_noise(hall);
    const Brain all_go = with_option("investigate/go_to_noise", [](auto& go) { go.claim->seats.value = 9; });
    CHECK(record_of(all_go, crowd, 1).most_at_one_noise > 2);
}

TEST_CASE("guards: a sighting starts combat before the next frame is drawn") {
    CHECK(many_seeds().sightings > 50);
    CHECK(many_seeds().frames_staring == 0);
    const Brain unranked = with_option("combat", [](auto& combat) { combat.rank.value = 0; });
    CHECK(record_of(unranked, brawl(), 1).frames_staring > 0);
}

TEST_CASE("guards: none is ever frozen") {
    CHECK(many_seeds().longest_idle <= 1);                           // The frame in which an option finishes.
    CHECK(many_seeds().longest_motionless < 15 * frames_per_second); // The longest rest or chat is shorter.

    const Brain nothing_to_do = with_option("routine", [](auto& routine) { routine.weight = 0; });
    const Record frozen = record_of(nothing_to_do, quiet_hall(1, {{0, 0}}), 16);
    CHECK(frozen.longest_idle > 1);
    CHECK(frozen.longest_motionless >= 15 * frames_per_second);
}

TEST_CASE("guards: the health report finds nothing wrong") {
    for (const urge::HealthReport& report : many_seeds().reports) CHECK(report.healthy());
}

TEST_CASE("guards: every option gets used") {
    for (const urge::Graph::Option& state : sound().graph().options)
        for (const urge::Graph::Option& option : state.options) {
            const std::string path{state.name + '/' + option.name};
            CHECK_MESSAGE(many_seeds().options.contains(path), path);
        }
}

} // namespace guards_rules_test
