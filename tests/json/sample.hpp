#pragma once

#include <urge/json.hpp>

#include <string>

namespace sample {

/// Uses every key of the format, and is laid out as the writer lays it out.
inline const std::string everything = R"({
  "$schema": "brain.schema.json",
  "urge": 1,
  "name": "villager",
  "note": "Tuned on \"hard\".\nAsk Zoë.",
  "interval": 0.1,
  "inputs": {
    "health": {"range": [0, 100], "default": 100, "note": "hit points"},
    "arrows": {"type": "int", "range": [0, 100000]},
    "has_torch": {"type": "bool", "source": "carries", "with": {"item": "torch", "lit": true, "least": 0.1}},
    "distance": {"range": [0, 60], "of": "food", "costly": true}
  },
  "considerations": {
    "hurt": {"normalize": "health", "from": [100, 0], "note": "1 when dead"},
    "bored": {"clamp": {"since": "eat"}, "to": [0, 2]}
  },
  "select": {"by": "weighted", "cutoff": 0.5, "top": 3, "reroll": 2.5, "note": "varied"},
  "options": [
    {
      "name": "eat",
      "note": "the nearest",
      "for_each": "food",
      "rank": {"gt": ["hurt", 0.9]},
      "score": {"curve": "distance", "points": [[0, 1], [60, 0.1]]},
      "weight": 1.5,
      "threshold": 0.3,
      "inertia": 0.25,
      "commit": "until_done",
      "cooldown": 4,
      "retry_after": 0,
      "claim": {"pool": "meal", "per": "food", "seats": 2, "needs": 2, "takeover": 0.2, "note": "shared"},
      "actions": ["hum", {"steps": ["walk", {"action": "chew", "with": {"seconds": 2}, "note": "slowly"}]}]
    },
    {
      "name": "idle",
      "commit": 0.7,
      "select": {"by": "random"},
      "options": [
        {
          "name": "sit",
          "score": {"curve": "bored", "keys": [{"x": 0, "y": 1, "out": -1, "note": "top"}, {"x": 1, "y": 0, "in": 2}]},
          "final": true
        },
        {
          "name": "sing",
          "enabled": false,
          "score": {"curve": "hurt", "shape": "logistic", "slope": -1, "exponent": 2, "x_shift": 0.1, "y_shift": 1}
        }
      ]
    }
  ],
  "expect": [
    {"name": "eats", "when": {"and": ["has_torch", true]}, "wins": "eat", "while": "any", "note": "always"},
    {"name": "quiet", "never": "idle/sing"}
  ],
  "editor": {"zoom": 1.50, "nodes": [{"at": [10, -20], "pinned": null}]}
}
)";

/// `text` with the first `from` replaced.
[[nodiscard]] inline std::string edited(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// A brain of one option with these members.
[[nodiscard]] inline std::string option(const std::string& members) {
    return R"({"urge": 1, "inputs": {"health": {}}, "options": [{"name": "a", )" + members + "}]}";
}

[[nodiscard]] inline std::string problems_of(std::string_view text) {
    const auto graph = urge::parse_graph(text);
    return graph ? "" : graph.error().message();
}

} // namespace sample
