#pragma once

#include "inputs.hpp"
#include "report.hpp"

namespace urge::detail {

/// Reports a name that the format forbids. `what` is "a name", "a pool's name" and so on.
inline void validate_name(Report& report, const Place& place, std::string_view what, std::string_view name) {
    if (name.empty()) {
        report.add(place, what, " cannot be empty");
    } else if (name.find('/') != std::string_view::npos) {
        report.add(place, what, " cannot hold \"/\", as ", in_quotes(name), " does");
    } else if (!is_utf8(name)) {
        report.add(place, what, " must be UTF-8 text, which ", in_quotes(name), " is not");
    }
}

/// Everything that a Graph names, by name. Options are numbered in the order of the file, outer before inner.
struct Names {
    Map<String, Index> inputs;
    Map<String, Index> considerations;
    Map<String, Index> sets;
    Map<String, Index> paths;
    Vector<String> set_names;
    /// For each consideration, those that it names.
    Vector<Vector<Index>> uses;
    /// For each consideration, the sets whose inputs it reads, in rising order. Cut off where none can be in reach.
    Vector<Vector<Index>> sets_read;

    [[nodiscard]] URGE_NOINLINE static Index find(const Map<String, Index>& map, std::string_view name) {
        const auto found = map.find(name);
        return found == map.end() ? no_index : found->second;
    }
};

/// Adds every problem of `graph` to `report`. Gives nothing if the graph is past a limit. It is in validate.ipp.
[[nodiscard]] std::optional<Names> validate(const Graph& graph, Report& report);

/// Fills in Names, and reports clashes, cycles and chains of considerations that are too deep.
class Naming {
public:
    Naming(const Graph& graph, Report& report) : graph_(graph), report_(report) {}

    [[nodiscard]] Names names() && {
        const Place root;
        const Place inputs = root / "inputs";
        const Place considerations = root / "considerations";
        for (const Graph::Input& input : graph_.inputs)
            declare(names_.inputs, "input", input.name, inputs, static_cast<Index>(&input - graph_.inputs.data()));
        for (Index i = 0; i < graph_.considerations.size(); ++i)
            declare(names_.considerations, "consideration", graph_.considerations[i].name, considerations, i);
        declare(graph_.options, root, {});
        for (const Graph::Input& input : graph_.inputs) {
            const Place place = (inputs / input.name).called("input", input.name);
            declare_set(input.of, place / "of");
        }
        trace_considerations(considerations);
        return std::move(names_);
    }

private:
    void validate_shared_name(const String& name, const Place& place) {
        validate_name(report_, place, "a name", name);
        if (name == "id") report_.add(place, "the name \"id\" is reserved for a target's id");
        const bool input = names_.inputs.contains(name);
        if (input || names_.considerations.contains(name))
            report_.add(place, "the name ", in_quotes(name), " is already taken by ",
                        input ? "an input" : "a consideration");
    }

    void declare(Map<String, Index>& map, std::string_view kind, const String& name, const Place& owner, Index index) {
        validate_shared_name(name, (owner / name).called(kind, name));
        static_cast<void>(index_for(map, name, index));
    }

    void declare_set(const String& name, const Place& place) {
        const Index next = count_of(names_.sets);
        if (name.empty() || index_for(names_.sets, name, next) != next) return;
        validate_shared_name(name, place);
        names_.set_names.push_back(name);
    }

    void declare(const Vector<Graph::Option>& options, const Place& owner, const String& prefix) {
        for (std::size_t i = 0; i < options.size(); ++i) {
            const String path = prefix + options[i].name;
            const Place place = owner.at("options", i).called("option", path);
            validate_name(report_, place / "name", "a name", options[i].name);
            if (const Index next = options_++; index_for(names_.paths, path, next) != next)
                report_.add(place / "name", "an option beside it has the same name");
            declare_set(options[i].for_each, place / "for_each");
            declare(options[i].options, place, path + '/');
        }
    }

    void collect(const Expression& expression, Vector<Index>& used, Vector<Index>& sets) const {
        for (const Expression& operand : expression.operands) collect(operand, used, sets);
        if (expression.rule != Rule::name) return;
        if (const Index input = Names::find(names_.inputs, expression.name); input != no_index) {
            if (const Index set = Names::find(names_.sets, graph_.inputs[input].of); set != no_index)
                add_set(sets, set);
        } else if (const Index other = Names::find(names_.considerations, expression.name); other != no_index) {
            used.push_back(other);
        }
    }

    static void add_set(Vector<Index>& sets, Index set) {
        const auto at = std::lower_bound(sets.begin(), sets.end(), set);
        if (sets.size() <= most_option_levels && (at == sets.end() || *at != set)) sets.insert(at, set);
    }

    /// Depth first, on a stack of its own: a chain may be far longer than the limit that it is about to break.
    void trace_considerations(const Place& owner) {
        const Index count = count_of(graph_.considerations);
        Vector<Vector<Index>>& uses = names_.uses;
        uses.resize(count);
        names_.sets_read.resize(count);
        for (Index i = 0; i < count; ++i) collect(graph_.considerations[i].value, uses[i], names_.sets_read[i]);

        constexpr Index open = no_index;
        Vector<Index> depth(count);
        Vector<Index> visited(count);
        Vector<Index> stack;
        for (Index start = 0; start < count; ++start) {
            if (depth[start] == 0) stack.push_back(start);
            while (!stack.empty()) {
                const Index at = stack.back();
                const String& name = graph_.considerations[at].name;
                const Place place = (owner / name).called("consideration", name);
                depth[at] = open;
                if (visited[at] < uses[at].size()) {
                    const Index used = uses[at][visited[at]++];
                    if (depth[used] == 0) stack.push_back(used);
                    if (depth[used] == open) report_cycle(place, stack, used);
                    continue;
                }
                Index deepest = 0;
                for (const Index used : uses[at]) {
                    if (depth[used] == open) continue;
                    deepest = (std::max)(deepest, depth[used]);
                    for (const Index set : names_.sets_read[used]) add_set(names_.sets_read[at], set);
                }
                if (deepest == most_nesting)
                    report_.add(
                        place,
                        "a brain holds at most 128 levels of nesting, and these considerations use each other deeper");
                depth[at] = deepest + 1;
                stack.pop_back();
            }
        }
    }

    URGE_COLD void report_cycle(const Place& place, const Vector<Index>& stack, Index first) {
        if (report_.full()) return;
        constexpr std::ptrdiff_t longest = 8;
        String cycle;
        const auto start = std::find(stack.begin(), stack.end(), first);
        for (auto at = start; at != stack.end() && at - start <= longest; ++at)
            cycle += join(at - start == longest ? String{"..."} : in_quotes(graph_.considerations[*at].name), " -> ");
        report_.add(place, "considerations cannot use each other in a cycle: ", cycle,
                    in_quotes(graph_.considerations[first].name));
    }

    const Graph& graph_;
    Report& report_;
    Names names_;
    Index options_ = 0;
};

} // namespace urge::detail
