#pragma once

#include "composer.hpp"
#include <urge/graph/validator.hpp>
#include <urge/program/lower.hpp>

namespace urge::detail {

/// One consideration, compiled on its own. It has the bits that it would have in a brain in which nothing has run.
class StandaloneFormula {
public:
    explicit StandaloneFormula(const SharedTerm& term) {
        Graph graph;
        VocabularyCore vocabulary;
        Composer composer{graph, vocabulary};
        const Expression expression = composer.lower(term);
        inputs_ = std::move(composer).inputs();
        graph.considerations.push_back({"(called alone)", expression});
        graph.options.push_back({.name = "(any)", .score = Expression{}});
        const Names names = validated_names(graph);
        Index scope = 0;
        for (Index set = 0; set < names.set_names.size(); ++set) scope = circuit_.scope_inside(scope, set);
        root_ = Lowering{graph, names, circuit_}.lower(expression, scope);
        for (const auto& a : inputs_)
            for (const auto& b : inputs_)
                if (a->set && b->set && a->set != b->set && a->set->set.handle == b->set->set.handle)
                    fatal_misuse(join("this consideration cannot be called alone: the targets of ",
                                      in_quotes(a->set->name), " and of ", in_quotes(b->set->name),
                                      " have the same type; call the part for each set by itself")
                                     .c_str());
    }

    /// The agent is the first of `arguments`.
    [[nodiscard]] float value(std::span<const CallArgument> arguments) const {
        const std::size_t count = circuit_.nodes().size();
        auto* values = static_cast<float*>(URGE_STACK_BYTES(count * sizeof(float)));
        auto* known = static_cast<bool*>(URGE_STACK_BYTES(count));
        std::fill_n(known, count, false);
        return evaluate(circuit_, root_, values, known, [&](const Node& node) {
            return node.op == Op::read    ? read(*inputs_[node.subject], arguments)
                   : node.op == Op::since ? never_ran
                                          : 0.0F;
        });
    }

private:
    [[nodiscard]] static Names validated_names(const Graph& graph) {
        Report report;
        if (!Limits{report}.hold_for(graph)) fatal_misuse(report.error().message().c_str());
        Names names = Naming{graph, report}.names();
        for (const auto& consideration : graph.considerations) allow_paths(consideration.value, names);
        Validator{graph, names, report}.validate();
        if (!report.empty()) fatal_misuse(report.error().message().c_str());
        return names;
    }

    static void allow_paths(const Expression& expression, Names& names) {
        if (info(expression.rule).form == Form::path) static_cast<void>(index_for(names.paths, expression.name, 0));
        for (const Expression& operand : expression.operands) allow_paths(operand, names);
    }

    [[nodiscard]] static float read(const InputSpec& spec, std::span<const CallArgument> arguments) {
        const Source& source = spec.source;
        void* context[1 + most_extras]{const_cast<void*>(arguments[0].value)};
        Slots where;
        for (std::size_t i = source.extras.size(); i-- != 0;) {
            // Parameters of one type take the arguments of that type from right to left.
            auto later = std::count(source.extras.begin() + static_cast<std::ptrdiff_t>(i) + 1, source.extras.end(),
                                    source.extras[i]);
            std::size_t found = arguments.size() - 1;
            while (found != 0 && (arguments[found].type != source.extras[i] || later-- != 0)) --found;
            if (found == 0)
                fatal_misuse(join("the input ", in_quotes(spec.input.name), " takes one more ", source.extras[i].name,
                                  " than it was called with")
                                 .c_str());
            where.of[i] = static_cast<std::uint8_t>(1 + i);
            context[1 + i] = const_cast<void*>(arguments[found].value);
        }
        float value = 0;
        source.read_rows(source.function.get(), context, where,
                         source.own == no_index ? static_cast<void*>(context) : context[1 + source.own], 1, &value);
        return value;
    }

    Circuit circuit_;
    Vector<Shared<const InputSpec>> inputs_;
    Index root_ = 0;
};

} // namespace urge::detail
