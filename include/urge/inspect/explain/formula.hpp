#pragma once

#include <urge/core/wording.hpp>
#include <urge/graph/words.hpp>

namespace urge::detail {

/// Writes an expression on one short line, as C++ would. What is too deep or too long for it becomes "...".
class Formula {
public:
    [[nodiscard]] static String of(const Expression& expression) {
        constexpr std::size_t longest = 72;
        for (int depth = 4;; --depth) {
            String text = written(expression, depth, 0);
            if (depth == 1 || text.size() <= longest) return text;
        }
    }

private:
    static constexpr std::size_t most_operands = 6;

    /// An operator that binds no tighter than `around` gets brackets.
    [[nodiscard]] static String written(const Expression& expression, int depth, int around) {
        const Rule rule = expression.rule;
        if (rule == Rule::constant && expression.boolean) return expression.value != 0 ? "true" : "false";
        if (rule == Rule::constant) return join(expression.value);
        if (rule == Rule::name) return expression.name;
        if (info(rule).form == Form::path) return join(info(rule).key, '(', expression.name, ')');
        const int binding = expression.operands.size() > 1 ? info(rule).binding : 0;
        const std::string_view name = rule == Rule::shape ? shape_word(expression.shape) : info(rule).key;
        if (depth == 0) return join(binding != 0 ? "" : name, "(...)");

        String text;
        for (std::size_t i = 0; i < expression.operands.size() && i <= most_operands; ++i) {
            if (i != 0) text += binding != 0 ? join(' ', info(rule).sign, ' ') : String{", "};
            const bool chains = i == 0 && binding > comparison_binding;
            text += i == most_operands ? "..." : written(expression.operands[i], depth - 1, binding - (chains ? 1 : 0));
        }
        if (binding != 0) return binding <= around ? join('(', text, ')') : text;
        if (rule == Rule::normalize || (rule == Rule::clamp && expression.range != Range{0, 1}))
            text += join(", ", expression.range.min, ", ", expression.range.max);
        if (!expression.keys.empty() && expression.keys.size() <= 4 && depth > 1)
            for (const Key& key : expression.keys) text += join(", {", key.x, ", ", key.y, '}');
        return join(name, '(', text, ')');
    }
};

} // namespace urge::detail
