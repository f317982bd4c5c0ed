#pragma once

#include <cstdio>
#include <cstdlib>

// A header of the game's that defines URGE_ASSERT or URGE_ALLOCATOR, so that the compiled library sees them too.
#ifdef URGE_CONFIG_HEADER
#include URGE_CONFIG_HEADER
#endif

/// Marks each definition in an .ipp file, which is inline unless the library is compiled. It also marks the declaration
/// of a virtual function, whose class would otherwise be compiled in every file that includes it.
#ifdef URGE_COMPILED
#define URGE_FUNC
#else
#define URGE_FUNC inline
#endif

/// Called on misuse, in every build type. To route it to an engine's own assert, define it before any urge header,
/// the same way in every file. `message` is a `const char*`. The replacement may throw.
#ifndef URGE_ASSERT
#define URGE_ASSERT(condition, message) ((condition) ? void() : ::urge::detail::die(message))
#endif

#if defined(__GNUC__) || defined(__clang__)
#define URGE_INLINE [[gnu::always_inline]] inline
#define URGE_NOINLINE [[gnu::noinline]]
#define URGE_FLATTEN [[gnu::flatten]]
#define URGE_COLD [[gnu::cold]]
#define URGE_PREFETCH(address) __builtin_prefetch(address)
#define URGE_STACK_BYTES(size) __builtin_alloca(size)
#else
#include <malloc.h>
#define URGE_INLINE __forceinline
#define URGE_NOINLINE __declspec(noinline)
#define URGE_FLATTEN
#define URGE_COLD
#define URGE_PREFETCH(address) void()
#define URGE_STACK_BYTES(size) _alloca(size)
#endif

namespace urge::detail {

[[noreturn]] URGE_COLD inline void die(const char* message) {
    std::fprintf(stderr, "urge: %s\n", message);
    std::abort();
}

/// Reports misuse that the caller survives by doing nothing, should a replaced URGE_ASSERT return.
URGE_NOINLINE URGE_COLD inline void misuse([[maybe_unused]] const char* message) { URGE_ASSERT(false, message); }

/// Reports misuse that leaves no way to go on.
[[noreturn]] URGE_COLD inline void fatal_misuse(const char* message) {
    misuse(message);
    die(message);
}

/// Runs `undo` when the scope ends, whether or not a game's callback threw.
template <class Undo>
class Finally {
public:
    explicit Finally(Undo undo) : undo_(undo) {}
    Finally(const Finally&) = delete;
    Finally& operator=(const Finally&) = delete;
    ~Finally() { undo_(); }

private:
    Undo undo_;
};

} // namespace urge::detail
