#pragma once

#include "callbacks.hpp"
#include <urge/core/archive.hpp>

// The ways in which an action's state goes into a snapshot. Each has the `save` and `load` of an Action.
namespace urge::detail {

/// Converts to any member of an aggregate, or to any but a pointer or a view.
template <bool pointers>
struct AnyMember {
    template <class T>
        requires(pointers || !(std::is_pointer_v<T> || (!std::is_aggregate_v<T> && requires(T view) { view.data(); })))
    operator T() const;
};

/// How many leading members of the aggregate `T` can be given an AnyMember.
template <class T, bool pointers, class... Given>
consteval std::size_t member_count() {
    if constexpr (sizeof...(Given) < 32 && requires { T{std::declval<Given>()..., AnyMember<pointers>{}}; }) {
        return member_count<T, pointers, Given..., AnyMember<pointers>>();
    } else {
        return sizeof...(Given);
    }
}

/// A lambda, a class, or an aggregate with a member that has no default, as a std::reference_wrapper has none.
template <class T>
concept MayHideAddress = !std::is_aggregate_v<T> || IsQuick<T> || !std::is_default_constructible_v<T>;

/// Whether a word could be an address, going by the systems that games run on. Some tag its top byte.
[[nodiscard]] inline bool could_be_address(const std::byte* word) {
    std::uintptr_t value = 0;
    std::memcpy(&value, word, sizeof value);
    const std::uint64_t untagged = std::uint64_t{value} << 8U >> 8U;
    return untagged >= 1024 && untagged >> 48U == 0;
}

/// Whether the bytes of `T` mean the same in another run of the game, as far as the language lets us see.
template <class T>
consteval bool is_plain_state() {
    if constexpr (!std::is_trivially_copyable_v<T>) {
        return false;
    } else if constexpr (std::is_aggregate_v<T>) {
        // One with a reference cannot be assigned.
        return (IsQuick<T> || std::is_copy_assignable_v<T>) && member_count<T, true>() == member_count<T, false>();
    } else {
        return true;
    }
}

template <class T>
consteval bool is_savable() {
    if constexpr (HasSnapshotHook<T>) {
        return true;
    } else {
        return is_plain_state<T>();
    }
}

template <class T>
struct SavedByHook {
    static void save(Writer& writer, const void* /*prototype*/, const void* state) {
        object_at<T>(const_cast<void*>(state)).snapshot(writer.archive());
    }

    static bool load(const void* prototype, std::span<const std::byte> bytes, std::uint32_t /*version*/, void* state) {
        T loaded(*static_cast<const T*>(prototype));
        Reader reader{bytes};
        loaded.snapshot(reader.archive());
        if (state != nullptr && reader.finished()) ::new (state) T(std::move(loaded));
        return reader.finished();
    }
};

template <class T>
struct SavedAsBytes {
    static void save(Writer& writer, const void* /*prototype*/, const void* state) { put_object<T>(writer, state); }

    static bool load(const void* /*prototype*/, std::span<const std::byte> bytes, std::uint32_t /*version*/,
                     void* state) {
        if (state != nullptr && bytes.size() == sizeof(T)) std::memcpy(state, bytes.data(), sizeof(T));
        return bytes.size() == sizeof(T);
    }
};

/// For a type that may hide an address, which is another in the next run. The prototype is saved too. A word in which
/// they agree, and that could be an address, is taken from the prototype of the brain that restores it.
template <class T>
struct SavedAsChanges {
    static void save(Writer& writer, const void* prototype, const void* state) {
        put_object<T>(writer, state);
        put_object<T>(writer, prototype);
    }

    static bool load(const void* prototype, std::span<const std::byte> bytes, std::uint32_t version, void* state) {
        if (version < 2) return SavedAsBytes<T>::load(prototype, bytes, version, state);
        if (state == nullptr || bytes.size() != 2 * sizeof(T)) return bytes.size() == 2 * sizeof(T);
        std::memcpy(state, bytes.data(), sizeof(T));
        constexpr std::size_t word = sizeof(void*);
        for (std::size_t at = 0; alignof(T) >= word && at < sizeof(T); at += word) {
            const std::byte* fresh = static_cast<const std::byte*>(prototype) + at;
            if (std::memcmp(&bytes[at], &bytes[sizeof(T) + at], word) == 0 && could_be_address(&bytes[at]) &&
                could_be_address(fresh))
                std::memcpy(static_cast<std::byte*>(state) + at, fresh, word);
        }
        return true;
    }
};

} // namespace urge::detail
