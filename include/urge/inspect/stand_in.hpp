#pragma once

#include "situation.hpp"
#include <urge/decide/reasoner.hpp>

// Runs any Graph through the real engine with no game code: the agent is a Situation.
namespace urge {
namespace detail {

/// A stand-in brain's handle. It is only followed during the decision that listed it.
struct TargetPlace {
    const Situation* facts;
};

/// The inputs and sets that a decision asked for and the situation left out. A tool may pass one as the world.
using Gaps = Map<String, bool>;

inline void note_gap(Context context, const String& name) {
    if (context[world_slot] != nullptr) object_at<Gaps>(context[world_slot]).emplace(name, true);
}

struct StandInInput {
    String name;
    float fallback;

    [[nodiscard]] float in(const Situation& facts, Context context) const {
        const auto found = facts.inputs.find(name);
        if (found != facts.inputs.end()) return found->second;
        note_gap(context, name);
        return fallback;
    }
};

[[nodiscard]] inline Source stand_in_source(const Graph::Input& input) {
    Source source{.function = share<StandInInput>(StandInInput{input.name, default_of(input)}),
                  .agent = type_id<Situation>,
                  .extras = {},
                  .type = input.type};
    if (input.of.empty()) {
        source.read_one = [](const void* self, Context context, const Slots& /*slots*/) {
            return static_cast<const StandInInput*>(self)->in(object_at<const Situation>(context[agent_slot]), context);
        };
    } else {
        source.extras = {type_id<TargetPlace>};
        source.own = 0;
    }
    // Pointers to agents and handles of targets both lead to a Situation.
    source.read_rows = [](const void* self, Context context, const Slots& place, const void* subjects, Rows rows,
                          float* values) {
        for (; rows != 0; rows &= rows - 1) {
            const unsigned row = lowest_row(rows);
            const Situation& facts = place.depth == 0 ? object_at<const Situation>(static_cast<Context>(subjects)[row])
                                                      : *static_cast<const TargetPlace*>(subjects)[row].facts;
            values[row] = static_cast<const StandInInput*>(self)->in(facts, context);
        }
    };
    return source;
}

/// The set `name`, as seen from inside `depth` targets; `enclosing(i)` gives their facts, outermost first.
template <class Enclosing>
[[nodiscard]] const Vector<Situation::Target>* visible_set(const Situation& situation, std::string_view name,
                                                           std::size_t depth, const Enclosing& enclosing) {
    for (;; --depth) {
        const Situation& facts = depth == 0 ? situation : *enclosing(depth - 1);
        if (const auto found = facts.sets.find(name); found != facts.sets.end()) return &found->second;
        if (depth == 0) return nullptr;
    }
}

[[nodiscard]] inline TargetSet stand_in_set(const String& set) {
    const auto list = [](const void* self, Context context, const Slots& place, const TargetSink& sink) {
        const String& name = *static_cast<const String*>(self);
        const auto* targets =
            visible_set(object_at<const Situation>(context[agent_slot]), name, place.depth,
                        [&](std::size_t i) { return object_at<TargetPlace>(context[first_target_slot + i]).facts; });
        if (targets == nullptr) return note_gap(context, name);
        unsigned count = 0;
        for (const Situation::Target& target : *targets) {
            ::new (static_cast<void*>(sink.handles + count * sizeof(TargetPlace))) TargetPlace{&target.facts};
            sink.ids[count] = target.id;
            if (++count == block_rows) sink.take(sink.receiver, std::exchange(count, 0));
        }
        if (count != 0) sink.take(sink.receiver, count);
    };
    const auto save = [](Writer& writer, const void* /*handle*/) {
        constexpr TargetPlace nowhere{nullptr};
        put_object<TargetPlace>(writer, &nowhere);
    };
    return {share<String>(set), list, save, type_id<Situation>, {}, type_id<TargetPlace>, true};
}

inline void drop_actions(Vector<Graph::Option>& options) {
    for (Graph::Option& option : options) {
        option.actions.clear();
        drop_actions(option.options);
    }
}

/// The same brain, in which `finish` can end any option.
template <class Agent, class... World>
[[nodiscard]] Brain<Agent, World...> finishable(const Brain<Agent, World...>& brain, bool keep_actions) {
    const Blueprint& old = *Access::blueprint(brain);
    if (old.settings.finishable && keep_actions) return brain;
    Graph graph = old.graph;
    if (!keep_actions) drop_actions(graph.options);
    return Access::make<Brain<Agent, World...>>(*build(std::move(graph), old.lexicon, {old.settings.kernels, true}));
}

} // namespace detail

/// A brain that needs no game code: it reads a Situation, has no actions, and an option runs until it is replaced or
/// told to `finish`. Its graph has lost its actions and the names and parameters of its sources.
inline Result<Brain<Situation>> stand_in(Graph graph) {
    using namespace detail;
    Report report;
    const std::optional<Names> names = detail::validate(graph, report);
    if (!names || !report.empty()) return report.error();
    Lexicon lexicon{type_id<Situation>, type_id<void>};
    for (Graph::Input& input : graph.inputs) {
        input.source.clear();
        input.with.clear();
        lexicon.sources.emplace(input.name, Word<Source>::fixed(stand_in_source(input)));
    }
    for (const String& set : names->set_names) lexicon.sets.emplace(set, Word<TargetSet>::fixed(stand_in_set(set)));
    drop_actions(graph.options);
    const auto built = build(std::move(graph), std::move(lexicon), {best_kernels(), true});
    if (!built) return built.error();
    return Access::make<Brain<Situation>>(*built);
}

template <class Agent, class... World>
[[nodiscard]] Brain<Situation> stand_in(const Brain<Agent, World...>& brain) {
    if constexpr (std::is_same_v<Brain<Agent, World...>, Brain<Situation>>) {
        return brain;
    } else {
        return *stand_in(brain.graph());
    }
}

/// The same brain on the game's own inputs, but with no actions: an option runs until it is replaced or told to finish.
template <class Agent, class... World>
[[nodiscard]] Brain<Agent, World...> without_actions(const Brain<Agent, World...>& brain) {
    return detail::finishable(brain, false);
}

/// Finds unknown and misplaced names, and repeated ids. Each problem's pointer leads into the situation's JSON form.
inline Result<> validate(const Brain<Situation>& brain, const Situation& situation) {
    const detail::Blueprint& blueprint = *detail::Access::blueprint(brain);
    return detail::SituationCheck{blueprint.graph, blueprint.names}.of(situation);
}

/// Begins the option at `path` and those around it, each with its set's first target, whatever their scores.
inline Result<> assume_running(Reasoner<Situation>& reasoner, const Situation& situation, std::string_view path) {
    using namespace detail;
    auto& thinker = Access::core(reasoner);
    const Blueprint& brain = *thinker.brain();
    const Index innermost = brain.find(path);
    if (innermost == no_index)
        return Error{join("unknown option ", in_quotes(path), "; expected the path of one in the brain",
                          hint_among(path, brain.names.paths))};
    if (thinker.mind()->member != no_index)
        return Error{"an agent with a coordinator cannot be assumed to run a claim"};
    Vector<Pick> chain(brain.program.options[innermost].level + 2);
    chain.back().option = no_index;
    for (Index id = innermost; id != no_index; id = brain.program.options[id].parent)
        chain[brain.program.options[id].level].option = id;
    Vector<const Situation*> enclosing;
    for (Pick* pick = chain.data(); pick->option != no_index; ++pick) {
        const OptionCode& option = brain.program.options[pick->option];
        if (!option.has_targets) continue;
        const String& set = option.source->for_each;
        const auto* targets =
            visible_set(situation, set, enclosing.size(), [&](std::size_t i) { return enclosing[i]; });
        if (targets == nullptr || targets->empty())
            return Error{join("option ", in_quotes(option.path), " cannot be running; expected a target in the set ",
                              in_quotes(set))};
        pick->target = targets->front().id;
        enclosing.push_back(&targets->front().facts);
    }
    Decision decision;
    decision.chain = chain.data();
    thinker.with_callbacks(const_cast<Situation*>(&situation), nullptr, // It has no actions to change it.
                           [&](Lifecycle& lifecycle, const Setting& /*setting*/) { lifecycle.adopt(decision); });
    return {};
}

/// Makes whichever option is innermost at the end of the next tick report `outcome`.
/// For a brain from `stand_in` or `without_actions`, or that of a Scenario.
template <class Agent, class... World>
void finish(Reasoner<Agent, World...>& reasoner, ActionStatus outcome) {
    const detail::MindView mind = detail::Access::core(reasoner).mind();
    if (!mind.brain().settings.finishable)
        return detail::misuse("finish needs a brain from urge::stand_in or urge::without_actions, or a Scenario");
    mind->finish = outcome;
    mind->set(detail::Mind::finishing, outcome != ActionStatus::running);
}

} // namespace urge
