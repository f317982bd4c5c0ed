#pragma once

#include <cstddef>

namespace soak {

/// What `new` has handed out and `delete` has not had back.
[[nodiscard]] std::size_t live_heap_bytes();

} // namespace soak
