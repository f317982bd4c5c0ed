#pragma once

#include <urge/core/enums.hpp>
#include <urge/core/number.hpp>
#include <urge/rules/curves.hpp>

#include <string_view>

namespace urge {

/// From `min` to `max`, both included.
struct Range {
    float min = -detail::largest_float;
    float max = detail::largest_float;

    friend bool operator==(const Range&, const Range&) = default;
};

/// What an Expression does; docs/format.md defines each. A trailing `_` marks a name that C++ reserves.
// clang-format off
enum class Rule : std::uint8_t {
    constant, name,
    add, mul, min, max, average, sub, div, compensate, geomean,
    lt, le, gt, ge, eq, ne, and_, or_, not_, abs, if_, clamp, normalize,
    running, running_for, since,
    points, keys, shape,
};
// clang-format on

/// A formula as a file holds it: a tree whose leaves are numbers and names. A rule uses only the fields that name it.
struct Expression {
    Rule rule = Rule::constant;
    float value = 0;               ///< constant
    bool boolean = false;          ///< constant: it is written as `true` or `false`
    String name{};                 ///< name: an input or a consideration; running, running_for, since: an option's path
    Vector<Expression> operands{}; ///< all other rules
    Range range{0, 1};             ///< clamp: "to"; normalize: "from", where `min` may exceed `max`
    Vector<Key> keys{};            ///< keys; points, which uses only x and y
    Shape shape = Shape::linear;   ///< shape
    ShapeSettings settings{};      ///< shape
    String note{};

    friend bool operator==(const Expression&, const Expression&) = default;
};

namespace detail {

/// How a rule's operands are written.
enum class Form : std::uint8_t { leaf, path, one, pair, triple, list };

/// Where an editor lists a rule.
enum class RuleGroup : std::uint8_t { input, maths, logic, curve, history };

struct RuleInfo {
    Rule rule = Rule::constant;
    std::string_view key{}; ///< In a file.
    Form form = Form::leaf;
    RuleGroup group = RuleGroup::maths;
    std::string_view help{};
    std::string_view sign{}; ///< Its operator in C++, if it has one.
    int binding = 0;         ///< How tightly `sign` binds, between two operands.
    bool yes_no = false;     ///< It gives 0 or 1.
};

inline constexpr int comparison_binding = 3;

/// Every rule, for reading, writing, validating, explaining, the schema and the editor.
[[nodiscard]] constexpr RuleInfo describe_rule(Rule rule) {
    using enum Form;
    using enum RuleGroup;
    // clang-format off
    switch (rule) {
    case Rule::constant:    return {rule, "", leaf, maths, "A number that several ports can share."};
    case Rule::name:        return {rule, "", leaf, input, "An input or a consideration."};
    case Rule::add:         return {rule, "add", list, maths, "The sum: a + b + ...", "+", 4};
    case Rule::mul:         return {rule, "mul", list, maths, "Multiply: a * b * ... Any 0 is a veto.", "*", 5};
    case Rule::min:         return {rule, "min", list, maths, "The least."};
    case Rule::max:         return {rule, "max", list, maths, "The greatest."};
    case Rule::average:     return {rule, "average", list, maths, "The mean."};
    case Rule::sub:         return {rule, "sub", pair, maths, "Subtract: a - b.", "-", 4};
    case Rule::div:         return {rule, "div", pair, maths, "Divide: a / b, and 0 when b is 0.", "/", 5};
    case Rule::compensate:  return {rule, "compensate", list, maths, "A product of scores that many factors do not drag down."};
    case Rule::geomean:     return {rule, "geomean", list, maths, "The geometric mean of scores."};
    case Rule::lt:          return {rule, "lt", pair, logic, "Less than: a < b.", "<", comparison_binding, true};
    case Rule::le:          return {rule, "le", pair, logic, "At most: a <= b.", "<=", comparison_binding, true};
    case Rule::gt:          return {rule, "gt", pair, logic, "Greater than: a > b.", ">", comparison_binding, true};
    case Rule::ge:          return {rule, "ge", pair, logic, "At least: a >= b.", ">=", comparison_binding, true};
    case Rule::eq:          return {rule, "eq", pair, logic, "Equal: a == b.", "==", comparison_binding, true};
    case Rule::ne:          return {rule, "ne", pair, logic, "Not equal: a != b.", "!=", comparison_binding, true};
    case Rule::and_:        return {rule, "and", list, logic, "True when all are true.", "&&", 2, true};
    case Rule::or_:         return {rule, "or", list, logic, "True when any is true.", "||", 1, true};
    case Rule::not_:        return {rule, "not", one, logic, "True when it is not.", "!", 0, true};
    case Rule::abs:         return {rule, "abs", one, maths, "The magnitude."};
    case Rule::if_:         return {rule, "if", triple, logic, "One of two values, by a test."};
    case Rule::clamp:       return {rule, "clamp", one, curve, "Holds a value to a range."};
    case Rule::normalize:   return {rule, "normalize", one, curve, "Maps a range onto 0 to 1."};
    case Rule::running:     return {rule, "running", path, history, "Whether an option is running.", "", 0, true};
    case Rule::running_for: return {rule, "running_for", path, history, "Seconds since an option began."};
    case Rule::since:       return {rule, "since", path, history, "Seconds since an option last ended."};
    case Rule::points:      return {rule, "curve", one, curve, "Straight lines between points."};
    case Rule::keys:        return {rule, "curve", one, curve, "A smooth curve, as in Unity and Godot."};
    case Rule::shape:       return {rule, "curve", one, curve, "Linear, polynomial, logistic, logit, normal or sine."};
    }
    // clang-format on
    return {};
}

[[nodiscard]] constexpr std::string_view help_of(Rule rule) { return describe_rule(rule).help; }

inline constexpr auto rule_infos = table_of<count_of_words(help_of)>(describe_rule);

[[nodiscard]] constexpr const RuleInfo& info(Rule rule) { return rule_infos[static_cast<std::size_t>(rule)]; }

[[nodiscard]] constexpr bool is_curve(Rule rule) { return info(rule).key == "curve"; }

/// How many operands a rule takes; 0 for a list, which takes any number from 1.
[[nodiscard]] constexpr std::size_t operands_in(Form form) {
    return form == Form::one ? 1 : form == Form::pair ? 2 : form == Form::triple ? 3 : 0;
}

} // namespace detail
} // namespace urge
