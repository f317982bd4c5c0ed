#pragma once

#include "support/support.hpp"

#include <functional>
#include <sstream>

namespace fixture {

using urge::Ended;
using urge::option;
using urge::Status;

struct Item {
    std::uint32_t id = 0;
    float worth = 0;
};

/// An agent whose scores a test sets directly. Its actions write to its log.
struct Actor {
    float a = 0;
    float b = 0;
    float c = 0;
    std::vector<Item> items{};
    std::map<char, Status> reports{}; ///< What each action's `execute` returns.
    support::EventLog log{};
    /// Called with each word that an action logs.
    std::function<void(const std::string&)> hook{};

    void say(const std::string& word) {
        log.add(word);
        if (hook) hook(word);
    }
};

inline const auto a = urge::input("a", &Actor::a);
inline const auto b = urge::input("b", &Actor::b);
inline const auto c = urge::input("c", &Actor::c);
inline const auto items = urge::targets("items", &Actor::items);
inline const auto worth = items.input("worth", [](const Actor&, Item item) { return item.worth; });

/// Logs `[x`, `x0.5` and `x](why)` for its begin, execute and end.
template <bool each_frame>
struct Logged {
    static constexpr bool every_frame = each_frame;
    char name;

    void begin(Actor& self) const { self.say({'[', name}); }
    Status execute(Actor& self, float dt) const {
        std::ostringstream word;
        word << name << dt;
        self.say(word.str());
        return self.reports[name];
    }
    void end(Actor& self, Ended why) const { self.say(name + ("](" + std::string{name_of(why)}) + ')'); }
};

using Act = Logged<false>;
using Frames = Logged<true>;

/// Reports what the test says, and logs nothing.
struct Quiet {
    char name = 'q';
    Status execute(Actor& self) const { return self.reports[name]; }
};

/// An actor and its reasoner. `tick` returns what happened.
struct Stage : Actor {
    urge::Reasoner<Actor> mind;

    explicit Stage(const urge::Brain<Actor>& brain, urge::Settings settings = {})
        : mind(brain, (settings.observer = &log, settings)) {}

    std::string tick(double dt = 1) {
        mind.tick(*this, dt);
        return log.take();
    }
    std::string stop() {
        mind.stop(*this);
        return log.take();
    }
    std::string set_brain(const urge::Brain<Actor>& brain) {
        mind.set_brain(*this, brain);
        return log.take();
    }
};

} // namespace fixture
