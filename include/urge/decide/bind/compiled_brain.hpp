#pragma once

#include "timers.hpp"
#include "vocabulary.hpp"
#include <urge/core/block_pool.hpp>
#include <urge/core/random.hpp>
#include <urge/graph/names.hpp>
#include <urge/program/program.hpp>

namespace urge::detail {

/// A place in an agent's mind, in bytes. 0 stands for "not kept": the Mind itself is there.
using Offset = std::uint32_t;

struct BoundSource {
    float (*read_one)(const void*, Context, const Slots&) = nullptr;
    const void* function = nullptr;
    Slots where{};
    const Source* source = nullptr;
    Index offset = no_index;
    bool remembered = false;      ///< One decision may ask for the same target twice.
    bool own_target_only = false; ///< It takes no enclosing target.
};

struct BoundSet {
    const TargetSet* set = nullptr;
    Slots where{};
};

struct BoundAction {
    Action action;
    Slots where[3]{};        ///< By Phase.
    bool takes_more = false; ///< Than the agent and the world.
    bool instant = false;    ///< A step that only begins, and is then done.
    const Graph::Action* entry = nullptr;
    const void* factory = nullptr; ///< Of the registration that made it.
};

/// Where a track is kept in a mind.
struct TrackPlace {
    Offset progress = 0;
    Offset cursor = 0; ///< Only for several steps.
    Offset state = 0;
};

/// One entry of an option's actions: a single action, or steps.
struct Track : TrackPlace {
    Vector<BoundAction> steps;
    bool reports = false;
};

/// What an option's own actions can do.
enum class OwnActions : std::uint8_t { none, silent, reporting };

struct OptionPlan {
    Vector<Track> tracks;
    /// Most options have just one action. A copy of it here spares each callback two pointers to follow.
    bool is_solo = false;
    TrackPlace solo_track;
    BoundAction solo;
    bool can_finish = false;
    bool every_frame = false;
    bool has_timers = false;
    bool uses_bar_table = false; ///< In place of a `blocked_timer`.
    OwnActions own_actions = OwnActions::none;
    bool is_shell = false;        ///< It is "until_done", and only an option inside it can finish it.
    Offset timers[timer_count]{}; ///< By Timer.
    /// Changes when a running choice could no longer carry on: with its target set, its seat or its actions' names.
    std::uint64_t shape = 0;
};

struct LevelPlan {
    Offset target = 0; ///< The id, then the handle.
    Offset draw = 0;
};

struct BuildSettings {
    Kernels kernels;
    /// Tools may make any option succeed or fail, so each needs the timers for that.
    bool finishable = false;
    /// By option, where a tool has taken the actions away: what they could do.
    Vector<OwnActions> dropped_actions{};
};

/// A Brain, with its types erased: the program, bound to the game's functions, and the layout of an agent's mind.
/// It never changes and never moves.
struct CompiledBrain {
    Program program;
    Vector<BoundSource> reads; ///< As Program::reads.
    Vector<BoundSet> scopes;   ///< As Circuit::scopes.
    Vector<OptionPlan> options;
    Vector<LevelPlan> levels;
    Offset switches = 0;
    Offset bars = 0; ///< The BarTable, if some option uses it.
    Offset forced_target = 0;
    std::size_t mind_size = 0;
    /// The scratch memory of a reasoner, which keeps no block where the stack will do, and of a crowd's job.
    BlockPool scratch;
    BlockPool crowd_scratch;
    BlockPool long_lists;         ///< See TargetList.
    std::size_t segment_runs = 0; ///< See Evaluator.

    /// Set where the outermost group is plain and one simple segment holds all its scores. With `reads_agent`, every
    /// input is a float member, and this copy of the narrow code takes them from the agent itself.
    const Stage* simple_stage = nullptr;
    Code simple_code;
    bool reads_agent = false;
    bool remembers = false;
    bool has_claims = false;
    bool has_costly = false;
    bool has_draws = false;
    bool has_hooks = false;     ///< Restoring some action runs the game's code.
    bool changes_world = false; ///< Some action takes the world by a reference that is not const.
    Index nested_claims = 0;    ///< The most seats that an agent holds at once.

    Graph graph;
    Names names;
    VocabularyCore vocabulary;
    BuildSettings settings{};
    Vector<Source> sources; ///< As Graph::inputs.
    Vector<TargetSet> sets; ///< As Names::set_names.
    Owners* owners = nullptr;

    [[nodiscard]] Shared<const CompiledBrain> shared_from_this() const { return {this, owners}; }
    [[nodiscard]] Index find(std::string_view path) const { return Names::find(names.paths, path); }
    [[nodiscard]] const TargetSet& set_of(const OptionCode& option) const { return *scopes[option.scope].set; }
};

} // namespace urge::detail
