#pragma once

#include "graph.hpp"
#include <urge/core/maths.hpp>

namespace urge::detail {

/// The values that an input can read as.
[[nodiscard]] inline Range range_of(const Graph::Input& input) {
    return input.range.value_or(input.type == InputType::boolean ? Range{0, 1} : Range{});
}

/// What an input reads as in place of a NaN, or when a tool has no value for it.
[[nodiscard]] inline float default_of(const Graph::Input& input) {
    const Range range = range_of(input);
    const float held = clamped(input.fallback.value_or(0.0F), range.min, range.max);
    return input.type == InputType::number ? held : whole_part(held);
}

[[nodiscard]] inline const String& source_of(const Graph::Input& input) {
    return input.source.empty() ? input.name : input.source;
}

} // namespace urge::detail
