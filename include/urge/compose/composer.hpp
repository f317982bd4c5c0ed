#pragma once

#include "specs.hpp"

namespace urge::detail {

/// Lowers the pieces of a C++ brain to the Graph and the VocabularyCore that a file and a game would have given.
class Composer {
public:
    Composer(Graph& graph, VocabularyCore& vocabulary) : graph_(graph), vocabulary_(vocabulary) {}

    [[nodiscard]] Expression lower(const SharedTerm& term) {
        Expression expression = term->head;
        if (expression.rule == Rule::name) {
            declare(term);
            return expression;
        }
        const auto found = names_.find(term.get());
        const bool again = found != names_.end();
        if (again && !found->second.empty()) return {.rule = Rule::name, .name = found->second};
        if (!term->operands.empty()) names_[term.get()];
        const std::size_t before = nodes_++;
        for (const SharedTerm& operand : term->operands) expression.operands.push_back(lower(operand));
        if (!again || nodes_ - before < largest_repeated) return expression;
        // A large part that is used again gets a name, or sharing would grow the graph exponentially.
        String name = join("shared.", ++shared_);
        graph_.considerations.push_back({name, std::move(expression)});
        nodes_ = before + 1;
        return {.rule = Rule::name, .name = found->second = std::move(name)};
    }

    /// `prefix` is the path of the option around it, with dots for slashes.
    [[nodiscard]] Graph::Option lower(const OptionSpec& spec, const String& prefix = {}) {
        auto option = spec.settings;
        const String path = prefix + option.name;
        subject_ = option.name;
        if (spec.set) declare(spec.set);
        if (spec.score) option.score = lower(spec.score);
        if (spec.rank) option.rank = lower(spec.rank);
        if (spec.seats && option.claim) option.claim->seats = lower(spec.seats);
        for (const SharedAction& action : spec.actions) option.actions.push_back(lower(*action, path));
        for (const SharedOption& inner : spec.options) option.options.push_back(lower(*inner, path + '.'));
        return option;
    }

    [[nodiscard]] Graph::Expectation lower(const ExpectationSpec& spec) {
        auto expectation = spec.settings;
        subject_.clear();
        if (spec.when) expectation.when = lower(spec.when);
        return expectation;
    }

    [[nodiscard]] const Vector<Shared<const InputSpec>>& inputs() const { return inputs_; }

private:
    static constexpr std::size_t largest_repeated = 32;

    /// Whether `name` is new. Asserts if it already stands for something else.
    bool claim_name(const String& name, const void* meaning) {
        const auto [at, added] = meanings_.emplace(name, meaning);
        if (at->second != meaning)
            fatal_misuse(
                join(subject_.empty() ? String{} : join("option ", in_quotes(subject_), ": "), "the name ",
                     in_quotes(name),
                     " is given to two different inputs, considerations or target sets; make it once and share it")
                    .c_str());
        return added;
    }

    void declare(const SharedTerm& term) {
        const String& name = term->head.name;
        if (!claim_name(name, term.get())) return;
        if (!term->input) {
            const std::size_t outside = nodes_;
            Expression value = lower(term->operands.front());
            graph_.considerations.push_back({name, std::move(value)});
            nodes_ = outside;
            return;
        }
        if (term->input->set) declare(term->input->set);
        inputs_.push_back(term->input);
        graph_.inputs.push_back(term->input->input);
        vocabulary_.sources[name] = without_parameters(term->input->source);
    }

    void declare(const SharedSet& set) {
        if (claim_name(set->name, set.get())) vocabulary_.sets[set->name] = without_parameters(set->set);
    }

    /// An action is named after its option and its type, as in "eat.Chew": adding another option renames none.
    [[nodiscard]] Graph::Action lower(const ActionSpec& spec, const String& path) {
        Graph::Action entry;
        for (const SharedAction& step : spec.steps) entry.steps.push_back(lower(*step, path));
        if (!spec.steps.empty()) return entry;
        String stem = join(path, '.', plain_name(spec.action.type.name));
        std::replace(stem.begin(), stem.end(), '/', '.'); // Validation names a bad option, not its actions.
        entry.name = stem;
        for (unsigned count = 2; vocabulary_.actions.contains(entry.name); ++count) entry.name = join(stem, '.', count);
        vocabulary_.actions[entry.name] = without_parameters(spec.action);
        return entry;
    }

    /// The part of a type's name that every compiler spells the same.
    [[nodiscard]] static std::string_view plain_name(std::string_view type) {
        if (type.find("QuickAction<") != std::string_view::npos) return "function";
        for (std::size_t open = 0; type.ends_with('>') || open != 0; type.remove_suffix(1))
            open += type.back() == '>' ? 1 : type.back() == '<' ? std::size_t{0} - 1 : 0;
        return type.empty() ? "function" : type.substr(type.find_last_of(": ") + 1);
    }

    Graph& graph_;
    VocabularyCore& vocabulary_;
    Map<String, const void*> meanings_;
    Map<const void*, String> names_; ///< Of each term with operands that has been lowered; empty unless it is shared.
    std::size_t shared_ = 0;
    Vector<Shared<const InputSpec>> inputs_;
    String subject_;
    std::size_t nodes_ = 0;
};

} // namespace urge::detail
