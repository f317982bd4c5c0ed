#pragma once

#include "names.hpp"
#include "validate_settings.hpp"
#include "words.hpp"

namespace urge::detail {

/// The target sets whose inputs an expression may read.
struct Reach {
    /// Null for every set.
    const Vector<Index>* sets = nullptr;
    /// For a rank: its option's own set, which it may not read.
    Index own = no_index;
};

/// Reports what is wrong with the expressions of a Graph.
class ExpressionValidator {
public:
    ExpressionValidator(const Graph& graph, const Names& names, Report& report)
        : graph_(graph), names_(names), report_(report) {}

    void validate(const Expression& expression, const Place& place, const Reach& reach) {
        const std::string_view key = info(expression.rule).key;
        const Form form = info(expression.rule).form;
        if (expression.rule == Rule::constant && !is_finite(expression.value))
            report_.add(place, "a constant must be a finite 32-bit number");
        if (expression.rule == Rule::name) validate_use(expression.name, place, reach);
        if (form == Form::path) validate_path(expression.name, place / key);
        validate_operand_count(expression, place);
        validate_settings(expression, place);
        for (std::size_t i = 0; i < expression.operands.size(); ++i)
            validate(expression.operands[i], form == Form::one ? place / key : place.at(key, i), reach);
    }

    void validate_path(const String& path, const Place& place) {
        if (names_.paths.contains(path) || report_.full()) return;
        String hint = report_.hint(path, names_.paths);
        const String tail = '/' + path;
        for (const auto& known : names_.paths)
            if (known.first.ends_with(tail)) hint = did_you_mean(known.first);
        report_.add(place, "unknown option ", in_quotes(path), "; expected an option's path", hint);
    }

private:
    void validate_use(const String& name, const Place& place, const Reach& reach) {
        if (const Index input = Names::find(names_.inputs, name); input != no_index) {
            validate_reach(name, Names::find(names_.sets, graph_.inputs[input].of), place, reach);
        } else if (const Index used = Names::find(names_.considerations, name); used != no_index) {
            for (const Index set : names_.sets_read[used]) validate_reach(name, set, place, reach);
        } else if (names_.sets.contains(name)) {
            report_.add(place, in_quotes(name), " is a target set; expected an input or a consideration");
        } else {
            report_.add(place, "unknown name ", in_quotes(name), "; expected an input or a consideration",
                        advice_on(name));
        }
    }

    /// A formula comes first: "gold * 2" is near to "gold", but is no slip of the finger.
    [[nodiscard]] URGE_COLD String advice_on(const String& unknown) {
        if (unknown.find_first_of("+*/<>=(") != String::npos || unknown.find(" - ") != String::npos)
            return R"(; text is never a formula, so write a rule such as {"mul": ["a", 2]})";
        return report_.hint(unknown, names_.inputs, names_.considerations);
    }

    void validate_reach(const String& name, Index set, const Place& place, const Reach& reach) {
        if (set == no_index || reach.sets == nullptr || report_.full()) return;
        if (set == reach.own) {
            report_.add(place, "a rank cannot read ", in_quotes(name),
                        ", which has a value per target of the option's own for_each ",
                        in_quotes(names_.set_names[set]));
        } else if (std::find(reach.sets->begin(), reach.sets->end(), set) == reach.sets->end()) {
            report_.add(place, in_quotes(name), " has a value per target of ", in_quotes(names_.set_names[set]),
                        "; expected a for_each of that set on this option or on one around it");
        }
    }

    void validate_operand_count(const Expression& expression, const Place& place) {
        const std::string_view key = info(expression.rule).key;
        const Form form = info(expression.rule).form;
        const std::size_t count = expression.operands.size();
        const std::size_t wanted = operands_in(form);
        if (form == Form::list) {
            if (count == 0) report_.add(place / key, '"', key, "\" takes a list of 1 or more operands");
        } else if (count != wanted) {
            report_.add(key.empty() ? place : place / key,
                        key.empty() ? String{"a constant or a name"} : join('"', key, '"'), " takes ", wanted,
                        wanted == 1 ? " operand" : " operands", ", not ", count);
        }
    }

    void validate_settings(const Expression& expression, const Place& place) {
        const auto [low, high] = expression.range;
        const bool finite = is_finite(low) && is_finite(high);
        if (expression.rule == Rule::clamp && (!finite || low > high))
            report_.add(place / "to", "clamp's \"to\" must be two finite numbers, the lower first");
        if (expression.rule == Rule::normalize && (!finite || low == high))
            report_.add(place / "from", "normalize's \"from\" must be two different finite numbers");
        if (expression.rule == Rule::points) validate_keys(expression.keys, place, "points");
        if (expression.rule == Rule::keys) validate_keys(expression.keys, place, "keys");
        if (expression.rule != Rule::shape) return;

        const ShapeSettings& settings = expression.settings;
        validate_finite(report_, place, "slope", settings.slope);
        validate_finite(report_, place, "exponent", settings.exponent);
        validate_finite(report_, place, "x_shift", settings.x_shift);
        validate_finite(report_, place, "y_shift", settings.y_shift);
        if ((expression.shape == Shape::polynomial || expression.shape == Shape::normal) && settings.exponent <= 0)
            report_.add(place / "exponent", "the \"exponent\" of a ", shape_word(expression.shape),
                        " curve must be above 0, not ", settings.exponent);
    }

    void validate_keys(const Vector<Key>& keys, const Place& place, std::string_view list) {
        if (keys.empty()) report_.add(place / list, "a curve's \"", list, "\" must hold 1 or more entries");
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const Key& key = keys[i];
            if (!is_finite(key.x) || !is_finite(key.y) || !is_finite(key.in) || !is_finite(key.out)) {
                report_.add(place.at(list, i), "a curve's \"", list, "\" must hold finite 32-bit numbers");
            } else if (i > 0 && key.x < keys[i - 1].x) {
                report_.add(place.at(list, i), "x must never fall along a curve's \"", list, "\", but ", key.x,
                            " follows ", keys[i - 1].x);
            }
        }
    }

    const Graph& graph_;
    const Names& names_;
    Report& report_;
};

} // namespace urge::detail
