#include "support/support.hpp"

#include <limits>

namespace consideration_tests {

enum class Phase : std::uint8_t { day, night };

struct Body {
    double mass = 80;
};

struct Padding {
    int unused = 0;
};

struct Villager : Padding, Body {
    float health = 40;
    int arrows = 3;
    bool armed = true;
    Phase phase = Phase::night;
    [[nodiscard]] float hurt() const noexcept { return 100 - health; }
};

struct Weather {
    float cold = 0.25F;
};

const auto health = urge::input("health", &Villager::health, {0, 100});
const auto armed = urge::input("armed", &Villager::armed);
const Villager one;

TEST_CASE("sources are members, member functions and lambdas, and their types follow what they return") {
    const auto arrows = urge::input("arrows", &Villager::arrows, {0, 2});
    const auto phase = urge::input("phase", &Villager::phase);
    const auto mass = urge::input<Villager>("mass", &Villager::mass);
    const auto generic = urge::input<Villager>("generic", [](const auto& v) { return v.health / 16; });
    CHECK(urge::input("hurt", &Villager::hurt)(one) == 60);
    CHECK(arrows(one) == 2);
    CHECK((phase == Phase::night)(one) == 1);
    CHECK(mass(one) == 80);
    CHECK(generic(one) == 2.5F);
    CHECK(generic.type(urge::InputType::integer)(one) == 2);
    const auto brain = urge::brain(urge::option("a", health * arrows * armed * phase * mass));
    std::vector<urge::InputType> types;
    for (const auto& input : brain.graph().inputs) types.push_back(input.type);
    using enum urge::InputType;
    CHECK(types == std::vector{number, integer, boolean, integer, number});
}

TEST_CASE("a value outside its range reads as the nearer end, and a NaN as the default") {
    Villager odd;
    odd.health = -std::numeric_limits<float>::infinity();
    CHECK(health(odd) == 0);
    CHECK(urge::input("any", &Villager::health)(odd) == std::numeric_limits<float>::lowest());
    odd.health = std::numeric_limits<float>::quiet_NaN();
    CHECK(health.default_value(70)(odd) == 70);
    CHECK(urge::input("high", &Villager::health, {5, 9})(odd) == 5);
}

TEST_CASE("each operator and function is its rule") {
    const auto x = health / 100;
    CHECK((1 + health - 2 * health)(one) == -39);
    CHECK((-health)(one) == -40);
    CHECK((health / (health - 40))(one) == 0);
    CHECK(((health < 40) + 2 * (health <= 40) + 4 * (health > 40) + 8 * (health >= 40) + 16 * (health == 40) +
           32 * (health != 40))(one) == 26);
    CHECK((armed && x)(one) == 0);
    CHECK((x || armed)(one) == 1);
    CHECK((!x)(one) == 1);
    CHECK(urge::min(health, 7, 9)(one) == 7);
    CHECK(urge::max(1, health)(one) == 40);
    CHECK(urge::average(health, 1, 1)(one) == 14);
    CHECK(urge::abs(1 - health)(one) == 39);
    CHECK(urge::if_else(armed, health, 5)(one) == 40);
    CHECK(urge::clamp(health)(one) == 1);
    CHECK(urge::clamp(health, 50, 60)(one) == 50);
    CHECK(urge::normalize(health, 50, 10)(one) == 0.25F);
    CHECK(urge::compensate(x, 0.5)(one) == doctest::Approx(0.52 * 0.625));
    CHECK(urge::geomean(x, 0.1)(one) == doctest::Approx(0.2));
    CHECK(urge::curve(health, {{0, 0}, {32, 1}, {48, 0}})(one) == 0.5F);
    CHECK(urge::keyframes(health, {{.x = 30, .y = 0}, {.x = 70, .y = 1}})(one) == doctest::Approx(0.15625));
    CHECK(urge::curve(x, urge::Shape::polynomial, {.exponent = 2})(one) == doctest::Approx(0.16));
    CHECK((urge::since("rest") + urge::running("rest") + urge::running_for("rest"))(one) == 1e9F);
}

TEST_CASE("a consideration is called alone with the world and a target, and only its first call allocates") {
    const auto fires = urge::targets("fires", [](const Villager&) { return std::vector<int>{}; });
    const auto warmth = fires.input("warmth", [](const Villager&, const Weather& weather, int fire) {
        return weather.cold * static_cast<float>(fire);
    });
    const urge::Consideration<Villager, Weather&, int> both = warmth + health;
    CHECK(both(one, Weather{}, 8) == 42);
    float again = 0;
    CHECK(support::allocations_in([&] { again = both(one, Weather{1}, 8); }) == 0);
    CHECK(again == 48);
}

TEST_CASE("a named consideration stands once in the graph, and its input is read once however many options share it") {
    int reads = 0;
    const auto hunger = (urge::input("food", [&](const Villager&) { return ++reads, 0.25F; }) * 2).named("hunger");
    const auto brain = urge::brain(urge::option("eat", hunger), urge::option("hunt", hunger * armed + hunger));
    REQUIRE(brain.graph().considerations.size() == 1);
    CHECK(brain.graph().options[0].score == urge::Expression{.rule = urge::Rule::name, .name = "hunger"});
    urge::Reasoner mind{brain};
    mind.tick(Villager{}, 0);
    CHECK(mind.current() == "hunt");
    CHECK(reads == 1);
}

TEST_CASE("long sums and heavy sharing stay within the limits") {
    urge::Consideration<Villager> sum = health;
    urge::Consideration<Villager> doubled = health;
    for (int i = 0; i < 300; ++i) sum = sum + 1;
    for (int i = 0; i < 25; ++i) doubled = urge::max(doubled, doubled) * 2;
    CHECK(sum(one) == 340);
    CHECK(doubled(one) == 40 * 0x1p25F);
}

struct Stretch {
    static void begin(Body& self) { self.mass = 1; }
};

TEST_CASE("an action may take a base class of the agent") {
    Villager villager;
    urge::Reasoner{urge::brain(urge::option("stretch", health, Stretch{}))}.tick(villager, 0);
    CHECK(villager.mass == 1);
}

TEST_CASE("a C++ brain's graph can be edited and compiled again") {
    const auto brain = urge::brain(urge::option(
                                       "a", health, Stretch{}, [](Villager&) {}, Stretch{})
                                       .cooldown(0.3F),
                                   urge::option("b", 50), urge::expect("calm").when(health < 50).wins("b"));
    urge::Graph graph = brain.graph();
    CHECK(graph.options[0].actions == std::vector<urge::Graph::Action>{{"a.Stretch"}, {"a.function"}, {"a.Stretch.2"}});
    CHECK(graph.options[0].cooldown == 0.3);
    CHECK(graph.expect.at(0).wins == "b");
    graph.options[0].weight = 2;
    urge::Reasoner mind{*urge::compile(graph, brain.vocabulary())};
    mind.tick(Villager{}, 0);
    CHECK(mind.current() == "a");
}

} // namespace consideration_tests
