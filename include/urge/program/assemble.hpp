#pragma once

#include "packer.hpp"

namespace urge::detail {

/// Lays out the segments of a Circuit as Code. Outer scopes must be assembled before the scopes inside them.
class Assembler {
public:
    /// `lanes` is the width of a narrow pack.
    Assembler(const Circuit& circuit, const Partition& partition, unsigned lanes)
        : circuit_(circuit), partition_(partition), lanes_(lanes), work_(circuit.nodes().size()) {
        for (const auto& segments : partition.segments)
            for (const Vector<Index>& nodes : segments)
                for (const Index id : nodes)
                    if (circuit[id].op == Op::read) {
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
        code_.slot_count = layout == narrow ? slot_of_one + 1 : 0;
        const auto& segments = partition_.segments[scope];
        code_.segments = Vector<Segment>(segments.size());
        // A segment uses only later ones.
        for (Index i = count_of(segments); i-- != 0;) assemble(code_.segments[i], segments[i]);
        return std::move(code_);
    }

private:
    [[nodiscard]] bool beside(Index a, Index b) const {
        return partition_.segment_of[a] == partition_.segment_of[b] && circuit_[a].scope == circuit_[b].scope;
    }
    [[nodiscard]] Index& slot(Index id) { return work_[id].slot[code_.layout]; }
    [[nodiscard]] bool is_kept(Index id) const { return partition_.escapes[id] != 0 || !is_computed(circuit_[id].op); }

    void assemble(Segment& segment, Vector<Index> nodes) {
        segment.first_slot = code_.slot_count;
        Vector<Index> computed;
        sort_by(nodes, [&](Index id) { return circuit_[id].op == Op::read ? 0U : 1U; });
        for (const Index id : nodes) {
            const Op op = circuit_[id].op;
            work_[id].uses = 0;
            if (code_.layout == wide ? is_kept(id) : !is_computed(op)) {
                slot(id) = code_.slot_count;
                code_.slot_count += code_.layout == wide ? block_rows : 1;
            }
            if (is_computed(op)) computed.push_back(id);
            if (!is_computed(op)) segment.fetches.push_back(fetch(id));
            if (op == Op::read) ++segment.read_count;
        }
        segment.end_slot = code_.slot_count;
        for (const Index id : computed) schedule(segment, id);
        sort_without_repeats(segment.needs);
        if (code_.layout == wide) {
            assemble_wide(segment, computed);
        } else {
            assemble_narrow(segment, computed);
        }
        for (const Index id : computed) add_gates(segment, id);
        segment.simple = segment.read_count != 0 && segment.read_count == segment.fetches.size() &&
                         segment.needs.empty() && segment.stages.size() == 1 && segment.stages[0].gates.empty();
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
        Placement& work = work_[id];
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

    /// Columns that nothing needs any more are used again, which keeps a block in the first-level cache.
    void assemble_wide(Segment& segment, Vector<Index>& computed) {
        sort_by(computed, [&](Index id) { return work_[id].stage; });
        for (const Index id : computed) absorb_a_factor(id);
        Vector<Index> spare;
        const auto use = [&](Index operand) -> Operand {
            if (circuit_[operand].op == Op::constant) {
                code_.pool.insert(code_.pool.end(), most_lanes, circuit_[operand].parameters[0]);
                return {count_of(code_.pool) - most_lanes, Operand::constants};
            }
            if (!is_kept(operand) && --work_[operand].uses == 0) spare.push_back(slot(operand));
            return {slot(operand), Operand::values};
        };
        for (const Index id : computed) {
            if (work_[id].absorbed) continue;
            const Index* factors = circuit_[id].operands;
            const unsigned absorbed = absorbed_factor(id);
            const Node& node = circuit_[absorbed < 2 ? factors[absorbed] : id];
            Step step = step_for(node, code_);
            code_.pool.insert(code_.pool.end(), node.parameters.begin(), node.parameters.end());
            if (node.op == Op::points || node.op == Op::keys) add_field_rows(node);
            for (unsigned i = 0; i < step.operand_count; ++i) step.operands[i] = use(node.operands[i]);
            step.scaled = absorbed < 2;
            if (step.scaled) step.operands[2] = use(factors[1 - absorbed]);
            if (!is_kept(id)) {
                if (spare.empty()) spare.push_back(std::exchange(code_.slot_count, code_.slot_count + block_rows));
                slot(id) = spare.back();
                spare.pop_back();
            }
            step.result = slot(id);
            segment.stages[work_[id].stage].steps.push_back(step);
        }
    }

    /// Which operand of a product it computes itself; 2 for neither.
    [[nodiscard]] unsigned absorbed_factor(Index id) const {
        const Node& node = circuit_[id];
        return node.op != Op::mul ? 2 : work_[node.operands[0]].absorbed ? 0 : work_[node.operands[1]].absorbed ? 1 : 2;
    }

    void absorb_a_factor(Index id) {
        const Node& node = circuit_[id];
        for (unsigned i = 2; node.op == Op::mul && i-- != 0;) {
            const Index factor = node.operands[i];
            const Op op = circuit_[factor].op;
            if (is_kept(factor) || work_[factor].uses != 1 || work_[factor].stage != work_[id].stage) continue;
            if (operand_count(op) > 2 || is_long_curve(op) || absorbed_factor(factor) < 2) continue;
            work_[factor].absorbed = circuit_[node.operands[1 - i]].op != Op::constant;
            return;
        }
    }

    /// See `field_row`. The widest pack reads one row past the last.
    void add_field_rows(const Node& curve) {
        const unsigned pieces = curve.pieces();
        for (unsigned field = 0; field < piece_size; ++field)
            for (unsigned i = 0; i < field_row; ++i)
                code_.pool.push_back(
                    curve.parameters[curve_header + (std::min)(pieces <= 4 ? i % 4 : i, pieces - 1) * piece_size +
                                     field]);
        code_.pool.insert(code_.pool.end(), most_lanes - field_row, 0.0F);
    }

    void assemble_narrow(Segment& segment, const Vector<Index>& computed) {
        Vector<Vector<Index>> stages(segment.stages.size());
        for (const Index id : computed) stages[work_[id].stage].push_back(id);
        for (std::size_t i = 0; i < stages.size(); ++i)
            segment.stages[i].steps = Packer{circuit_, partition_, work_, lanes_, code_}.pack(stages[i]);
        segment.end_slot = code_.slot_count;
    }

    const Circuit& circuit_;
    const Partition& partition_;
    unsigned lanes_;
    Vector<Placement> work_;
    Vector<Index> reads_;
    Code code_;
};

} // namespace urge::detail
