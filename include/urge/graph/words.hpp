#pragma once

#include "graph.hpp"

// How a file spells each enum.
namespace urge::detail {

[[nodiscard]] constexpr std::string_view shape_word(Shape value) {
    switch (value) {
    case Shape::linear: return "linear";
    case Shape::polynomial: return "polynomial";
    case Shape::logistic: return "logistic";
    case Shape::logit: return "logit";
    case Shape::normal: return "normal";
    case Shape::sine: return "sine";
    }
    return {};
}

[[nodiscard]] constexpr std::string_view input_type_word(InputType value) {
    switch (value) {
    case InputType::number: return "number";
    case InputType::integer: return "int";
    case InputType::boolean: return "bool";
    }
    return {};
}

[[nodiscard]] constexpr std::string_view select_word(By value) {
    switch (value) {
    case By::highest: return "highest";
    case By::weighted: return "weighted";
    case By::random: return "random";
    }
    return {};
}

inline constexpr auto shape_names = words_of<shape_word>;
inline constexpr auto input_type_names = words_of<input_type_word>;
inline constexpr auto select_names = words_of<select_word>;

} // namespace urge::detail
