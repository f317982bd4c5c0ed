#pragma once

#include "support/support.hpp"

#include "support/window.hpp"

#include <urge/imgui.hpp>

// Agents for the debugger's tests. They read a Situation, so no game is needed.
namespace debugger_watched {

using urge::Situation;
using Brain = urge::Brain<Situation>;
using Reasoner = urge::Reasoner<Situation>;

inline constexpr std::string_view camper = R"({
  "urge": 1, "interval": 0,
  "inputs": {"hunger": {"range": [0, 100]}, "danger": {"type": "bool"}, "nearness": {"range": [0, 1], "of": "food"}},
  "options": [
    {"name": "idle", "score": 0.25},
    {"name": "flee", "rank": 1, "score": {"mul": ["danger", 0.125]}},
    {"name": "eat", "score": {"normalize": "hunger", "from": [0, 80]}, "options": [
      {"name": "fetch", "for_each": "food", "score": "nearness", "claim": {"pool": "meal", "per": "food"}},
      {"name": "beg", "score": 0.0625}]}]})";

inline Brain brain_of(std::string_view text) { return *urge::stand_in(*urge::parse_graph(text)); }

/// Two agents, 1 and 2, that share one meal. The debugger shows the one in `shown`.
struct Camp {
    Brain brain = brain_of(camper);
    std::size_t bytes = 1 << 20;
    ImVec2 size{1200, 900};
    urge::Recorder recorder{brain, bytes};
    urge::Coordinator seats{};
    Reasoner first{brain, {.coordinator = &seats, .id = 1, .observer = &recorder}};
    Reasoner second{brain, {.coordinator = &seats, .id = 2, .observer = &recorder}};
    Reasoner* shown = &first;
    Situation situation{};
    urge::Debugger debugger{};
    support::Window window{[this] { shown != nullptr ? debugger.draw(recorder, *shown) : debugger.draw(); }, size};

    /// Each tick takes a second.
    void play(const Situation& changes, int ticks = 1) {
        situation.set(changes);
        for (int i = 0; i < ticks; ++i) {
            first.tick(situation, 1);
            second.tick(situation, 1);
        }
        window.frames(3);
    }

    /// The text that is level with `label` and to its right, as far as the table of choices goes.
    [[nodiscard]] std::string row(std::string_view label) const {
        const support::DrawnText start = window.find(label);
        std::string text;
        for (const support::DrawnText& piece : window.texts())
            if (piece.min.y == start.min.y && piece.min.x > start.min.x && piece.min.x < window.find("Force").min.x)
                text += (text.empty() ? "" : " | ") + piece.text;
        return text;
    }

    void force(std::string_view label) {
        window.click(ImVec2{window.find("Force").centre().x, window.find(label).centre().y});
    }
};

} // namespace debugger_watched
