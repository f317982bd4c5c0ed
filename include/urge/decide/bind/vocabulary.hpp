#pragma once

#include "action.hpp"
#include "parameter.hpp"
#include "source.hpp"
#include <urge/core/access.hpp>

namespace urge {
namespace detail {

/// A registered name: it makes a Source, a TargetSet or an Action from the values of its parameters.
template <class Made>
struct Registration {
    Shared<const void> factory{};
    Made (*make)(const void* factory, const Vector<Value>& values) = nullptr;
    Vector<ParameterInfo> parameters{};
    String description{};

    /// `finish` erases what `factory` returns for the converted values.
    template <class Finish, class Factory, class... T>
    [[nodiscard]] static Registration with_parameters(Finish finish, Factory factory,
                                                      const Parameter<T>&... parameters) {
        static_assert(std::is_invocable_v<const Factory&, T...>,
                      "urge: the function must take one value per parameter, in the same order");
        auto build = [=](const Vector<Value>& values) {
            return [&]<std::size_t... i>(std::index_sequence<i...>) {
                return finish(factory(parameters.convert(values[i])...));
            }(std::index_sequence_for<T...>{});
        };
        using Build = decltype(build);
        return {share<Build>(std::move(build)),
                [](const void* erased, const Vector<Value>& values) -> Made {
                    return (*static_cast<const Build*>(erased))(values);
                },
                {parameters.info...}};
    }
};

template <class... World>
using WorldOrVoid = typename Split<Types<std::remove_const_t<World>...>>::First;

/// What registering a name returns. It lasts as long as the vocabulary.
class Registered {
public:
    explicit Registered(String& description) : description_(&description) {}

    /// Says what the name means, for editors and other tools.
    void describe(std::string_view text) const { *description_ = text; }

private:
    String* description_;
};

/// A Vocabulary, with its types erased.
struct VocabularyCore {
    VocabularyCore(const TypeId& agent_type = {}, const TypeId& world_type = {}, bool world_is_const = false);
    VocabularyCore(const VocabularyCore& other);
    VocabularyCore(VocabularyCore&& other) noexcept;
    VocabularyCore& operator=(const VocabularyCore& other);
    VocabularyCore& operator=(VocabularyCore&& other) noexcept;
    ~VocabularyCore();

    /// These assert if the name is taken, or is one that a file could not hold.
    Registered add(std::string_view name, Source source);
    Registered add(std::string_view name, TargetSet set);
    Registered add(std::string_view name, Action action);
    Registered add(std::string_view name, Registration<Source> source);
    Registered add(std::string_view name, Registration<Action> action);

    TypeId agent;
    TypeId world;
    bool const_world;
    Map<String, Registration<Source>> sources;
    Map<String, Registration<TargetSet>> sets;
    Map<String, Registration<Action>> actions;
};

[[nodiscard]] Vector<Value> defaults_of(const Vector<ParameterInfo>& parameters);

template <class Made>
[[nodiscard]] Made made_by_default(const Registration<Made>& registration) {
    return registration.make(registration.factory.get(), defaults_of(registration.parameters));
}

/// The registration of something that has no parameters.
template <class Made>
[[nodiscard]] Registration<Made> without_parameters(Made made) {
    return {share<Made>(std::move(made)),
            [](const void* same, const Vector<Value>& /*values*/) { return *static_cast<const Made*>(same); }};
}

} // namespace detail

/// The sources, target sets and actions that a game offers to brain files, by name. `World` is optional.
/// Where parameters are given, the function takes their values and returns the source or action; it runs once, at load.
template <class Agent, class... World>
class Vocabulary {
    static_assert(sizeof...(World) <= 1, "urge: a brain has at most one world");

public:
    /// A member of the agent, or a function of the agent, the world and any targets. The last target is the one that it
    /// measures.
    template <class F, class... T>
    detail::Registered source(std::string_view name, F function, const detail::Parameter<T>&... parameters) {
        const auto finish = []<class G>(G reader) {
            using List = detail::SourceExtras<G>;
            return detail::make_source<Agent, detail::last_position<detail::WorldOrVoid<World...>, false>(List{}),
                                       List>(std::move(reader));
        };
        return add<detail::Source>(name, finish, std::move(function), parameters...);
    }

    /// A function of the agent, the world and any enclosing targets that returns a range of handles.
    template <class F, class IdOf = detail::OwnId>
    detail::Registered targets(std::string_view name, F function, IdOf id_of = {}) {
        return core_.add(name, detail::make_target_set<Agent>(std::move(function), std::move(id_of)));
    }

    template <class A, class... T>
    detail::Registered action(std::string_view name, A action, const detail::Parameter<T>&... parameters) {
        const auto finish = [](auto made) { return detail::make_action<Agent>(std::move(made)); };
        return add<detail::Action>(name, finish, std::move(action), parameters...);
    }

private:
    friend detail::Access;

    template <class Made, class Finish, class Given, class... T>
    detail::Registered add(std::string_view name, const Finish& finish, Given given,
                           const detail::Parameter<T>&... parameters) {
        if constexpr (sizeof...(T) == 0) {
            return core_.add(name, finish(std::move(given)));
        } else {
            return core_.add(name,
                             detail::Registration<Made>::with_parameters(finish, std::move(given), parameters...));
        }
    }

    detail::VocabularyCore core_{detail::type_id<Agent>, detail::type_id<detail::WorldOrVoid<World...>>,
                                 (std::is_const_v<World> || ...)};
};

} // namespace urge
