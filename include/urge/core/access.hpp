#pragma once

#include <utility>

namespace urge::detail {

/// The library's way into its own public types.
struct Access {
    template <class Public, class... Parts>
    [[nodiscard]] static Public make(Parts&&... parts) {
        return Public(std::forward<Parts>(parts)...);
    }

    template <class AnyBrain>
    [[nodiscard]] static const auto& compiled(const AnyBrain& brain) {
        return brain.compiled_;
    }

    /// What a Reasoner, a Coordinator, a Vocabulary or a piece of a brain holds.
    template <class Public>
    [[nodiscard]] static auto& core(Public& object) {
        return object.core_;
    }
};

} // namespace urge::detail
