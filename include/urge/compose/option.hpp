#pragma once

#include "input.hpp"
#include "steps.hpp"

namespace urge {

template <class Agent, class... Needs>
class Option;

namespace detail {

/// A consideration or a constant whose type is checked only when the brain is built.
class AnyOperand {
public:
    template <IsOperand T>
    AnyOperand(const T& operand) : term_(term_of(operand)) {}

    [[nodiscard]] const SharedTerm& term() const { return term_; }

private:
    SharedTerm term_;
};

struct UntilDone {};

template <class Old, class OtherAgent, class... Lists>
struct GrownOf;
template <class Agent, class... Needs, class OtherAgent, class... Lists>
struct GrownOf<Option<Agent, Needs...>, OtherAgent, Lists...> {
    using Type = Typed<Option, SharedAgent<Agent, OtherAgent>, Types<Needs...>, Lists...>;
};

/// The type of an option once it also holds parts with these needs.
template <class Old, class OtherAgent, class... Lists>
using Grown = typename GrownOf<Old, OtherAgent, Lists...>::Type;

template <class Agent, class... Needs>
PieceTypes<Agent, Unmet<Types<Needs...>>> option_types(const Option<Agent, Needs...>& /*option*/);

/// A range of options counts as its options.
template <class Options>
auto option_types(const Options& options) -> decltype(option_types(*std::begin(options)));

template <class T>
concept IsOptions = requires(const T& options) { option_types(options); };

template <class T>
using OptionTypes = decltype(option_types(std::declval<const T&>()));

/// `owner` is an OptionEdit or a BrainParts.
template <class Owner, class T>
void add_options(Owner& owner, const T& options) {
    if constexpr (requires { std::begin(options); }) {
        for (const auto& option : options) add_options(owner, option);
    } else {
        owner.add(Access::core(options));
    }
}

} // namespace detail

/// For `commit`: until the option succeeds or fails.
inline constexpr detail::UntilDone until_done{};

/// A seat that a choice must hold. Agents that share a Coordinator share its seats.
struct Claim {
    /// Options that name the same pool compete for the same seats, whatever their brain.
    String pool{};
    /// The name of a target set in reach: the pool then has its own seats for each target.
    String per{};
    /// A number or a consideration. The choice can have a seat while fewer than this many are taken.
    detail::AnyOperand seats = 1;
    /// Nobody begins until this many want a seat. When fewer remain, the rest lose theirs.
    std::uint32_t needs = 1;
    /// A bidder that beats the lowest uncommitted holder by this share of its score gets its seat.
    std::optional<float> takeover{};
};

/// Something that an agent can choose to do. Each setting returns a changed copy.
template <class Agent, class... Need>
class [[nodiscard]] Option {
public:
    /// From one that needs no more than this, so that options of different types can share a container.
    template <class Other, class... Fewer>
        requires((std::is_void_v<Other> || std::is_same_v<Other, Agent>) &&
                 detail::all_within<detail::Types<Need...>>(detail::Unmet<detail::Types<Fewer...>>{}))
    Option(const Option<Other, Fewer...>& other) : core_(detail::Access::core(other)) {}

    // There is no move, so that none is ever left empty.
    Option(const Option&) = default;
    Option& operator=(const Option&) = default;
    ~Option() = default;

    /// Multiplies its score, which may then exceed 1.
    Option weight(float factor) const { return with(&Graph::Option::weight, factor); }

    /// It is eligible only with a score above this, inertia included.
    Option threshold(float score) const { return with(&Graph::Option::threshold, score); }

    /// While it runs, its score is multiplied by 1 + this. The usual cure for flicker; 0.25 is a good start.
    Option inertia(float share) const { return with(&Graph::Option::inertia, share); }

    /// Seconds from its begin in which only a higher rank replaces it.
    Option commit(Seconds seconds) const {
        return with(&Graph::Option::commit, detail::tidy(seconds)).with(&Graph::Option::until_done, false);
    }
    Option commit(detail::UntilDone /*until_done*/) const { return commit(0).with(&Graph::Option::until_done, true); }

    /// Seconds after it ends before it may begin again, with any target. Stops an agent from repeating a taunt.
    Option cooldown(Seconds seconds) const { return with(&Graph::Option::cooldown, detail::tidy(seconds)); }

    /// Seconds for which a choice that failed is barred. The default is 1.
    Option retry_after(Seconds seconds) const { return with(&Graph::Option::retry_after, detail::tidy(seconds)); }

    /// With false, it runs only for an agent that enables it.
    Option enabled(bool at_first) const { return with(&Graph::Option::enabled, at_first); }

    /// When this inner option succeeds or fails, so does the one around it.
    Option final() const { return with(&Graph::Option::final, true); }

    /// How one of the options inside it is picked.
    Option select(const Select& how) const { return with(&Graph::Option::select, detail::tidy(how)); }

    Option claim(const Claim& seat) const {
        detail::OptionEdit edit{core_};
        edit.settings().claim = {.pool = seat.pool, .per = seat.per, .needs = seat.needs, .takeover = seat.takeover};
        edit.set_seats(seat.seats.term());
        return Option{edit.option()};
    }

    /// A number or a consideration. Only the eligible choices of the highest rank compete.
    template <detail::IsOperand T>
    [[nodiscard]] auto rank(const T& level) const {
        detail::OptionEdit edit{core_};
        edit.set_rank(detail::term_of(level));
        return detail::Access::make<
            detail::Grown<Option, typename detail::OperandTypes<T>::Agent, typename detail::OperandTypes<T>::Needs>>(
            edit.option());
    }

    /// Scores it once per target. Its actions, and the options inside it, can then take the target.
    template <class Owner, class Handle, class... More>
    [[nodiscard]] auto for_each(const Targets<Owner, Handle, More...>& set) const {
        static_assert(!(detail::is_gift<Need> || ...),
                      "urge: an option has one for_each; put an option with the second inside it");
        detail::OptionEdit edit{core_};
        edit.set_for_each(detail::Access::core(set));
        return detail::Access::make<detail::Grown<Option, Owner, detail::Types<More..., detail::Gives<Handle>>>>(
            edit.option());
    }

    /// Adds options, or ranges of them, inside it. One of them runs while it does.
    template <detail::IsOptions... Inner>
    [[nodiscard]] auto options(const Inner&... inner) const {
        detail::OptionEdit edit{core_};
        (detail::add_options(edit, inner), ...);
        using Made = detail::Grown<Option, detail::SharedAgent<typename detail::OptionTypes<Inner>::Agent...>,
                                   typename detail::OptionTypes<Inner>::Needs...>;
        return detail::Access::make<Made>(edit.option());
    }

private:
    friend detail::Access;

    explicit Option(detail::SharedOption option) : core_(std::move(option)) {}

    template <class Field, class T>
    Option with(Field Graph::Option::* field, T value) const {
        detail::OptionEdit edit{core_};
        edit.settings().*field = std::move(value);
        return Option{edit.option()};
    }

    detail::SharedOption core_;
};

namespace detail {

template <class Named, class Needs, class... Actions>
[[nodiscard]] auto make_option(std::string_view name, const SharedTerm& score, const Actions&... actions) {
    static_assert(!(IsOptions<Actions> || ...), "urge: options go inside another with .options(...)");
    static_assert(!(IsOperand<Actions> || ...),
                  "urge: an option has one score; combine several with *, urge::compensate or another rule");
    using Agent = std::conditional_t<std::is_void_v<Named>, AgentOfActions<Actions...>, Named>;
    return Access::make<Typed<Option, Agent, Needs, typename ActionTypes<Actions>::Needs...>>(
        option_spec(name, score, {action_spec<Agent>(actions)...}));
}

} // namespace detail

/// An option with a score, and actions that run together.
template <class Agent = void, detail::IsOperand Score, class... Actions>
[[nodiscard]] auto option(std::string_view name, const Score& score, const Actions&... actions) {
    using Types = detail::OperandTypes<Score>;
    return detail::make_option<detail::SharedAgent<Agent, typename Types::Agent>, typename Types::Needs>(
        name, detail::term_of(score), actions...);
}

/// An option that takes its score from the best of the options inside it.
template <class Agent = void, class... Actions>
    requires(!detail::IsOperand<typename detail::Split<detail::Types<Actions...>>::First>)
[[nodiscard]] auto option(std::string_view name, const Actions&... actions) {
    return detail::make_option<Agent, detail::Types<>>(name, nullptr, actions...);
}

} // namespace urge
