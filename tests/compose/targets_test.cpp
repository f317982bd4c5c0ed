#include "support/support.hpp"

namespace targets_test {

struct Card {
    int id;
    int cost;
    [[nodiscard]] bool is_free() const { return cost == 0; }
};

struct Player {
    std::vector<Card> hand{{7, 2}, {8, 5}, {9, 0}};
};

TEST_CASE("an input of a target need not take the agent") {
    const auto hand = urge::targets("hand", &Player::hand);
    const auto cost = hand.input("cost", &Card::cost, {0, 4});
    const auto gift = hand.input("gift", &Card::is_free);
    const auto half = hand.input("half", [](Card card) { return static_cast<float>(card.cost) / 2; });
    Player player;
    CHECK(cost(player, player.hand[1]) == 4);
    CHECK(gift(player, player.hand[2]) == 1);
    CHECK(half(player, player.hand[1]) == 2.5F);

    const auto brain = urge::brain(urge::option("play", cost + gift).for_each(hand));
    CHECK(brain.graph().inputs.at(0).type == urge::InputType::integer);
    CHECK(brain.graph().inputs.at(1).type == urge::InputType::boolean);
    urge::Reasoner mind{brain};
    mind.tick(player, 1);
    CHECK(mind.target() == 8U);
}

} // namespace targets_test
