#include "allocations.hpp"

#include <atomic>

namespace {
std::atomic<std::size_t> count;
} // namespace

// AddressSanitizer calls this for every allocation, whether by new or by malloc.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __sanitizer_malloc_hook(const volatile void* /*address*/, std::size_t /*size*/) { ++count; }

std::size_t support::allocations_so_far() { return count; }
