#pragma once

#include <urge/core/shared.hpp>
#include <urge/core/type_id.hpp>
#include <urge/graph/graph.hpp>

#include <span>

// A game's sources and callbacks take the agent first. Their other parameters are matched by type, when the brain is
// built, to the world, the seat and the targets in reach.
namespace urge {

class Seat;

namespace detail {

template <class... T>
struct Types {
    static constexpr std::size_t size = sizeof...(T);
};

template <class R, class Owner, bool constant, class... Parameters>
struct Signature {
    using Result = R;
    using Class = Owner;
    using List = Types<Parameters...>;
    static constexpr bool is_const = constant;
};

// clang-format off
template <class R, class... P>          Signature<R, void, true, P...> signature_of(R (*)(P...));
template <class R, class C, class... P> Signature<R, C, false, P...>   signature_of(R (C::*)(P...));
template <class R, class C, class... P> Signature<R, C, false, P...>   signature_of(R (C::*)(P...) &);
template <class R, class C, class... P> Signature<R, C, true, P...>    signature_of(R (C::*)(P...) const);
template <class R, class C, class... P> Signature<R, C, true, P...>    signature_of(R (C::*)(P...) const&);

/// A member of the agent takes the agent first.
template <class R, class C, bool constant, class... P>
Signature<R, void, true, std::conditional_t<constant, const C&, C&>, P...> on_agent(Signature<R, C, constant, P...>);
template <class R, class C> Signature<const R&, void, true, const C&> data_signature(R C::*);
// clang-format on

/// The signature of a function, a lambda or a member of the agent; void if it has no single one.
template <class F>
auto find_signature() {
    if constexpr (std::is_member_object_pointer_v<F>) {
        return decltype(data_signature(std::declval<F>())){};
    } else if constexpr (std::is_member_function_pointer_v<F>) {
        return decltype(on_agent(signature_of(std::declval<F>()))){};
    } else if constexpr (requires { signature_of(std::declval<F>()); }) {
        return decltype(signature_of(std::declval<F>())){};
    } else if constexpr (requires { signature_of(&F::operator()); }) {
        return decltype(signature_of(&F::operator())){};
    }
}

template <class F>
using SignatureOf = decltype(find_signature<F>());

template <class F>
concept HasSignature = !std::is_void_v<SignatureOf<F>>;

template <class List>
struct Split {
    using First = void;
    using Rest = Types<>;
};
template <class Head, class... Tail>
struct Split<Types<Head, Tail...>> {
    using First = Head;
    using Rest = Types<Tail...>;
};

/// std::invoke, without the cost of including <functional>.
template <class F, class Object, class... Rest>
URGE_INLINE decltype(auto) call(F& function, Object& object, Rest&&... rest) {
    if constexpr (std::is_member_object_pointer_v<std::remove_const_t<F>>) {
        return (object.*function);
    } else if constexpr (std::is_member_function_pointer_v<std::remove_const_t<F>>) {
        return (object.*function)(std::forward<Rest>(rest)...);
    } else {
        return function(object, std::forward<Rest>(rest)...);
    }
}

/// Everything that a call can be given: the agent, the world, the seat, then one target per depth or level.
enum ContextSlot : std::uint8_t { agent_slot, world_slot, seat_slot, first_target_slot };
inline constexpr std::size_t context_size = first_target_slot + most_option_levels;
using Context = void* const*;

inline constexpr std::size_t most_extras = 7;

/// Where in the context each parameter after the agent is found.
struct Slots {
    std::uint8_t of[most_extras]{};
    std::uint8_t depth = 0; ///< How many targets are in reach.
};

/// The types that a function takes after the agent.
using Extras = std::span<const TypeId>;

template <class... T>
inline constexpr TypeId type_ids[] = {type_id<T>..., TypeId{}};

template <class... P>
[[nodiscard]] constexpr Extras extras_of(Types<P...> /*parameters*/) {
    static_assert(sizeof...(P) <= most_extras, "urge: a source or callback takes at most 7 parameters after the agent");
    return {type_ids<std::remove_cvref_t<P>...>, sizeof...(P)};
}

template <class P>
[[nodiscard]] URGE_INLINE std::remove_cvref_t<P>& extra(Context context, const Slots& where, std::size_t i) {
    return object_at<std::remove_cvref_t<P>>(context[where.of[i]]);
}

template <class P>
inline constexpr bool is_mutable_reference =
    std::is_lvalue_reference_v<P> && !std::is_const_v<std::remove_reference_t<P>>;

/// Whether a parameter of type `P` can be given an `Agent`.
template <class P, class Agent>
concept TakesAgent = std::is_same_v<std::remove_cvref_t<P>, Agent> || std::is_base_of_v<std::remove_cvref_t<P>, Agent>;

} // namespace detail
} // namespace urge
