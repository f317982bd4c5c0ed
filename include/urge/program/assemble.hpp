#pragma once

#include "code.hpp"
#include "partition.hpp"
#include <urge/core/pack.hpp>

namespace urge::detail {

/// Lays out the segments of a Circuit as Code. Outer scopes must be assembled before the scopes inside them.
class Assembler {
public:
    /// `lanes` is the width of a narrow pack.
    Assembler(const Circuit& circuit, const Partition& partition, unsigned lanes)
        : circuit_(circuit), partition_(partition), lanes_(lanes), work_(circuit.nodes().size()) {
        for (Index id = 0; id < work_.size(); ++id)
            if (circuit[id].op == Op::read && partition.segment_of[id] != no_index) {
                work_[id].read = count_of(reads_);
                reads_.push_back(id);
            }
    }

    /// The read nodes, numbered as Fetch::subject numbers them.
    [[nodiscard]] const Vector<Index>& reads() const { return reads_; }

    [[nodiscard]] Address address_of(Index id) const {
        if (circuit_[id].op == Op::constant) return {.constant = circuit_[id].parameters[0]};
        return {partition_.segment_of[id], {work_[id].slot[wide], work_[id].slot[narrow]}};
    }

    [[nodiscard]] Code assemble(Index scope, Layout layout) {
        code_ = Code{};
        code_.layout = layout;
        const auto& segments = partition_.segments[scope];
        code_.segments.resize(segments.size());
        // A segment uses only later ones.
        for (Index i = count_of(segments); i-- != 0;) assemble(code_.segments[i], segments[i]);
        return std::move(code_);
    }

private:
    struct Work {
        Index slot[2]{};
        Index stage = 0;
        Index level = 0; ///< The longest chain of steps before it in its segment.
        Index uses = 0;
        Index pack = no_index; ///< Narrow: where the pack that it was stored with starts.
        Index read = 0;
    };

    [[nodiscard]] bool beside(Index a, Index b) const {
        return partition_.segment_of[a] == partition_.segment_of[b] && circuit_[a].scope == circuit_[b].scope;
    }
    [[nodiscard]] Index& slot(Index id) { return work_[id].slot[code_.layout]; }
    [[nodiscard]] bool is_kept(Index id) const { return partition_.escapes[id] != 0 || !is_computed(circuit_[id].op); }

    void assemble(Segment& segment, const Vector<Index>& nodes) {
        segment.first_slot = code_.slots;
        Vector<Index> computed;
        for (const Index id : nodes) {
            work_[id].uses = 0;
            if (is_computed(circuit_[id].op)) computed.push_back(id);
            if (code_.layout == wide ? is_kept(id) : !is_computed(circuit_[id].op)) {
                slot(id) = code_.slots;
                code_.slots += code_.layout == wide ? block_rows : 1;
            }
            if (!is_computed(circuit_[id].op)) segment.fetches.push_back(fetch(id));
        }
        segment.end_slot = code_.slots;
        for (const Index id : computed) schedule(segment, id);
        std::sort(segment.needs.begin(), segment.needs.end());
        segment.needs.erase(std::unique(segment.needs.begin(), segment.needs.end()), segment.needs.end());
        if (code_.layout == wide) {
            assemble_wide(segment, computed);
        } else {
            assemble_narrow(segment, computed);
        }
        for (const Index id : computed) add_gates(segment, id);
    }

    [[nodiscard]] Fetch fetch(Index id) {
        const Node& node = circuit_[id];
        if (node.op != Op::outer) return {node.op, slot(id), node.op == Op::read ? work_[id].read : node.subject};
        const auto& scopes = circuit_.scopes();
        const Index out = scopes[node.scope].depth - scopes[circuit_[node.operands[0]].scope].depth;
        return {node.op, slot(id), out, address_of(node.operands[0])};
    }

    /// A node with a gated operand starts a later stage than its first operand, which decides the gate.
    void schedule(Segment& segment, Index id) {
        const Node& node = circuit_[id];
        Work& work = work_[id];
        work.stage = work.level = 0;
        for (unsigned i = 0; i < operand_count(node.op); ++i) {
            const Index operand = node.operands[i];
            if (circuit_.is_gated(node, i)) {
                if (beside(id, node.operands[0]))
                    work.stage = (std::max)(work.stage, work_[node.operands[0]].stage + 1);
            } else if (beside(id, operand)) {
                work.stage = (std::max)(work.stage, work_[operand].stage);
                work.level = (std::max)(work.level, work_[operand].level + 1);
                ++work_[operand].uses;
            } else if (circuit_[operand].op != Op::constant) {
                segment.needs.push_back(partition_.segment_of[operand]);
            }
        }
        if (work.stage >= segment.stages.size()) segment.stages.resize(work.stage + 1);
    }

    void add_gates(Segment& segment, Index id) {
        const Node& node = circuit_[id];
        for (unsigned i = 1; i < operand_count(node.op); ++i)
            if (circuit_.is_gated(node, i))
                segment.stages[work_[id].stage].gates.push_back(
                    {node.op, i, slot(node.operands[0]), partition_.segment_of[node.operands[i]]});
    }

    [[nodiscard]] Step step_for(const Node& node) const {
        return {node.op, static_cast<std::uint8_t>(operand_count(node.op)), node.pieces(), 0, count_of(code_.pool), {}};
    }

    /// Columns that nothing needs any more are used again, which keeps a block in the first-level cache.
    void assemble_wide(Segment& segment, Vector<Index>& computed) {
        sort_by(computed, [&](Index id) { return std::uint64_t{work_[id].stage}; });
        Vector<Index> spare;
        for (const Index id : computed) {
            const Node& node = circuit_[id];
            Step step = step_for(node);
            code_.pool.insert(code_.pool.end(), node.parameters.begin(), node.parameters.end());
            for (unsigned i = 0; i < step.operand_count; ++i) {
                const Index operand = node.operands[i];
                if (circuit_[operand].op == Op::constant) {
                    step.operands[i] = {count_of(code_.pool), Operand::constants};
                    code_.pool.insert(code_.pool.end(), most_lanes, circuit_[operand].parameters[0]);
                    continue;
                }
                step.operands[i] = {slot(operand), Operand::values};
                if (!is_kept(operand) && --work_[operand].uses == 0) spare.push_back(slot(operand));
            }
            if (!is_kept(id)) {
                if (spare.empty()) spare.push_back(std::exchange(code_.slots, code_.slots + block_rows));
                slot(id) = spare.back();
                spare.pop_back();
            }
            step.result = slot(id);
            segment.stages[work_[id].stage].steps.push_back(step);
        }
    }

    /// Nodes of one kind that do not depend on each other share a pack.
    void assemble_narrow(Segment& segment, Vector<Index>& computed) {
        const auto kind = [&](Index id) {
            const Node& node = circuit_[id];
            std::uint64_t constants = 0; // An operand of a pack is all constants or all values.
            for (unsigned i = 0; i < operand_count(node.op); ++i)
                constants |= (circuit_[node.operands[i]].op == Op::constant ? 1U : 0U) << i;
            return std::uint64_t{work_[id].stage} << 38U | std::uint64_t{work_[id].level} << 11U | constants << 8U |
                   static_cast<unsigned>(node.op);
        };
        sort_by(computed, kind);
        for (auto first = computed.begin(); first != computed.end();) {
            const auto last = std::find_if(first, computed.end(), [&](Index id) { return kind(id) != kind(*first); });
            Vector<Index> alike(first, last);
            sort_by(alike, [&](Index id) {
                return std::uint64_t{circuit_[id].pieces()} << 32U | slot(circuit_[id].operands[0]);
            });
            const std::size_t width = is_long_curve(circuit_[*first].op) ? 1 : lanes_;
            for (std::size_t i = 0; i < alike.size(); i += width)
                segment.stages[work_[*first].stage].steps.push_back(
                    pack(&alike[i], (std::min)(width, alike.size() - i)));
            first = last;
        }
        segment.end_slot = code_.slots += lanes_; // The last pack is stored whole.
    }

    /// Spare lanes repeat the last node.
    [[nodiscard]] Step pack(const Index* ids, std::size_t count) {
        const auto node = [&](std::size_t lane) -> const Node& { return circuit_[ids[(std::min)(lane, count - 1)]]; };
        const Node& longest = node(lanes_);
        Step step = step_for(longest);
        for (std::size_t i = 0; i < longest.parameters.size(); ++i)
            for (unsigned lane = 0; lane < (is_long_curve(step.op) ? 1 : lanes_); ++lane) {
                const Vector<float>& own = node(lane).parameters; // A shorter curve repeats its last piece.
                code_.pool.push_back(i < own.size() ? own[i]
                                                    : own[own.size() - piece_size + (i - own.size()) % piece_size]);
            }
        for (unsigned i = 0; i < step.operand_count; ++i) {
            Index operands[most_lanes]{};
            for (unsigned lane = 0; lane < lanes_; ++lane) operands[lane] = node(lane).operands[i];
            step.operands[i] = pack_operand(operands, count, ids[0]);
        }
        step.result = code_.slots;
        for (std::size_t lane = 0; lane < count; ++lane) {
            slot(ids[lane]) = code_.slots++;
            work_[ids[lane]].pack = step.result;
        }
        return step;
    }

    [[nodiscard]] Operand pack_operand(const Index* operands, std::size_t count, Index user) {
        const Index first = operands[0];
        if (circuit_[first].op == Op::constant) {
            const Operand operand{count_of(code_.pool), Operand::constants};
            for (unsigned lane = 0; lane < lanes_; ++lane) code_.pool.push_back(circuit_[operands[lane]].parameters[0]);
            return operand;
        }
        if (std::all_of(operands, operands + lanes_, [&](Index id) { return id == first; }))
            return {slot(first), Operand::repeated};
        // Loading exactly what one step stored is fast. Loading across several stores would stall.
        bool whole_pack = beside(user, first) && work_[first].pack == slot(first);
        for (Index lane = 0; whole_pack && lane < count; ++lane)
            whole_pack = work_[operands[lane]].pack == slot(first) && slot(operands[lane]) == slot(first) + lane;
        if (whole_pack) return {slot(first), Operand::values};
        const Operand operand{count_of(code_.places), Operand::scattered};
        for (unsigned lane = 0; lane < lanes_; ++lane) code_.places.push_back(slot(operands[lane]));
        return operand;
    }

    /// Ties keep the order of the nodes.
    template <class KeyOf>
    static void sort_by(Vector<Index>& ids, const KeyOf& key_of) {
        Vector<std::pair<std::uint64_t, Index>> keyed;
        for (const Index id : ids) keyed.emplace_back(key_of(id), id);
        std::sort(keyed.begin(), keyed.end());
        for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = keyed[i].second;
    }

    const Circuit& circuit_;
    const Partition& partition_;
    unsigned lanes_;
    Vector<Work> work_;
    Vector<Index> reads_;
    Code code_;
};

} // namespace urge::detail
