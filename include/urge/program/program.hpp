#pragma once

#include "circuit.hpp"
#include "kernels.hpp"
#include <urge/core/time.hpp>
#include <urge/graph/graph.hpp>

namespace urge::detail {

struct ClaimCode {
    std::uint64_t pool = 0;
    Index per = 0; ///< The depth of the target that has seats of its own, or 0 for none.
    Address seats{};
    Index needs = 1;
    std::optional<float> takeover{};
};

struct OptionCode {
    Address score{}; ///< With its weight. Unused when `derived`.
    Address rank{};
    float weight = 1;
    float threshold = 0;
    float boost = 1;               ///< 1 + inertia
    float ceiling = largest_float; ///< No finite score of it is higher, inertia aside.
    Index parent = no_index;
    Index inner = no_index; ///< The group inside it.
    Index level = 0;
    Index scope = 0;          ///< Of its score, its seats and the options inside it.
    bool has_targets = false; ///< It has a for_each, which opens `scope`.
    bool derived = false;     ///< Its score is that of its best inner choice.
    bool costly = false;      ///< Its score needs a costly input.
    bool enabled = true;
    bool final = false;
    bool inner_commits = false; ///< An option somewhere inside it has a commit.
    Micros commit = 0;
    Micros cooldown = 0;
    Micros retry_after = 0;
    std::optional<ClaimCode> claim{};
    std::uint64_t path_hash = 0;
    String path{};
    Index score_node = no_index; ///< `score` and `rank` in the circuit.
    Index rank_node = no_index;
    const Graph::Option* source = nullptr;
};

/// The sibling options that go through one target set. They share each block of targets.
struct Pass {
    Index scope = 0;
    Vector<Index> options{};
};

/// An option of a group in which the winner is simply the greatest key; see Group::plain.
struct PlainOption {
    Address score{};
    float threshold = 0;
    float boost = 1;
    /// Its rank's place among the ranks from bit 48 up, and 0xFFFF less its number below bit 16. The score's bits go
    /// between.
    std::uint64_t key = 0;
};

/// Sibling options.
struct Group {
    Vector<Index> options{};
    Vector<Index> singles{}; ///< Those without a for_each.
    Vector<Pass> passes{};
    /// Filled in when the top score wins and each option is a leaf with a constant rank, no targets, no claim, nothing
    /// costly, no negative threshold and a score that cannot overflow.
    Vector<PlainOption> plain{};
    /// The segments that hold every cheap score of `singles`.
    Vector<Index> segments{};
    By by = By::highest;
    float cutoff = 0;
    Index top = 0; ///< 0 for all.
    Micros reroll = longest_duration * 2;
    Index level = 0;
    bool gives_score = false; ///< The option around it has no score of its own.
    Index height = 1;         ///< Levels from here to the innermost option.
};

/// An input, as one scope reads it.
struct ReadCode {
    Index input = 0;
    Index scope = 0;
    /// One decision may come to the same target twice, so the value must be remembered.
    bool revisited = false;
};

/// A valid Graph, compiled. It knows nothing of the game's types.
struct Program {
    Circuit circuit;
    Vector<OptionCode> options; ///< Numbered as Names::paths.
    Vector<Group> groups;       ///< The outermost first.
    Vector<ReadCode> reads;
    Vector<Code> wide; ///< By scope.
    Code narrow;       ///< Scope 0, for one agent.
    Kernels kernels{};
    Micros interval = 0;
    bool waits = false; ///< Some claim has `needs` or `takeover`.
};

} // namespace urge::detail
