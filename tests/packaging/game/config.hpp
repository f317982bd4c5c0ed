#pragma once

// A game's URGE_CONFIG_HEADER.

#include <cstdio>
#include <memory>
#include <utility>

inline bool has_allocated = false;

template <class T>
struct Announcing : std::allocator<T> {
    Announcing() = default;
    template <class Other>
    Announcing(const Announcing<Other>& /*other*/) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        if (!std::exchange(has_allocated, true)) std::puts(ANNOUNCEMENT);
        return std::allocator<T>::allocate(count);
    }
};

#define URGE_ALLOCATOR ::Announcing
