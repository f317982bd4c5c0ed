#pragma once

#include "result.hpp"

#include <span>

// Both forms of a public `save`, given a function that saves into a buffer and returns the size that it needs.
namespace urge::detail {

template <class Save>
Result<std::size_t> save_to_buffer(std::span<std::byte> buffer, const Save& save) {
    Result<std::size_t> size = save(buffer);
    if (!size || *size <= buffer.size()) return size;
    return Error{join("the snapshot needs ", *size, " bytes, but the buffer holds ", buffer.size())};
}

template <class Save>
Result<Vector<std::byte>> save_to_vector(const Save& save) {
    const Result<std::size_t> size = save(std::span<std::byte>{});
    if (!size) return size.error();
    Vector<std::byte> bytes(*size);
    static_cast<void>(save(bytes));
    return bytes;
}

} // namespace urge::detail
