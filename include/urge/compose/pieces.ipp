#pragma once

#include "standalone_formula.hpp"
#include <urge/decide/bind/compiled_brain.hpp>

namespace urge::detail {

URGE_NOINLINE inline SharedTerm make_term(Expression&& head, Vector<SharedTerm> operands = {},
                                          Shared<const InputSpec> input = {}) {
    const auto term = share<Term>();
    term->head = std::move(head);
    term->operands = std::move(operands);
    term->input = std::move(input);
    return term;
}

URGE_FUNC SharedTerm constant_term(float value, bool boolean) {
    return make_term({.value = value, .boolean = boolean});
}

URGE_FUNC SharedTerm named_term(std::string_view name, const SharedTerm& value) {
    return make_term({.rule = Rule::name, .name = String{name}}, {value});
}

URGE_FUNC SharedTerm history_term(Rule rule, std::string_view path) {
    return make_term({.rule = rule, .name = String{path}});
}

URGE_FUNC SharedTerm rule_term(const RuleHead& head, std::initializer_list<SharedTerm> operands) {
    const Rule rule = head.rule;
    Expression expression{.rule = rule, .range = head.range, .shape = head.shape, .settings = head.settings};
    for (const Point& point : head.points) expression.keys.push_back({point.x, point.y});
    for (const Key& key : head.keys) expression.keys.push_back(Key{key});

    // `(a + b) + c` is the list [a, b, c], which has the same bits and nests no deeper however long it gets.
    const bool chains = rule == Rule::add || rule == Rule::mul || rule == Rule::and_ || rule == Rule::or_;
    const SharedTerm* next = operands.begin();
    Vector<SharedTerm> all = chains && (*next)->head.rule == rule ? (*next++)->operands : Vector<SharedTerm>{};
    for (; next != operands.end(); ++next) all.push_back(*next);
    return make_term(std::move(expression), std::move(all));
}

URGE_FUNC SharedTerm input_term(std::string_view name, const Source& source, const Range& range, const SharedSet& set) {
    const auto spec = share<InputSpec>();
    spec->input.name = name;
    spec->input.type = source.type;
    if (set) spec->input.of = set->name;
    if (range != Range{}) spec->input.range = range;
    spec->source = source;
    spec->set = set;
    return make_term({.rule = Rule::name, .name = String{name}}, {}, spec);
}

URGE_FUNC SharedTerm edited_input(const Term& input, void (*edit)(Graph::Input& settings, const void* value),
                                  const void* value) {
    const auto spec = share<InputSpec>(*input.input);
    edit(spec->input, value);
    return make_term(Expression{input.head}, {}, spec);
}

URGE_FUNC SharedSet set_spec(std::string_view name, const TargetSet& set) {
    return share<SetSpec>(SetSpec{String{name}, set});
}

URGE_FUNC float value_alone(const SharedTerm& term, std::span<const CallArgument> arguments) {
    Shared<const void> spare;
    const void* formula = term->alone.get([&] { return share<StandaloneFormula>(term); }, spare);
    return static_cast<const StandaloneFormula*>(formula)->value(arguments);
}

URGE_FUNC SharedAction single_action(const Action& action) { return share<ActionSpec>(ActionSpec{action}); }

URGE_FUNC SharedAction action_steps(std::initializer_list<SharedAction> steps) {
    return share<ActionSpec>(ActionSpec{{}, steps});
}

URGE_FUNC SharedOption option_spec(std::string_view name, const SharedTerm& score,
                                   std::initializer_list<SharedAction> actions) {
    const auto spec = share<OptionSpec>();
    spec->settings.name = name;
    spec->score = score;
    spec->actions = Vector<SharedAction>(actions);
    return spec;
}

URGE_NOINLINE URGE_FUNC OptionEdit::OptionEdit(const SharedOption& original) : copy_(share<OptionSpec>(*original)) {}

URGE_FUNC Graph::Option& OptionEdit::settings() { return copy_->settings; }
URGE_FUNC void OptionEdit::set_rank(const SharedTerm& rank) { copy_->rank = rank; }
URGE_FUNC void OptionEdit::set_seats(const SharedTerm& seats) { copy_->seats = seats; }
URGE_FUNC void OptionEdit::add(const SharedOption& inner) { copy_->options.push_back(inner); }

URGE_FUNC void OptionEdit::set_for_each(const SharedSet& set) {
    copy_->set = set;
    copy_->settings.for_each = set->name;
}

URGE_FUNC BrainParts::BrainParts() : parts_(share<BrainSpec>()) {}

URGE_FUNC void BrainParts::add(const SharedOption& option) { parts_->options.push_back(option); }

URGE_FUNC void BrainParts::add(const Shared<const ExpectationSpec>& expectation) {
    parts_->expectations.push_back(expectation);
}

URGE_COLD URGE_FUNC SharedBrain BrainParts::brain(const TypeId& agent, const TypeId& world, bool const_world) const {
    Graph graph;
    VocabularyCore vocabulary{agent, world, const_world};
    Composer composer{graph, vocabulary};
    for (const SharedOption& option : parts_->options) graph.options.push_back(composer.lower(*option));
    for (const auto& expectation : parts_->expectations) graph.expect.push_back(composer.lower(*expectation));
    return *build(std::move(graph), std::move(vocabulary), {best_kernels()});
}

} // namespace urge::detail
