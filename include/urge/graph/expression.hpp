#pragma once

#include <urge/rules/pieces.hpp>
#include <urge/rules/shapes.hpp>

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

struct RuleInfo {
    std::string_view key; ///< In a file.
    Form form;
};

/// In the order of Rule.
inline constexpr RuleInfo rule_infos[] = {
    {"", Form::leaf},        {"", Form::leaf},
    {"add", Form::list},     {"mul", Form::list},
    {"min", Form::list},     {"max", Form::list},
    {"average", Form::list}, {"sub", Form::pair},
    {"div", Form::pair},     {"compensate", Form::list},
    {"geomean", Form::list}, {"lt", Form::pair},
    {"le", Form::pair},      {"gt", Form::pair},
    {"ge", Form::pair},      {"eq", Form::pair},
    {"ne", Form::pair},      {"and", Form::list},
    {"or", Form::list},      {"not", Form::one},
    {"abs", Form::one},      {"if", Form::triple},
    {"clamp", Form::one},    {"normalize", Form::one},
    {"running", Form::path}, {"running_for", Form::path},
    {"since", Form::path},   {"curve", Form::one},
    {"curve", Form::one},    {"curve", Form::one},
};
static_assert(std::size(rule_infos) == static_cast<std::size_t>(Rule::shape) + 1);

/// In the order of Shape.
inline constexpr std::string_view shape_names[] = {"linear", "polynomial", "logistic", "logit", "normal", "sine"};

[[nodiscard]] constexpr const RuleInfo& info(Rule rule) { return rule_infos[static_cast<std::size_t>(rule)]; }

} // namespace detail
} // namespace urge
