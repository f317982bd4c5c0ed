#pragma once

// A game's own allocator. Include it before any urge header.

#include <cstddef>
#include <cstdlib>

namespace hosts {

inline std::size_t heap_allocations = 0;
inline std::size_t heap_bytes_in_use = 0;

template <class T>
struct Heap {
    using value_type = T;

    Heap() = default;
    template <class Other>
    Heap(const Heap<Other>& /*other*/) {}

    // NOLINTBEGIN(bugprone-sizeof-expression)
    [[nodiscard]] T* allocate(std::size_t count) {
        ++heap_allocations;
        heap_bytes_in_use += count * sizeof(T);
        return static_cast<T*>(std::aligned_alloc(alignof(T), count * sizeof(T)));
    }
    void deallocate(T* bytes, std::size_t count) {
        heap_bytes_in_use -= count * sizeof(T);
        std::free(static_cast<void*>(bytes));
    }
    // NOLINTEND(bugprone-sizeof-expression)

    friend bool operator==(const Heap&, const Heap&) = default;
};

} // namespace hosts

#define URGE_ALLOCATOR ::hosts::Heap
