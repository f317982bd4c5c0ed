// A small test of a brain file, as a game would write one: it loads, ticks, saves and proves.
#include <urge/json.hpp>
#include <urge/testing.hpp>

#include <iostream>

struct Villager {
    float health = 30;
    float zombie_distance = 50;
};

struct Eat {
    float eaten = 0;
    urge::Status execute(Villager& self, float dt) {
        self.health += 10 * dt;
        return (eaten += 10 * dt) < 20 ? urge::Status::running : urge::Status::succeeded;
    }
};

constexpr std::string_view file = R"({
  "urge": 1,
  "inputs": {"health": {"range": [0, 100]}, "zombie": {"range": [0, 50]}},
  "options": [
    {"name": "flee", "rank": 1, "score": {"curve": "zombie", "points": [[5, 1], [15, 0]]}, "actions": ["flee"]},
    {"name": "eat", "score": {"normalize": "health", "from": [100, 20]}, "actions": ["eat"]},
    {"name": "wander", "score": 0.1}
  ],
  "expect": [{"name": "flees", "when": {"lt": ["zombie", 10]}, "wins": "flee"}]
})";

int main() {
    urge::Vocabulary<Villager> vocabulary;
    vocabulary.source("health", &Villager::health);
    vocabulary.source("zombie", [](const Villager& self) { return self.zombie_distance; });
    vocabulary.action("flee", [](Villager& self, float dt) { self.zombie_distance += 8 * dt; });
    vocabulary.action("eat", Eat{});
    const auto brain = *urge::parse_brain(file, vocabulary);

    Villager villager;
    urge::Reasoner reasoner{brain};
    reasoner.tick(villager, 0.2F);
    urge::Reasoner restored{brain};
    if (!restored.restore(*reasoner.save()) || restored.current() != "eat") return 1;
    if (*urge::parse_graph(*urge::to_json(brain.graph())) != brain.graph()) return 1;

    const urge::Proofs proofs = urge::prove(brain);
    std::cout << proofs;
    return proofs ? 0 : 1;
}
