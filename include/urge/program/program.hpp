#pragma once

#include "circuit.hpp"
#include "code.hpp"
#include "kernels.hpp"
#include <urge/core/time.hpp>
#include <urge/graph/settings.hpp>

namespace urge::detail {

struct ClaimCode {
    std::uint64_t pool = 0;
    Index per = 0; ///< The depth of the target that has seats of its own, or 0 for none.
    Address seats{};
    Index needs = 1;
    std::optional<float> takeover{};
};

/// An option, compiled. What follows from its settings alone is worked out here, from `source`.
struct OptionCode {
    const Graph::Option* source;
    Address score{}; ///< With its weight. Unused when `derived`.
    Address rank{};
    float weight = source->weight;
    float threshold = source->threshold;
    float boost = 1 + source->inertia;
    float ceiling = largest_float; ///< No finite score of it is higher, inertia aside.
    Index parent = no_index;
    Index inner = no_index; ///< The group inside it.
    Index level = 0;
    Index scope = 0;                              ///< Of its score, its seats and the options inside it.
    bool has_targets = !source->for_each.empty(); ///< Its for_each opens `scope`.
    bool derived = !source->score;                ///< Its score is that of its best inner choice.
    bool costly = false;                          ///< Its score needs a costly input.
    bool enabled = source->enabled;
    bool final = source->final;
    bool inner_commits = false; ///< An option somewhere inside it has a commit.
    bool has_since = false;     ///< Some formula asks how long ago it ended.
    Micros commit = source->until_done ? longest_duration * 2 : less_slack(micros_meant(source->commit));
    Micros cooldown = less_slack(micros_meant(source->cooldown));
    Micros retry_after = less_slack(micros_meant(source->retry_after));
    Vector<float> time_marks{}; ///< The constants that its `since` and `running_for` are compared with.
    std::optional<ClaimCode> claim{};
    std::uint64_t path_hash = 0;
    String path{};
    Index score_node = no_index; ///< `score` and `rank` in the circuit.
    Index rank_node = no_index;
    /// A shortcut lists the settings that it allows, and is taken only if these are among them.
    SettingSet given = SettingSet::given_to(*source);
};

/// The sibling options that go through one target set. They share each block of targets.
struct Pass {
    Index scope = 0;
    Vector<Index> options{};
};

/// The settings that the shortcut through a plain group allows for.
inline constexpr SettingSet plain_settings{"name",        "note",    "score",   "weight", "threshold",
                                           "inertia",     "rank",    "enabled", "commit", "cooldown",
                                           "retry_after", "actions", "final"};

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
    /// Filled in when the top score wins, and each option has only `plain_settings`, a constant rank, nothing costly,
    /// no negative threshold and a score that cannot overflow.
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

    /// How many targets its choices have.
    [[nodiscard]] Index depth_of(const OptionCode& option) const { return circuit.scopes()[option.scope].depth; }
};

} // namespace urge::detail
