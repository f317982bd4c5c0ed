#pragma once

#include "signature.hpp"
#include "status.hpp"

// Finds the callbacks of an action type, and turns each way of getting them wrong into one readable error.
namespace urge {
namespace detail {

enum Phase : std::uint8_t { begin_phase, execute_phase, end_phase };
inline constexpr std::string_view phase_names[] = {"begin", "execute", "end"};

/// An action made of one function.
template <Phase phase, class F, bool each_frame = false>
struct QuickAction {
    static constexpr Phase only_phase = phase;
    static constexpr bool every_frame = each_frame;
    using Function = F;
    F function;
};

template <class T>
concept IsQuick = requires { T::only_phase; };

/// A bare function is an `execute`.
template <class T>
using AsAction = std::conditional_t<HasSignature<T> && !requires { &T::begin; } && !requires { &T::execute; } &&
                                        !requires { &T::end; },
                                    QuickAction<execute_phase, T>, T>;

struct CallbackNames {
    int begin;
    int execute;
    int end;
    int every_frame;
};

template <class T>
struct NameProbe : T, CallbackNames {};

/// Whether `T` has a member of that name, even one that is private, overloaded or a template.
template <class T, Phase phase>
consteval bool names_callback() {
    if constexpr (!std::is_class_v<T> || std::is_final_v<T>) {
        return false;
    } else {
        constexpr bool named[] = {!requires { &NameProbe<T>::begin; }, !requires { &NameProbe<T>::execute; },
                                  !requires { &NameProbe<T>::end; }};
        return named[phase];
    }
}

/// Whether `T` has a member `every_frame` that cannot be read as a bool.
template <class T>
consteval bool hides_every_frame() {
    if constexpr (!std::is_class_v<T> || std::is_final_v<T> ||
                  requires(const T& action) { bool{action.every_frame}; }) {
        return false;
    } else {
        return !requires { &NameProbe<T>::every_frame; };
    }
}

/// The address of a callback, or nullptr.
template <class T, Phase phase>
constexpr auto callback_address() {
    // clang-format off
    if constexpr (phase == begin_phase && requires { signature_of(&T::begin); }) return &T::begin;
    else if constexpr (phase == execute_phase && requires { signature_of(&T::execute); }) return &T::execute;
    else if constexpr (phase == end_phase && requires { signature_of(&T::end); }) return &T::end;
    else return nullptr;
    // clang-format on
}

template <class T, Phase phase>
auto find_callback() {
    if constexpr (IsQuick<T>) {
        if constexpr (T::only_phase == phase) return find_signature<typename T::Function>();
    } else if constexpr (!std::is_null_pointer_v<decltype(callback_address<T, phase>())>) {
        return decltype(signature_of(callback_address<T, phase>())){};
    }
}

template <class List, class Last, class Before = Types<>>
struct Without {
    using Type = Before;
};
template <class Head, class... Tail, class Last, class... Before>
struct Without<Types<Head, Tail...>, Last, Types<Before...>>
    : std::conditional_t<sizeof...(Tail) == 0 && std::is_same_v<std::remove_cvref_t<Head>, Last>,
                         Without<Types<>, Last, Types<Before...>>,
                         Without<Types<Tail...>, Last, Types<Before..., Head>>> {};

template <class... P>
consteval bool could_be_extras(Types<P...> /*extras*/) {
    return ((!std::is_floating_point_v<std::remove_cvref_t<P>> && !std::is_pointer_v<std::remove_cvref_t<P>> &&
             !std::is_same_v<std::remove_cvref_t<P>, Ended> && !std::is_same_v<std::remove_cvref_t<P>, bool>) &&
            ...);
}

/// One callback of the action type `T`.
template <class T, Phase phase, class Found = decltype(find_callback<T, phase>())>
struct CallbackOf {
    static constexpr bool exists = true;
    static constexpr bool is_const = Found::is_const;
    static constexpr bool reports = std::is_same_v<typename Found::Result, ActionStatus>;
    using Self = typename Split<typename Found::List>::First;
    using Agent = std::remove_cvref_t<Self>;
    using Rest = typename Split<typename Found::List>::Rest;
    using ExtraList =
        typename Without<Rest, std::conditional_t<phase == execute_phase, float,
                                                  std::conditional_t<phase == end_phase, Ended, void>>>::Type;
    /// It takes `dt`, or the reason for its end.
    static constexpr bool takes_last = ExtraList::size != Rest::size;

    static constexpr bool takes_agent = std::is_lvalue_reference_v<Self>
                                            ? !std::is_floating_point_v<Agent>
                                            : std::is_scalar_v<Self> && !std::is_floating_point_v<Self>;
    static constexpr bool good_result = std::is_void_v<typename Found::Result> || (reports && phase != end_phase);
    static constexpr bool good_extras = could_be_extras(ExtraList{});
    static constexpr bool valid = takes_agent && good_result && good_extras;
    static_assert(takes_agent, "urge: a callback takes the agent first, by reference, as in begin(Villager& self)");
    static_assert(good_result, "urge: begin and execute return void or urge::Status, and end returns void; if this "
                               "function is a score, wrap it in urge::input(name, function)");
    static_assert(!takes_agent || good_extras,
                  "urge: wrong callback parameters; expected begin(agent), execute(agent, float dt) or end(agent, "
                  "urge::Ended), with any world, targets and seat after the agent");

    template <class... Arguments>
    URGE_INLINE static decltype(auto) invoke(T& action, Arguments&... arguments) {
        if constexpr (IsQuick<T>) {
            return call(action.function, arguments...);
        } else if constexpr (constexpr auto address = callback_address<T, phase>();
                             std::is_void_v<typename Found::Class>) {
            return address(arguments...);
        } else {
            return (action.*address)(arguments...);
        }
    }
};

template <class T, Phase phase>
struct CallbackOf<T, phase, void> {
    static constexpr bool exists = false;
    static constexpr bool is_const = true;
    static constexpr bool reports = false;
    static constexpr bool valid = !names_callback<T, phase>();
    using Agent = void;
    using ExtraList = Types<>;
    static_assert(valid,
                  "urge: begin, execute and end must be public member functions, and neither overloaded nor templates");
};

/// The agent type that serves both, where void is any. It is `Clash` if there is none.
struct Clash {};
template <class A, class B>
using CommonAgent = std::conditional_t<
    std::is_void_v<A> || std::is_base_of_v<A, B>, std::conditional_t<std::is_void_v<B>, A, B>,
    std::conditional_t<std::is_void_v<B> || std::is_same_v<A, B> || std::is_base_of_v<B, A>, A, Clash>>;

/// The callbacks of the action type `T`.
template <class T>
struct CallbacksOf {
    using Begin = CallbackOf<T, begin_phase>;
    using Execute = CallbackOf<T, execute_phase>;
    using End = CallbackOf<T, end_phase>;
    using Agent = CommonAgent<CommonAgent<typename Begin::Agent, typename Execute::Agent>, typename End::Agent>;

    static constexpr bool each_valid = Begin::valid && Execute::valid && End::valid;
    static constexpr bool any = Begin::exists || Execute::exists || End::exists;
    static constexpr bool valid = each_valid && any && !std::is_same_v<Agent, Clash>;
    static_assert(!each_valid || any, "urge: an action needs a member function named begin, execute or end, or must be "
                                      "a lambda without auto parameters");
    static_assert(!each_valid || !std::is_same_v<Agent, Clash>,
                  "urge: the callbacks of one action must take the same agent type");

    static_assert(!hides_every_frame<T>(),
                  "urge: write it as a public member: static constexpr bool every_frame = true;");

    /// With nothing to change, all agents can share one object.
    static constexpr bool stateless = std::is_empty_v<T> || (Begin::is_const && Execute::is_const && End::is_const);
};

} // namespace detail

/// An action that calls `function(agent, ...)` when its option begins.
template <class F>
[[nodiscard]] auto on_begin(F function) {
    return detail::QuickAction<detail::begin_phase, F>{std::move(function)};
}

/// An action that calls `function(agent, ..., dt)` on every tick. A bare lambda is called on every decision instead.
template <class F>
[[nodiscard]] auto every_frame(F function) {
    return detail::QuickAction<detail::execute_phase, F, true>{std::move(function)};
}

/// An action that calls `function(agent, ..., why)` when its option ends.
template <class F>
[[nodiscard]] auto on_end(F function) {
    return detail::QuickAction<detail::end_phase, F>{std::move(function)};
}

} // namespace urge
