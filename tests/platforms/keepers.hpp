#pragma once

#include <urge/urge.hpp>

#include <vector>

// The game that wrote the files in fixtures/. Its types are as frozen as they are.
namespace keepers {

struct Keeper {
    float health = 100;
    int arrows = 3;
    std::vector<std::uint32_t> food{};
    std::string at{};
};

/// Saved as raw bytes.
struct Chew {
    float seconds;

    urge::Status execute(Keeper& /*self*/, float dt) {
        return (seconds -= dt) > 0 ? urge::Status::running : urge::Status::succeeded;
    }
};

/// Saved by a hook.
struct Tour {
    std::vector<std::string> stops{"gate", "mill", "well", "barn", "pond", "hill", "ford", "yard"};

    urge::Status execute(Keeper& self) {
        self.at = stops.back();
        stops.pop_back();
        return stops.empty() ? urge::Status::succeeded : urge::Status::running;
    }
    void snapshot(urge::Archive& archive) { archive(stops); }
};

/// The nearest food, 7, cannot be reached.
[[nodiscard]] inline urge::Vocabulary<Keeper> vocabulary() {
    urge::Vocabulary<Keeper> words;
    words.source("health", &Keeper::health);
    words.source("arrows", &Keeper::arrows);
    words.source(
        "carries",
        [](std::string_view item, bool lit, float least) {
            return [has = item == "torch" && lit && least == 0.1F](const Keeper& /*self*/) { return has; };
        },
        urge::parameter("item", ""), urge::parameter("lit", false), urge::parameter("least", 0.0F));
    words.targets("food", &Keeper::food);
    words.source("distance", [](const Keeper& /*self*/, std::uint32_t food) { return food; });
    words.action("walk", [](Keeper& /*self*/, std::uint32_t food) {
        return food == 7 ? urge::Status::failed : urge::Status::succeeded;
    });
    words.action("chew", [](float seconds) { return Chew{seconds}; }, urge::parameter("seconds", 1.0F));
    words.action("tour", Tour{});
    return words;
}

} // namespace keepers
