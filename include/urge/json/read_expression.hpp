#pragma once

#include "fields.hpp"
#include <urge/graph/words.hpp>

namespace urge::detail {

/// Reads the expressions of a brain. One that cannot be read becomes a constant, so that the rest can be validated.
class ExpressionReader {
public:
    explicit ExpressionReader(FieldReader& fields) : fields_(fields) {
        for (const RuleInfo& rule : rule_infos)
            if (!rule.key.empty() && (rules_.empty() || rules_.back() != rule.key)) rules_.push_back(rule.key);
    }

    /// Reads the member `key`, if `object` has it. Spelling out the default that `into` holds counts as no node.
    void get(Json object, std::string_view key, Expression& into) {
        const Json value = fields_.find(object, key);
        if (!value) return;
        const float standard = into.value;
        if (value.is(JsonKind::number) || value.is(JsonKind::boolean)) {
            into = uncounted(value, {key});
            if (into.value != standard) count(value);
        } else {
            into = read(value, {key});
        }
    }

    [[nodiscard]] Expression read(Json value, const Label& label) {
        count(value);
        return uncounted(value, label);
    }

private:
    void count(Json value) {
        if (++nodes_ > most_expression_nodes) fields_.refuse(value, "a brain holds at most 100,000 expression nodes");
    }

    [[nodiscard]] Expression uncounted(Json value, const Label& label) {
        Expression made;
        if (value.is(JsonKind::number)) {
            fields_.read(value, label, made.value);
        } else if (value.is(JsonKind::boolean)) {
            made = {.value = value.text() == "true" ? 1.0F : 0.0F, .boolean = true};
        } else if (value.is(JsonKind::text)) {
            made = {.rule = Rule::name, .name = String{value.text()}};
        } else if (!value.is(JsonKind::object)) {
            fields_.mismatch(value, label, "an expression: a number, true, false, a name, or an object with one rule");
        } else if (const Rule rule = rule_of(value); rule != Rule::constant) {
            made.rule = rule;
            read_settings(value, made);
            read_operands(value, made);
            fields_.get(value, "note", made.note);
        } else {
            fields_.findings().spoil(value);
        }
        if (fields_.findings().is_spoilt(value)) made = {.value = largest_float}; // No count of seats is too few.
        return made;
    }

    [[nodiscard]] static Rule rule_called(std::string_view key) {
        for (const RuleInfo& rule : rule_infos)
            if (rule.key == key) return rule.rule;
        return Rule::constant;
    }

    /// The one rule of `object`; Rule::constant, after a report, if it has none or two.
    [[nodiscard]] Rule rule_of(Json object) {
        Rule found = Rule::constant;
        for (std::size_t i = 0; i < object.size(); ++i) {
            const Rule rule = rule_called(object.key(i).text());
            if (rule == Rule::constant || rule == found) continue;
            if (found != Rule::constant) {
                fields_.report(object.key(i), "this object has the rules ", in_quotes(info(found).key), " and ",
                               in_quotes(info(rule).key), "; expected one rule, with the other inside it");
                return Rule::constant;
            }
            found = rule;
        }
        return found != Rule::constant ? found : misspelt_rule(object);
    }

    /// The rule that an operator of C++ stands for, or else the nearest in spelling.
    [[nodiscard]] URGE_COLD std::string_view rule_meant(std::string_view key) const {
        for (const RuleInfo& rule : rule_infos)
            if (!key.empty() && rule.sign == key) return rule.key;
        return FieldReader::nearest(key, rules_);
    }

    [[nodiscard]] URGE_COLD Rule misspelt_rule(Json object) {
        constexpr std::string_view settings[] = {"note",  "to",    "from",     "points",  "keys",
                                                 "shape", "slope", "exponent", "x_shift", "y_shift"};
        for (std::size_t i = 0; i < object.size(); ++i) {
            const Json key = object.key(i);
            if (std::find(std::begin(settings), std::end(settings), key.text()) != std::end(settings)) continue;
            const std::string_view meant = rule_meant(key.text());
            fields_.report(key, "unknown rule ", in_quotes(key.text()), "; expected ", alternatives(rules_),
                           did_you_mean(meant));
            if (!meant.empty()) fields_.findings().respell(key, meant);
            return rule_called(meant);
        }
        fields_.report(object, "this object has no rule; expected ", alternatives(rules_));
        return Rule::constant;
    }

    void read_operands(Json object, Expression& made) {
        const std::string_view key = info(made.rule).key;
        const Form form = info(made.rule).form;
        const Json operands = fields_.find(object, key);
        if (form == Form::path) {
            if (!operands.is(JsonKind::text)) fields_.mismatch(operands, {key}, "an option's path");
            if (operands.is(JsonKind::text)) made.name = operands.text();
        } else if (form == Form::one) {
            made.operands.push_back(read(operands, {key, "the operand of "}));
        } else {
            if (form == Form::list) fields_.is(operands, JsonKind::list, {key});
            if (form != Form::list) fields_.has_size(operands, {key}, operands_in(form), "operands");
            for (std::size_t i = 0; operands.is(JsonKind::list) && i < operands.size() && !fields_.stopped(); ++i)
                made.operands.push_back(read(operands[i], {key, "an operand of "}));
        }
    }

    void read_settings(Json object, Expression& made) {
        if (made.rule == Rule::clamp) {
            fields_.allow(object, {"clamp", "to", "note"});
            fields_.get(object, "to", made.range);
        } else if (made.rule == Rule::normalize) {
            fields_.allow(object, {"normalize", "from", "note"});
            if (fields_.require(object, "from")) fields_.get(object, "from", made.range);
        } else if (made.rule == Rule::points) {
            read_curve(object, made);
        } else {
            fields_.allow(object, {info(made.rule).key, "note"});
        }
    }

    void read_curve(Json object, Expression& made) {
        fields_.allow(object, {"curve", "points", "keys", "shape", "slope", "exponent", "x_shift", "y_shift", "note"});
        const Json points = fields_.find(object, "points");
        const Json keys = fields_.find(object, "keys");
        const Json shape = fields_.find(object, "shape");
        if ((points ? 1 : 0) + (keys ? 1 : 0) + (shape ? 1 : 0) != 1) {
            fields_.report(object, R"(expected exactly one of "points", "keys" and "shape" beside "curve")");
            made.rule = Rule::shape;
            return;
        }
        made.rule = points ? Rule::points : keys ? Rule::keys : Rule::shape;
        if (points) read_keys(points, "points", made.keys);
        if (keys) read_keys(keys, "keys", made.keys);
        fields_.get_word(object, "shape", shape_names, made.shape);
        const auto tune = [&](std::string_view key, float& setting) {
            if (const Json value = fields_.find(object, key); value && !shape)
                return fields_.report(value, in_quotes(key), R"( tunes a "shape"; expected none beside )",
                                      points ? "\"points\"" : "\"keys\"");
            fields_.get(object, key, setting);
        };
        tune("slope", made.settings.slope);
        tune("exponent", made.settings.exponent);
        tune("x_shift", made.settings.x_shift);
        tune("y_shift", made.settings.y_shift);
    }

    void read_keys(Json list, std::string_view name, Vector<Key>& keys) {
        if (!fields_.is(list, JsonKind::list, {name})) return;
        for (std::size_t i = 0; i < list.size() && !fields_.stopped(); ++i) {
            // An x that cannot be read stays that of the key before, so that it neither falls nor makes the next fall.
            Key key{.x = keys.empty() ? -largest_float : keys.back().x};
            const Label label{name, "an entry of "};
            if (Range point; name == "points") {
                if (fields_.read(list[i], label, point)) key = {point.min, point.max};
            } else if (fields_.is(list[i], JsonKind::object, label)) {
                read_key(list[i], key);
            }
            keys.push_back(std::move(key));
        }
    }

    void read_key(Json object, Key& key) {
        fields_.allow(object, {"x", "y", "in", "out", "step", "note"});
        if (fields_.require(object, "x")) fields_.get(object, "x", key.x);
        if (fields_.require(object, "y")) fields_.get(object, "y", key.y);
        fields_.get(object, "in", key.in);
        fields_.get(object, "out", key.out);
        fields_.get(object, "step", key.step);
        fields_.get(object, "note", key.note);
    }

    FieldReader& fields_;
    Vector<std::string_view> rules_;
    std::size_t nodes_ = 0;
};

} // namespace urge::detail
