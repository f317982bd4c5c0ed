#pragma once

#include <cstddef>

namespace support {

[[nodiscard]] std::size_t allocations_so_far();

template <class Work>
[[nodiscard]] std::size_t allocations_in(const Work& work) {
    const std::size_t before = allocations_so_far();
    work();
    return allocations_so_far() - before;
}

} // namespace support
