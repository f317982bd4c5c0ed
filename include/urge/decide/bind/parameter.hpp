#pragma once

#include <urge/core/text.hpp>
#include <urge/graph/graph.hpp>

#include <limits>

namespace urge {
namespace detail {

using Value = decltype(Graph::Argument::value);

/// A parameter of a source or an action, with its type erased.
struct ParameterInfo {
    enum class Type : std::uint8_t { number, integer, boolean, text, choice };

    String name{};
    Type type = Type::number;
    Value fallback{};
    String description{};
    Vector<String> choices{};
    double lowest = 0; ///< For a number or an integer: what its C++ type holds.
    double highest = 0;
};

/// As a listing of the vocabulary spells it.
[[nodiscard]] constexpr std::string_view parameter_type_word(ParameterInfo::Type value) {
    switch (value) {
    case ParameterInfo::Type::number: return "number";
    case ParameterInfo::Type::integer: return "int";
    case ParameterInfo::Type::boolean: return "bool";
    case ParameterInfo::Type::text: return "string";
    case ParameterInfo::Type::choice: return "enum";
    }
    return {};
}

inline constexpr auto parameter_type_names = words_of<parameter_type_word>;

template <class T>
struct Parameter {
    ParameterInfo info;
    Vector<T> choices{};

    /// `value` has passed `validate_argument`.
    [[nodiscard]] T convert(const Value& value) const {
        if constexpr (std::is_enum_v<T>) {
            const auto found = std::find(info.choices.begin(), info.choices.end(), *std::get_if<String>(&value));
            return choices[static_cast<std::size_t>(found - info.choices.begin())];
        } else if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
            return static_cast<T>(*std::get_if<double>(&value));
        } else {
            return *std::get_if<T>(&value);
        }
    }
};

} // namespace detail

/// A number or bool that a brain file can give a source or an action under "with". Its type is that of its default.
template <class T>
    requires std::is_arithmetic_v<T>
[[nodiscard]] detail::Parameter<T> parameter(std::string_view name, T fallback, std::string_view description = {}) {
    using Type = detail::ParameterInfo::Type;
    detail::ParameterInfo info{.name = String{name}, .description = String{description}};
    if constexpr (std::is_same_v<T, bool>) {
        info.type = Type::boolean;
        info.fallback = fallback;
    } else {
        const double exact = std::is_integral_v<T> ? 0x1p53 : (std::numeric_limits<double>::max)();
        info.type = std::is_integral_v<T> ? Type::integer : Type::number;
        info.fallback = static_cast<double>(fallback);
        info.lowest = (std::max)(static_cast<double>(std::numeric_limits<T>::lowest()), -exact);
        info.highest = (std::min)(static_cast<double>((std::numeric_limits<T>::max)()), exact);
    }
    return {std::move(info)};
}

/// A string parameter.
[[nodiscard]] detail::Parameter<String> parameter(std::string_view name, std::string_view fallback,
                                                  std::string_view description = {});

/// An enum parameter, which a file gives by one of the names in `choices`.
template <class T>
    requires std::is_enum_v<T>
[[nodiscard]] detail::Parameter<T>
parameter(std::string_view name, T fallback,
          std::initializer_list<std::pair<std::string_view, std::type_identity_t<T>>> choices,
          std::string_view description = {}) {
    detail::Parameter<T> made{
        {.name = String{name}, .type = detail::ParameterInfo::Type::choice, .description = String{description}}};
    for (const auto& [spelling, value] : choices) {
        made.info.choices.emplace_back(spelling);
        made.choices.push_back(value);
        if (value == fallback) made.info.fallback = String{spelling};
    }
    if (!std::holds_alternative<String>(made.info.fallback))
        detail::fatal_misuse(
            detail::join("the default of the parameter ", detail::in_quotes(name), " is not among its choices")
                .c_str());
    return made;
}

} // namespace urge
