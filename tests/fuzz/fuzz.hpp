#pragma once

#include "support/dice.hpp"

#include <urge/decide/bind/compiled_brain.hpp>
#include <urge/urge.hpp>

#include <set>
#include <string>

namespace fuzz {

inline void expect(bool holds, const char* what) {
    if (!holds) urge::detail::die(what);
}

/// Dies unless each begin gets exactly one end.
class Pairing final : public urge::Observer {
public:
    std::set<std::string> running;

    void on_begin(const urge::Event& event) override {
        expect(running.emplace(event.option).second, "an option began while it ran");
    }
    void on_end(const urge::Event& event, urge::Ended /*why*/) override {
        expect(running.erase(std::string{event.option}) == 1, "an option ended that had not begun");
    }

    /// After a restore, which calls nothing.
    void resume(std::string_view path) {
        running.clear();
        for (std::size_t end = 1; end <= path.size(); ++end)
            if (end == path.size() || path[end] == '/') running.emplace(path.substr(0, end));
    }
};

} // namespace fuzz
