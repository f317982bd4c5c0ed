#pragma once

#include "support/scratch.hpp"

#include <cli/cli.hpp>

namespace fixture {

inline const std::string samples = URGE_SOURCE_DIR "/examples/cli/";
inline const std::string villager = samples + "villager.json";

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

[[nodiscard]] inline Outcome urge_with(std::vector<std::string> arguments, const std::string& input = {},
                                       bool watched = false) {
    std::istringstream in{input};
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::run(std::move(arguments), {in, out, err, watched});
    CHECK((out.str().empty() || out.str().ends_with('\n')));
    return {status, out.str(), err.str()};
}

/// What a run that must succeed prints.
[[nodiscard]] inline std::string output_of(std::vector<std::string> arguments, const std::string& input = {}) {
    const Outcome outcome = urge_with(std::move(arguments), input);
    CHECK(outcome.status == 0);
    CHECK(outcome.err == "");
    return outcome.out;
}

/// What a run that must be refused says.
[[nodiscard]] inline std::string refusal_of(std::vector<std::string> arguments, const std::string& input = {}) {
    const Outcome outcome = urge_with(std::move(arguments), input);
    CHECK(outcome.status == 2);
    return outcome.err;
}

[[nodiscard]] inline std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream in{text};
    for (std::string line; std::getline(in, line);) lines.push_back(line);
    return lines;
}

/// Compares equal to any text that holds it.
struct Holding {
    std::string part;

    friend bool operator==(const std::string& text, const Holding& wanted) {
        return text.find(wanted.part) != text.npos;
    }
    friend std::ostream& operator<<(std::ostream& out, const Holding& wanted) {
        return out << "..." << wanted.part << "...";
    }
};

/// A brain file with these members.
struct BrainFile {
    explicit BrainFile(const std::string& members)
        : path(scratch.write("brain.json", "{\"urge\": 1, " + members + '}')) {}

    support::Scratch scratch;
    std::string path;
};

/// Rooms that hold items, with an inner option for each.
inline const std::string looter = R"("interval": 0,
"inputs": {"size": {"of": "rooms"}, "value": {"of": "items", "range": [0, 1]}, "tired": {"type": "bool"}},
"options": [
  {"name": "search", "for_each": "rooms", "score": "size", "inertia": 1, "options": [
    {"name": "take", "for_each": "items", "score": "value", "commit": "until_done", "actions": ["grab"]},
    {"name": "leave", "score": 0.25, "final": true}]},
  {"name": "sleep", "rank": "tired", "score": 0.5, "claim": {"pool": "bed", "needs": 2, "seats": 2}}])";

} // namespace fixture
