#pragma once

#include "support/support.hpp"

#include <urge/crowd.hpp>

#include <functional>
#include <vector>

namespace flock {

struct Sheep {
    float hunger = 1;
    float fear = 0;
    std::string log{};
    /// Called from each callback, with what it has just logged.
    std::function<void(const std::string&)> hook{};

    void note(const std::string& what) {
        log += (log.empty() ? "" : " ") + what;
        if (const auto copy = hook) copy(what);
    }
    std::string take() { return std::exchange(log, {}); }
};

template <char letter>
struct Logged {
    static void begin(Sheep& self) { self.note({'+', letter}); }
    static void execute(Sheep& self) { self.note({letter}); }
    static void end(Sheep& self, urge::Ended why) {
        self.note(std::string{'-', letter, ':'} + std::string{name_of(why)});
    }
};

inline const auto hunger = urge::input("hunger", &Sheep::hunger, {0, 1});
inline const auto fear = urge::input("fear", &Sheep::fear, {0, 1});

/// A crowd has a shortcut for the first, and none for the second. They behave alike.
inline std::vector<urge::Brain<Sheep>> both_brains() {
    return {urge::brain(urge::option("graze", hunger, Logged<'g'>{}), urge::option("bolt", fear, Logged<'b'>{}))
                .interval(0),
            urge::brain(urge::option("graze", hunger, Logged<'g'>{}).rank(fear * 0),
                        urge::option("bolt", fear, Logged<'b'>{}))
                .interval(0)};
}

template <class T>
void swap_and_pop(std::vector<T>& all, std::size_t row) {
    std::swap(all[row], all.back());
    all.pop_back();
}

} // namespace flock
