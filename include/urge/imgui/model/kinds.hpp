#pragma once

#include "board.hpp"
#include <urge/graph/names.hpp>

// What each kind of node is called, what its ports take, and how a new one starts.
namespace urge::detail::editing {

/// Nodes of a family share a colour and a group in the Create menu.
enum class Family : std::uint8_t { option, input, consideration, curve, maths, logic, history, action, expectation };

struct RuleTraits {
    std::string_view title;
    Family family;
    std::string_view help;
};

/// In the order of Rule.
inline constexpr RuleTraits rule_traits[] = {
    {"constant", Family::maths, "A number that several ports can share."},
    {"", Family::input, ""},
    {"add", Family::maths, "The sum: a + b + ..."},
    {"mul", Family::maths, "Multiply: a * b * ... Any 0 is a veto."},
    {"min", Family::maths, "The least."},
    {"max", Family::maths, "The greatest."},
    {"average", Family::maths, "The mean."},
    {"sub", Family::maths, "Subtract: a - b."},
    {"div", Family::maths, "Divide: a / b, and 0 when b is 0."},
    {"compensate", Family::maths, "A product of scores that many factors do not drag down."},
    {"geomean", Family::maths, "The geometric mean of scores."},
    {"lt", Family::logic, "Less than: a < b."},
    {"le", Family::logic, "At most: a <= b."},
    {"gt", Family::logic, "Greater than: a > b."},
    {"ge", Family::logic, "At least: a >= b."},
    {"eq", Family::logic, "Equal: a == b."},
    {"ne", Family::logic, "Not equal: a != b."},
    {"and", Family::logic, "True when all are true."},
    {"or", Family::logic, "True when any is true."},
    {"not", Family::logic, "True when it is not."},
    {"abs", Family::maths, "The magnitude."},
    {"if", Family::logic, "One of two values, by a test."},
    {"clamp", Family::curve, "Holds a value to a range."},
    {"normalize", Family::curve, "Maps a range onto 0 to 1."},
    {"running", Family::history, "Whether an option is running."},
    {"running_for", Family::history, "Seconds since an option began."},
    {"since", Family::history, "Seconds since an option last ended."},
    {"curve: points", Family::curve, "Straight lines between points."},
    {"curve: keys", Family::curve, "A smooth curve, as in Unity and Godot."},
    {"curve: shape", Family::curve, "Linear, polynomial, logistic, logit, normal or sine."},
};
static_assert(std::size(rule_traits) == std::size(rule_infos));

[[nodiscard]] constexpr const RuleTraits& traits_of(Rule rule) { return rule_traits[static_cast<std::size_t>(rule)]; }

/// The ways in which several links into one port combine.
inline constexpr Rule merges[] = {Rule::add, Rule::average, Rule::min, Rule::max, Rule::mul};
inline constexpr std::string_view merge_names[] = {"total", "average", "min", "max", "product"};

[[nodiscard]] inline std::size_t place_of_merge(Rule rule) {
    return static_cast<std::size_t>(std::find(std::begin(merges), std::end(merges), rule) - std::begin(merges));
}

/// The input that `node` reads, or null.
[[nodiscard]] inline const Graph::Input* input_of(const Board& board, const Census& census, const Node& node) {
    const Index index = node.is(Rule::name) ? Names::find(census.inputs, node.name) : no_index;
    return index == no_index ? nullptr : &board.header().graph.inputs[index];
}

[[nodiscard]] inline Family family_of(const Node& node, const Census& census) {
    if (node.kind == Kind::option) return Family::option;
    if (node.kind == Kind::expectation) return Family::expectation;
    if (node.is_deed()) return Family::action;
    const bool named = node.is(Rule::name) && census.considerations.contains(node.name);
    return named || node.kind == Kind::consideration ? Family::consideration : traits_of(node.formula.rule).family;
}

[[nodiscard]] inline Carries output_of(const Node& node) {
    if (node.kind == Kind::option || node.kind == Kind::expectation) return Carries::nothing;
    if (node.is_deed()) return Carries::action;
    const Rule rule = node.formula.rule;
    return (rule >= Rule::lt && rule <= Rule::not_) || rule == Rule::running ? Carries::truth : Carries::number;
}

[[nodiscard]] inline Carries intake_of(const Node& node, Index port) {
    if (node.kind == Kind::steps || (node.kind == Kind::option && port == actions_port)) return Carries::action;
    const bool test =
        node.is(Rule::and_) || node.is(Rule::or_) || node.is(Rule::not_) || (node.is(Rule::if_) && port == 0);
    return test || node.kind == Kind::expectation ? Carries::truth : Carries::number;
}

[[nodiscard]] inline String port_name(const Node& node, Index port) {
    constexpr std::string_view of_option[] = {"score", "rank", "seats", "actions"};
    constexpr std::string_view of_if[] = {"test", "then", "else"};
    if (node.kind == Kind::option) return String{of_option[port]};
    if (node.kind == Kind::expectation) return "when";
    if (node.kind == Kind::steps) return "in turn";
    if (node.kind == Kind::consideration) return "value";
    if (node.is(Rule::if_)) return String{of_if[port]};
    if (node.has(Form::one)) return "x";
    return port < 26 ? join(static_cast<char>('a' + port)) : join(port + 1);
}

/// What a node is called on the canvas and in messages.
[[nodiscard]] inline String title_of(const Node& node) {
    constexpr std::string_view comparisons[] = {"a < b", "a <= b", "a > b", "a >= b", "a == b", "a != b"};
    const Rule rule = node.formula.rule;
    if (node.kind == Kind::steps) return "steps";
    if (node.kind != Kind::rule || rule == Rule::name) return printable(node.name);
    if (rule >= Rule::lt && rule <= Rule::ne)
        return String{comparisons[static_cast<int>(rule) - static_cast<int>(Rule::lt)]};
    if (rule == Rule::shape) return String{shape_names[static_cast<std::size_t>(node.formula.shape)]};
    return String{node.is_curve() ? "curve" : traits_of(rule).title};
}

/// An operand that leaves the value of `rule` alone, as far as one can.
[[nodiscard]] inline Port neutral_port(Rule rule, Index port) {
    const bool truth =
        rule == Rule::and_ || rule == Rule::or_ || rule == Rule::not_ || (rule == Rule::if_ && port == 0);
    const bool one = rule == Rule::mul || rule == Rule::min || rule == Rule::compensate || rule == Rule::geomean ||
                     rule == Rule::and_ || ((rule == Rule::div || rule == Rule::if_) && port == 1);
    return {.constant = one ? 1.0F : 0.0F, .boolean = truth};
}

[[nodiscard]] inline Node new_rule(Rule rule, std::string_view name = {}) {
    Node node{.name = String{name}, .formula = {.rule = rule}};
    const Form form = info(rule).form;
    const Index count = form == Form::one ? 1 : form == Form::triple ? 3 : form >= Form::pair ? 2 : 0;
    for (Index port = 0; port < count; ++port) node.ports.push_back(neutral_port(rule, port));
    if (rule == Rule::points || rule == Rule::keys) node.formula.keys = {{0, 0}, {1, 1}};
    if (rule == Rule::shape) node.formula.shape = Shape::logistic;
    return node;
}

/// A node of any kind but `rule`.
[[nodiscard]] inline Node new_node(Kind kind, std::string_view name = {}) {
    Node node{.kind = kind, .name = String{name}};
    if (kind != Kind::action) node.ports.resize(kind == Kind::option ? std::size_t{option_ports} : 1);
    if (kind == Kind::option) {
        node.ports[score_port].constant = 0.5F;
        node.ports[seats_port].constant = 1.0F;
    }
    if (kind == Kind::expectation) node.ports[0] = {.constant = 1.0F, .boolean = true};
    return node;
}

} // namespace urge::detail::editing
