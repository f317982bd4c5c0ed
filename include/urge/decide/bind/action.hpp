#pragma once

#include "saved_state.hpp"
#include <urge/core/archive.hpp>

namespace urge::detail {

/// A game's action, with its types erased.
struct Action {
    using Call = ActionStatus (*)(void* action, Context context, const Slots& where, float dt, Ended why);

    /// Copied into the agent's mind at each begin; or, when `size` is 0, shared by all.
    Shared<void> prototype;
    Call calls[3]{}; ///< By Phase; null where there is none.
    std::size_t size = 0;
    std::size_t alignment = 1;
    bool every_frame = false;
    bool reports = false;
    bool has_hook = false;
    bool moves_safely = true; ///< `relocate` cannot throw.
    void (*create)(const void* prototype, void* state) = nullptr;
    void (*destroy)(void* state) = nullptr;
    void (*relocate)(void* from, void* to) = nullptr;
    /// Null if the state cannot be saved.
    void (*save)(Writer& writer, const void* prototype, const void* state) = nullptr;
    /// Creates the state from saved bytes; with `state` null, only tries. False if they do not suit this type.
    bool (*load)(const void* prototype, std::span<const std::byte> bytes, std::uint32_t version, void* state) = nullptr;
    /// Whether two prototypes are known to do the same.
    bool (*alike)(const void* a, const void* b) = nullptr;
    Extras extras[3];
    unsigned changes[3]{}; ///< A bit per extra that is taken by a reference that is not const.
    unsigned copies[3]{};  ///< A bit per extra that is taken by value.
    TypeId agent;
    TypeId type;
};

template <class T, class Agent, Phase phase, class... P, std::size_t... i>
Action::Call erase_call(Types<P...> /*extras*/, std::index_sequence<i...> /*positions*/) {
    return [](void* action, Context context, [[maybe_unused]] const Slots& where, float dt, Ended why) {
        using Callback = CallbackOf<T, phase>;
        const auto invoke = [&](auto&... last) {
            return Callback::invoke(object_at<T>(action), object_at<Agent>(context[agent_slot]),
                                    extra<P>(context, where, i)..., last...);
        };
        const auto invoke_with_last = [&] {
            // clang-format off
            if constexpr (!Callback::takes_last) return invoke();
            else if constexpr (phase == execute_phase) return invoke(dt);
            else return invoke(why);
            // clang-format on
        };
        if constexpr (Callback::reports) {
            return invoke_with_last();
        } else {
            invoke_with_last();
            return ActionStatus::running;
        }
    };
}

consteval unsigned as_bits(std::initializer_list<bool> flags) {
    unsigned bits = 0;
    unsigned position = 0;
    for (const bool flag : flags) bits |= (flag ? 1U : 0U) << position++;
    return bits;
}

template <class... P>
void add_extras(Action& action, Phase phase, Types<P...> extras) {
    action.extras[phase] = extras_of(extras);
    action.changes[phase] = as_bits({is_mutable_reference<P>...});
    action.copies[phase] = as_bits({!std::is_reference_v<P>...});
}

template <class T>
bool are_alike([[maybe_unused]] const void* a, [[maybe_unused]] const void* b) {
    if constexpr (std::is_empty_v<T> || requires { requires std::is_empty_v<typename T::Function>; }) {
        return true;
    } else if constexpr (std::equality_comparable<T>) {
        return *static_cast<const T*>(a) == *static_cast<const T*>(b);
    } else if constexpr (std::is_trivially_copyable_v<T>) {
        std::byte bytes[2 * sizeof(T)];
        Writer writer{bytes};
        put_object<T>(writer, a);
        put_object<T>(writer, b);
        return std::memcmp(bytes, bytes + sizeof(T), sizeof(T)) == 0;
    } else {
        return false;
    }
}

template <class T, class Agent, Phase phase>
void add_callback(Action& action) {
    using Callback = CallbackOf<T, phase>;
    using List = typename Callback::ExtraList;
    if constexpr (Callback::exists) {
        action.calls[phase] = erase_call<T, Agent, phase>(List{}, std::make_index_sequence<List::size>{});
        add_extras(action, phase, List{});
        action.reports = action.reports || Callback::reports;
    }
}

template <class T>
void add_snapshot_calls(Action& action) {
    if constexpr (is_savable<T>()) {
        using Saved = std::conditional_t<HasSnapshotHook<T>, SavedByHook<T>,
                                         std::conditional_t<MayHideAddress<T>, SavedAsChanges<T>, SavedAsBytes<T>>>;
        action.save = Saved::save;
        action.load = Saved::load;
        action.has_hook = HasSnapshotHook<T>;
    }
}

template <class T>
void add_state_calls(Action& action) {
    static_assert(std::is_copy_constructible_v<T>,
                  "urge: an action with state must be copyable, because each begin starts from a copy");
    static_assert(alignof(T) <= Storage::alignment, "urge: an action's state can be aligned to at most 16 bytes");
    action.size = sizeof(T);
    action.alignment = alignof(T);
    action.moves_safely = std::is_nothrow_move_constructible_v<T>;
    if constexpr (std::is_copy_constructible_v<T>) {
        action.create = [](const void* prototype, void* state) { ::new (state) T(*static_cast<const T*>(prototype)); };
        action.destroy = [](void* state) { object_at<T>(state).~T(); };
        action.relocate = [](void* from, void* to) {
            ::new (to) T(std::move(object_at<T>(from)));
            object_at<T>(from).~T();
        };
        add_snapshot_calls<T>(action);
    }
}

template <class Agent, class Given>
[[nodiscard]] Action make_action(Given given) { // NOLINT(performance-unnecessary-value-param): most can be moved
    using T = AsAction<Given>;
    using Callbacks = CallbacksOf<T>;
    Action action;
    if constexpr (Callbacks::valid) {
        constexpr bool same_agent = TakesAgent<typename Callbacks::Agent, Agent>;
        static_assert(same_agent, "urge: this action is for another agent type");
        if constexpr (same_agent) {
            Shared<T> prototype;
            if constexpr (std::is_same_v<T, Given>) {
                prototype = share<T>(std::move(given));
            } else {
                prototype = share<T>(T{std::move(given)});
            }
            if constexpr (requires { T::every_frame; }) action.every_frame = prototype->every_frame;
            if constexpr (!Callbacks::stateless) add_state_calls<T>(action);
            add_callback<T, Agent, begin_phase>(action);
            add_callback<T, Agent, execute_phase>(action);
            add_callback<T, Agent, end_phase>(action);
            action.prototype = std::move(prototype);
            action.agent = type_id<Agent>;
            action.type = type_id<T>;
            action.alike = are_alike<T>;
        }
    }
    return action;
}

} // namespace urge::detail
