#pragma once

#include <urge/decide/bind/callbacks.hpp>

// The type of each piece of a brain lists what it needs besides the agent: `World&` for the world, and the handle
// type of each target. A for_each supplies a target, so by the time that a brain is made only the world may be left.
namespace urge::detail {

/// In the list of an option: its for_each supplies targets of type `Handle`.
template <class Handle>
struct Gives {};

template <class T, class List>
inline constexpr bool contains = false;
template <class T, class... U>
inline constexpr bool contains<T, Types<U...>> = (std::is_same_v<T, U> || ...);

/// `List`, with those of `Added` that are new and not void.
template <class List, class... Added>
struct With {
    using Type = List;
};
template <class... T, class Next, class... Rest>
struct With<Types<T...>, Next, Rest...>
    : With<std::conditional_t<std::is_void_v<Next> || contains<Next, Types<T...>>, Types<T...>, Types<T..., Next>>,
           Rest...> {};

template <class List, class... Others>
struct UnionOf {
    using Type = List;
};
template <class List, class... T, class... Others>
struct UnionOf<List, Types<T...>, Others...> : UnionOf<typename With<List, T...>::Type, Others...> {};

template <class... Lists>
using Union = typename UnionOf<Types<>, Lists...>::Type;

/// What a parameter of type `P` asks for. A reference to a class may yet turn out to be a target.
template <class P, class T = std::remove_cvref_t<P>>
using NeedOf = std::conditional_t<std::is_same_v<T, Seat>, void,
                                  std::conditional_t<std::is_reference_v<P> && std::is_class_v<T>, T&, T>>;

template <class... P>
typename With<Types<>, NeedOf<P>...>::Type needs_of(Types<P...> /*parameters*/);

template <class Need>
inline constexpr bool is_gift = false;
template <class Handle>
inline constexpr bool is_gift<Gives<Handle>> = true;

template <class... Need>
typename With<Types<>,
              std::conditional_t<is_gift<Need> || contains<Gives<std::remove_reference_t<Need>>, Types<Need...>>, void,
                                 Need>...>::Type unmet(Types<Need...> /*needs*/);

/// What an option still needs from outside.
template <class List>
using Unmet = decltype(unmet(List{}));

template <class Outer, class... Need>
consteval bool all_within(Types<Need...> /*needs*/) {
    return ((contains<Need, Outer> || contains<std::remove_reference_t<Need>, Outer>) && ...);
}

/// The one agent type among `Agents`, where void is any.
template <class... Agents>
struct SharedAgentOf {
    using Candidates = typename With<Types<>, Agents...>::Type;
    static_assert(Candidates::size <= 1, "urge: these parts are for different agent types; for a member of a base "
                                         "class write input<Agent>(...) or option<Agent>(...)");
    using Type = typename Split<Candidates>::First;
};

template <class... Agents>
using SharedAgent = typename SharedAgentOf<Agents...>::Type;

template <template <class, class...> class Piece, class Agent, class List>
struct PieceOf;
template <template <class, class...> class Piece, class Agent, class... Need>
struct PieceOf<Piece, Agent, Types<Need...>> {
    using Type = Piece<Agent, Need...>;
};

/// `Piece<Agent, ...>` with the union of some lists of needs.
template <template <class, class...> class Piece, class Agent, class... Lists>
using Typed = typename PieceOf<Piece, Agent, Union<Lists...>>::Type;

} // namespace urge::detail
