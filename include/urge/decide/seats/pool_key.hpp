#pragma once

#include <cstdint>

namespace urge::detail {

/// The seats of one pool, for one target if the claim has `per`.
struct PoolKey {
    std::uint64_t pool = 0;
    std::uint64_t target = 0;
    bool per_target = false;

    friend bool operator==(const PoolKey&, const PoolKey&) = default;
};

} // namespace urge::detail
