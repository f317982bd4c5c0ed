#pragma once

#include "graph.hpp"
#include "report.hpp"

namespace urge::detail {

/// Holds a Graph to the format's limits on size and depth. Depth is counted in levels of the graph's JSON form, so
/// that whatever passes can be written and read back, and any recursion over it is safe.
class Limits {
public:
    explicit Limits(Report& report) : report_(report) {}

    [[nodiscard]] bool hold_for(const Graph& graph) {
        const Place root;
        const Place considerations = root / "considerations";
        for (const auto& [name, value] : graph.considerations)
            measure(value, (considerations / name).called("consideration", name), 3);
        measure(graph.options, root, 3, 0);
        for (std::size_t i = 0; i < graph.expect.size(); ++i) {
            const Place place = root.at("expect", i).called("expectation", graph.expect[i].name);
            measure_unless_default(graph.expect[i].when, 1, place / "when", 4);
        }
        return within_;
    }

private:
    /// `level` is that of each option's own object. `prefix` is the length of the path around it.
    URGE_NOINLINE void measure(const Vector<Graph::Option>& options, const Place& owner, std::size_t level,
                               std::size_t prefix) {
        for (std::size_t i = 0; i < options.size() && within_; ++i) {
            const Graph::Option& option = options[i];
            const Place place = owner.at("options", i).called("option", option.name);
            if (++options_ > most_options) return refuse(place, "a brain holds at most 4,096 options");
            path_bytes_ += prefix + option.name.size();
            if (path_bytes_ > most_path_bytes)
                return refuse(place, "the paths of a brain's options hold at most 32 MiB in all");
            if (!fits(place, level + (option.claim || option.select != Select{} ? 1 : 0))) return;
            if (option.score) measure(*option.score, place / "score", level + 1);
            measure_unless_default(option.rank, 0, place / "rank", level + 1);
            if (const Place claim = place / "claim"; option.claim)
                measure_unless_default(option.claim->seats, 1, claim / "seats", level + 2);
            measure(option.actions, place, "actions", level + 1);
            measure(option.options, place, level + 2, prefix + option.name.size() + 1);
        }
    }

    /// `level` is that of the list.
    URGE_NOINLINE void measure(const Vector<Graph::Action>& actions, const Place& owner, std::string_view key,
                               std::size_t level) {
        for (std::size_t i = 0; i < actions.size() && within_; ++i) {
            const Graph::Action& action = actions[i];
            const Place place = owner.at(key, i);
            const std::size_t deeper = !action.with.empty() ? 2 : !action.note.empty() ? 1 : 0;
            if (fits(place, level + deeper)) measure(action.steps, place, "steps", level + 2);
        }
    }

    /// A key that a file would leave out is no node.
    void measure_unless_default(const Expression& expression, float standard, const Place& place, std::size_t level) {
        if (expression.rule != Rule::constant || expression.value != standard) measure(expression, place, level);
    }

    /// `level` is that of the expression's object, if it is one.
    URGE_NOINLINE void measure(const Expression& expression, const Place& place, std::size_t level) {
        if (!within_) return;
        if (++nodes_ > most_expression_nodes) return refuse(place, "a brain holds at most 100,000 expression nodes");
        const std::string_view key = info(expression.rule).key;
        const Form form = info(expression.rule).form;
        if (form == Form::leaf) return;
        const bool listed = form != Form::one && form != Form::path;
        const bool ranged = expression.rule == Rule::normalize || expression.range != Range{0, 1};
        if (!fits(place, level + (!expression.keys.empty() ? 2 : listed || ranged ? 1 : 0))) return;
        for (std::size_t i = 0; i < expression.operands.size(); ++i)
            measure(expression.operands[i], listed ? place.at(key, i) : place / key, level + (listed ? 2 : 1));
    }

    [[nodiscard]] bool fits(const Place& place, std::size_t level) {
        if (level > most_nesting) refuse(place, "a brain holds at most 128 levels of nesting");
        return within_;
    }

    void refuse(const Place& place, std::string_view limit) {
        report_.add(place, limit);
        within_ = false;
    }

    Report& report_;
    std::size_t options_ = 0;
    std::size_t path_bytes_ = 0;
    std::size_t nodes_ = 0;
    bool within_ = true;
};

} // namespace urge::detail
