#include "heap.hpp"

#include <cstdlib>
#include <cstring>
#include <new>

// Each block starts with its size, so the count is exact whatever the allocator rounds up to.
namespace {
constexpr std::size_t header = alignof(std::max_align_t);
std::size_t live = 0;
} // namespace

std::size_t soak::live_heap_bytes() { return live; }

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    auto* block = static_cast<std::byte*>(std::malloc(header + size));
    if (block == nullptr) std::abort();
    std::memcpy(block, &size, sizeof size);
    live += size;
    return block + header;
}

void operator delete(void* address) noexcept {
    if (address == nullptr) return;
    std::byte* block = static_cast<std::byte*>(address) - header;
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    live -= size;
    std::free(block);
}

void* operator new(std::size_t size) { return operator new(size, std::nothrow); }
void operator delete(void* address, std::size_t /*size*/) noexcept { operator delete(address); }
