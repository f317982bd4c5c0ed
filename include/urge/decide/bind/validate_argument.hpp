#pragma once

#include "parameter.hpp"
#include <urge/graph/report.hpp>

namespace urge::detail {

[[nodiscard]] inline String value_in_words(const Value& value) {
    if (const auto* text = std::get_if<String>(&value)) return join("the string ", in_quotes(*text));
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    return join(*std::get_if<double>(&value));
}

/// Whether `value` suits `parameter`. If not, says what was expected.
inline bool validate_argument(const ParameterInfo& parameter, const Value& value, const Place& place, Report& report) {
    using Type = ParameterInfo::Type;
    const auto* number = std::get_if<double>(&value);
    const auto* text = std::get_if<String>(&value);
    String expected;
    Suggestion suggestion{text != nullptr ? std::string_view{*text} : std::string_view{}};
    if (parameter.type == Type::boolean) {
        if (!std::holds_alternative<bool>(value)) expected = "true or false";
    } else if (parameter.type == Type::text) {
        if (text == nullptr) expected = "a string";
    } else if (parameter.type == Type::choice) {
        if (text != nullptr &&
            std::find(parameter.choices.begin(), parameter.choices.end(), *text) != parameter.choices.end())
            return true;
        for (const String& choice : parameter.choices) {
            expected += join(expected.empty() ? "one of " : ", ", in_quotes(choice));
            suggestion.consider(choice);
        }
    } else if (number == nullptr) {
        expected = parameter.type == Type::integer ? "a whole number" : "a number";
    } else if (!is_finite(*number) || *number < parameter.lowest || *number > parameter.highest) {
        expected = join("a number from ", parameter.lowest, " to ", parameter.highest);
    } else if (parameter.type == Type::integer && static_cast<double>(static_cast<std::int64_t>(*number)) != *number) {
        expected = "a whole number";
    }
    if (!expected.empty())
        report.add(place, "the parameter ", in_quotes(parameter.name), " must be ", expected, ", not ",
                   value_in_words(value), suggestion.hint());
    return expected.empty();
}

} // namespace urge::detail
