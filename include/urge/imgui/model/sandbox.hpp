#pragma once

#include "flow.hpp"
#include <urge/inspect/explain/explain.hpp>
#include <urge/inspect/prove/proofs.hpp>

namespace urge::detail::editing {

/// A made-up situation to try a brain in. As in a proof, each target set is empty or holds one target.
struct Sandbox {
    Facts values{};            ///< An input that is not here has its default.
    Map<String, bool> empty{}; ///< A set that is not here holds a target.
    String running{};
    std::uint64_t seed = 0;

    [[nodiscard]] float value_of(const Graph::Input& input) const {
        const auto found = values.find(input.name);
        if (found == values.end()) return default_of(input);
        const Range range = range_of(input);
        const float held = clamped(found->second, range.min, range.max);
        return input.type == InputType::number ? held : whole_part(held);
    }

    [[nodiscard]] bool has_target(std::string_view set) const { return !empty.contains(set); }

    void load(const Witness& witness, const BoardIndex& lookup) {
        *this = {.values = witness.situation.inputs, .running = witness.running, .seed = witness.seed.value_or(0)};
        for (const auto& set : lookup.sets) {
            const auto targets = witness.situation.sets.find(set.first);
            if (targets == witness.situation.sets.end() || targets->second.empty()) {
                empty.emplace(set.first, true);
            } else {
                for (const auto& [name, value] : targets->second[0].facts.inputs) values[name] = value;
            }
        }
    }

    [[nodiscard]] Situation situation(const Graph& graph, const BoardIndex& lookup) const {
        Situation made;
        for (const auto& set : lookup.sets)
            if (has_target(set.first)) made.add(set.first, 1);
        for (const Graph::Input& input : graph.inputs) {
            if (input.of.empty()) made.inputs[input.name] = value_of(input);
            if (!input.of.empty() && has_target(input.of))
                made.sets[input.of][0].facts.inputs[input.name] = value_of(input);
        }
        return made;
    }

    [[nodiscard]] Facts facts(const Board& board) const {
        Facts made;
        for (const Graph::Input& input : board.header().graph.inputs)
            if (input.of.empty() || has_target(input.of)) made[input.name] = value_of(input);
        for (const Id id : board.ids()) {
            const Node& node = board[id];
            if (!node.has(Form::path)) continue;
            const bool runs = !running.empty() && is_within(running, node.name);
            made[history_key(node)] = node.is(Rule::running) && runs  ? 1
                                      : node.is(Rule::since) && !runs ? never_ran
                                                                      : 0;
        }
        return made;
    }
};

} // namespace urge::detail::editing
