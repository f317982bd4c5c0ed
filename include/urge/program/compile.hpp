#pragma once

#include "assemble.hpp"
#include "lower.hpp"
#include "program.hpp"
#include <urge/core/random.hpp>

namespace urge::detail {

/// Compiles a valid Graph, which must outlive the Program.
class Compiler {
public:
    Compiler(const Graph& graph, const Names& names, Program& program)
        : graph_(graph), names_(names), program_(program), circuit_(program.circuit),
          lowering_(graph, names, circuit_) {}

    void compile(const Kernels& kernels, Report& report) {
        program_.kernels = kernels;
        program_.interval = micros_meant(graph_.interval);
        add_group(graph_.options, graph_.select, no_index, 0);
        if (lowering_.over_limit()) {
            const Place root;
            return report.add(root / "options",
                              "a brain holds at most 1,000,000 expression nodes when each consideration is "
                              "counted once for every chain of target sets that uses it");
        }
        for (const Node& node : circuit_.nodes()) {
            if (node.op == Op::since) program_.options[node.subject].has_since = true;
            if (node.op != Op::lt && node.op != Op::le && node.op != Op::eq && node.op != Op::ne) continue;
            note_time_mark(circuit_[node.operands[0]], circuit_[node.operands[1]]);
            note_time_mark(circuit_[node.operands[1]], circuit_[node.operands[0]]);
        }
        assemble();
    }

private:
    /// A node that an option asks for, and the visit to a target set in which it does. Visit 0 is the agent itself.
    struct Wanted {
        Index option;
        enum { score, rank, seats } what;
        Index node;
        Index visit;
    };

    Index add_group(const Vector<Graph::Option>& options, const Select& select, Index parent, Index visit) {
        const Index index = count_of(program_.groups);
        program_.groups.emplace_back();
        Group group{.by = select.by, .cutoff = select.cutoff, .top = select.top.value_or(0)};
        if (select.reroll) group.reroll = less_slack(micros_meant(*select.reroll));
        if (parent != no_index) group.level = program_.options[parent].level + 1;
        group.gives_score = parent != no_index && program_.options[parent].derived;
        const Index scope = parent == no_index ? 0 : program_.options[parent].scope;

        Vector<Index> visits; // By pass.
        Map<std::uint64_t, Index> passes;
        for (const Graph::Option& source : options) {
            const Index id = count_of(program_.options);
            Index own_scope = scope;
            Index own_visit = visit;
            group.options.push_back(id);
            if (source.for_each.empty()) {
                group.singles.push_back(id);
            } else {
                own_scope = circuit_.scope_inside(scope, Names::find(names_.sets, source.for_each));
                Index& pass = passes[own_scope]; // Counted from 1.
                if (pass == 0) {
                    group.passes.push_back({own_scope});
                    pass = count_of(group.passes);
                    visits.push_back(count_of(outer_visit_));
                    outer_visit_.push_back(visit);
                }
                group.passes[pass - 1].options.push_back(id);
                own_visit = visits[pass - 1];
            }
            program_.options.push_back(settings_of(source, parent, group.level, own_scope));
            add_expressions(id, index, scope, visit, own_visit);
            if (!source.options.empty()) {
                const Index inner = add_group(source.options, source.select, id, own_visit);
                inherit(program_.options[id], inner);
                group.height = (std::max)(group.height, program_.groups[inner].height + 1);
            }
        }
        program_.groups[index] = std::move(group);
        return index;
    }

    [[nodiscard]] OptionCode settings_of(const Graph::Option& source, Index parent, Index level, Index scope) const {
        String path = parent == no_index ? source.name : join(program_.options[parent].path, '/', source.name);
        const std::uint64_t path_hash = hash_text(path);
        return {.source = &source,
                .parent = parent,
                .level = level,
                .scope = scope,
                .path_hash = path_hash,
                .path = std::move(path)};
    }

    void add_expressions(Index id, Index group, Index outer_scope, Index outer_visit, Index visit) {
        OptionCode& option = program_.options[id];
        const Graph::Option& source = *option.source;
        // Cheap values of one group are computed together. A costly one waits until its option asks.
        const auto want = [&](decltype(Wanted::what) what, Index node, Index in_visit) {
            const bool alone = circuit_[node].costly || what == Wanted::seats;
            demands_.push_back({node, alone ? count_of(wanted_) * 2 + 1
                                            : (in_visit == outer_visit ? group * 2 : in_visit * 2 + 1) * 2});
            wanted_.push_back({id, what, node, in_visit});
            return node;
        };
        option.rank_node =
            want(Wanted::rank, circuit_.seen_from(outer_scope, lowering_.lower(source.rank, outer_scope)), outer_visit);
        if (source.score) {
            Index node = lowering_.lower(*source.score, option.scope);
            if (source.weight != 1) node = circuit_.apply(Op::mul, {node, circuit_.constant(source.weight)});
            option.score_node = want(Wanted::score, circuit_.stored_in(option.scope, node), visit);
            option.costly = circuit_[node].costly;
            if (circuit_[node].bounds.known) option.ceiling = circuit_[node].bounds.high;
        }
        if (!source.claim) return;
        const Graph::Claim& claim = *source.claim;
        want(Wanted::seats, circuit_.seen_from(option.scope, lowering_.lower(claim.seats, option.scope)), visit);
        Index per = option.scope;
        while (per != 0 && names_.set_names[circuit_.scopes()[per].set] != claim.per)
            per = circuit_.scopes()[per].parent;
        option.claim = ClaimCode{hash_text(claim.pool), circuit_.scopes()[per].depth, {}, claim.needs, claim.takeover};
        program_.waits = program_.waits || claim.needs > 1 || claim.takeover;
    }

    void note_time_mark(const Node& time, const Node& mark) {
        if ((time.op == Op::since || time.op == Op::running_for) && mark.op == Op::constant)
            program_.options[time.subject].time_marks.push_back(mark.parameters[0]);
    }

    void inherit(OptionCode& option, Index inner) const {
        option.inner = inner;
        float highest = 0;
        for (const Index id : program_.groups[inner].options) {
            const OptionCode& child = program_.options[id];
            option.inner_commits = option.inner_commits || child.inner_commits || child.commit > 0;
            highest = maximum(highest, minimum(child.ceiling * child.boost, largest_float));
        }
        if (option.derived) option.ceiling = minimum(highest * option.weight, largest_float);
    }

    void assemble() {
        const Partition parts = partition(circuit_, demands_);
        Assembler assembler{circuit_, parts, program_.kernels.narrow_lanes};
        program_.narrow = assembler.assemble(0, narrow);
        for (Index scope = 0; scope < circuit_.scopes().size(); ++scope)
            program_.wide.push_back(assembler.assemble(scope, wide));
        for (const Wanted& wanted : wanted_) {
            OptionCode& option = program_.options[wanted.option];
            Address& address = wanted.what == Wanted::score ? option.score : option.rank;
            (wanted.what == Wanted::seats && option.claim ? option.claim->seats : address) =
                assembler.address_of(wanted.node);
        }
        const Vector<Index> visits = visits_by_node();
        for (const Index read : assembler.reads()) {
            const Node& node = circuit_[read];
            program_.reads.push_back(
                {node.subject, node.scope, node.scope != 0 && (program_.waits || visits[read] == several_visits)});
        }
        for (Group& group : program_.groups) finish(group);
    }

    static constexpr Index several_visits = no_index - 1;

    /// By node: the one visit to a target set that needs it, or `several_visits`.
    [[nodiscard]] Vector<Index> visits_by_node() const {
        Vector<Index> visits(circuit_.nodes().size(), no_index);
        const auto add = [&](Index node, Index visit) {
            visits[node] = visits[node] == no_index || visits[node] == visit ? visit : several_visits;
        };
        for (const Wanted& wanted : wanted_) add(wanted.node, wanted.visit);
        for (Index id = count_of(visits); id-- != 0;) {
            const Node& node = circuit_[id];
            for (unsigned i = 0; visits[id] != no_index && i < operand_count(node.op); ++i) {
                Index visit = visits[id];
                Index scope = node.scope;
                for (; scope != circuit_[node.operands[i]].scope && visit != several_visits;
                     scope = circuit_.scopes()[scope].parent)
                    visit = outer_visit_[visit];
                add(node.operands[i], visit);
            }
        }
        return visits;
    }

    void finish(Group& group) const {
        Vector<float> ranks;
        bool plain = group.by == By::highest;
        for (const Index id : group.options) {
            const OptionCode& option = program_.options[id];
            if (!option.has_targets && !option.derived && !option.costly)
                group.segments.push_back(option.score.segment);
            plain = plain && option.given.is_within(plain_settings) && !option.costly &&
                    option.rank.segment == no_index && is_finite(option.rank.constant) && option.threshold >= 0 &&
                    circuit_[option.score_node].bounds.known && is_finite(option.ceiling * option.boost);
            ranks.push_back(option.rank.constant);
        }
        sort_without_repeats(group.segments);
        if (!plain) return;
        std::sort(ranks.begin(), ranks.end());
        for (const Index id : group.options) {
            const OptionCode& option = program_.options[id];
            const auto tier = std::lower_bound(ranks.begin(), ranks.end(), option.rank.constant) - ranks.begin();
            group.plain.push_back({option.score, option.threshold, option.boost,
                                   static_cast<std::uint64_t>(tier) << 48U | (0xFFFFU - id)});
        }
    }

    const Graph& graph_;
    const Names& names_;
    Program& program_;
    Circuit& circuit_;
    Lowering lowering_;
    Vector<Demand> demands_;
    Vector<Wanted> wanted_;
    Vector<Index> outer_visit_{0};
};

} // namespace urge::detail
