#pragma once

#include "build.hpp"

namespace urge {
namespace detail {

/// The library's way into its own public types.
struct Access {
    template <class Public, class... Parts>
    [[nodiscard]] static Public make(Parts&&... parts) {
        return Public(std::forward<Parts>(parts)...);
    }
    template <class AnyBrain>
    [[nodiscard]] static const SharedBlueprint& blueprint(const AnyBrain& brain) {
        return brain.blueprint_;
    }
    template <class AnyVocabulary>
    [[nodiscard]] static auto& lexicon(AnyVocabulary& vocabulary) {
        return vocabulary.lexicon_;
    }
    /// What a Reasoner, a Coordinator or a piece of a brain holds.
    template <class Public>
    [[nodiscard]] static auto& core(Public& object) {
        return object.core_;
    }
};

/// A duration as a file would hold it: 0.2F becomes 0.2. A bad one is left for validation to name.
[[nodiscard]] inline double tidy(Seconds duration) {
    return is_duration(duration.count()) ? to_seconds(to_micros(duration.count())) : duration.count();
}

[[nodiscard]] inline Select tidy(Select select) {
    if (select.reroll) select.reroll = tidy(*select.reroll);
    return select;
}

} // namespace detail

/// A compiled brain. It never changes, so any number of agents and threads can share it, and a copy costs a pointer.
/// `World` is optional: it is what the brain's sources and actions take besides the agent and its targets.
template <class Agent, class... World>
class Brain {
    static_assert(sizeof...(World) <= 1, "urge: a brain has at most one world");

public:
    // There is no move, so that no Brain is ever left empty.
    Brain(const Brain&) = default;
    Brain& operator=(const Brain&) = default;
    ~Brain() = default;

    /// The same brain, deciding every so many seconds; 0 for every tick. The default is 0.2.
    [[nodiscard]] Brain interval(Seconds seconds) const {
        return edited([&](Graph& graph) { graph.interval = detail::tidy(seconds); });
    }

    /// The same brain, with another way to pick among its outermost options.
    [[nodiscard]] Brain select(const Select& select) const {
        return edited([&](Graph& graph) { graph.select = detail::tidy(select); });
    }

    /// The same brain, with a name for files and tools.
    [[nodiscard]] Brain named(std::string_view name) const {
        return edited([&](Graph& graph) { graph.name = name; });
    }

    [[nodiscard]] const Graph& graph() const { return blueprint_->graph; }

    /// What it was compiled with. For a C++ brain, that is what an edited copy of its graph needs.
    [[nodiscard]] Vocabulary<Agent, World...> vocabulary() const {
        Vocabulary<Agent, World...> vocabulary;
        detail::Access::lexicon(vocabulary) = blueprint_->lexicon;
        return vocabulary;
    }

private:
    friend detail::Access;

    explicit Brain(detail::SharedBlueprint blueprint) : blueprint_(std::move(blueprint)) {}

    template <class Edit, class Graph = urge::Graph>
    [[nodiscard]] Brain edited(const Edit& edit) const {
        Graph copy = graph();
        edit(copy);
        return Brain{*detail::build(std::move(copy), blueprint_->lexicon, blueprint_->settings)};
    }

    detail::SharedBlueprint blueprint_;
};

/// Binds a Graph to the game's sources and actions. The error lists every problem.
template <class Agent, class... World>
Result<Brain<Agent, World...>> compile(Graph graph, const Vocabulary<Agent, World...>& vocabulary) {
    auto built = detail::build(std::move(graph), detail::Access::lexicon(vocabulary), {detail::best_kernels()});
    if (!built) return built.error();
    return detail::Access::make<Brain<Agent, World...>>(*built);
}

} // namespace urge
