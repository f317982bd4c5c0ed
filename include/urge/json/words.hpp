#pragma once

#include <string_view>

// How a file spells each enum, in its order.
namespace urge::detail {

inline constexpr std::string_view input_type_names[] = {"number", "int", "bool"};
inline constexpr std::string_view select_names[] = {"highest", "weighted", "random"};
inline constexpr std::string_view parameter_type_names[] = {"number", "int", "bool", "string", "enum"};

} // namespace urge::detail
