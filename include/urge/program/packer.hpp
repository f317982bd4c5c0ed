#pragma once

#include "code.hpp"
#include "partition.hpp"

#include <urge/core/pack.hpp>

namespace urge::detail {

/// What assembling knows of one node.
struct Placement {
    Index slot[2]{}; ///< By Layout.
    Index stage = 0;
    Index level = 0; ///< The longest chain of steps before it in its segment.
    Index uses = 0;  ///< In its segment.
    Index read = 0;
    bool absorbed = false; ///< In wide code, the product that uses it computes it in the same step.
};

/// Sorts nodes by a key. Ties keep the order of the nodes.
template <class KeyOf>
void sort_by(Vector<Index>& ids, const KeyOf& key) {
    Vector<std::uint64_t> keyed(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) keyed[i] = key_of(key(ids[i]), ids[i]);
    sort_numbers(keyed);
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = static_cast<Index>(keyed[i]);
}

[[nodiscard]] inline Step step_for(const Node& node, const Code& code) {
    return {node.op, static_cast<std::uint8_t>(operand_count(node.op)), false, node.pieces(), 0, count_of(code.pool),
            {}};
}

/// Lays out one stage of narrow code: nodes of one kind that do not depend on each other share a pack.
/// A chain of multiplications, the usual way to make a score, becomes one step.
class Packer {
public:
    Packer(const Circuit& circuit, const Partition& partition, Vector<Placement>& placements, unsigned lanes,
           Code& code)
        : circuit_(circuit), partition_(partition), placements_(placements), lanes_(lanes), code_(code) {}

    [[nodiscard]] Vector<Step> pack(const Vector<Index>& stage) {
        Vector<Index> absorbed;
        for (const Index id : stage)
            if (continues_product(id)) absorbed.push_back(circuit_[id].operands[0]);
        sort_numbers(absorbed);
        // Within a level the slower operations go first, so that they overlap with the others.
        Map<std::uint64_t, Index> kinds; // Each leads to a list in `lists`, counted from 1.
        Vector<Vector<Index>> lists;
        for (const Index id : stage) {
            const Node& node = circuit_[id];
            Index kind = ~static_cast<Index>(node.op) << 3U; // An operand of a pack is all constants or all values.
            for (unsigned i = 0; i < operand_count(node.op); ++i)
                kind |= (is_constant(node.operands[i]) ? 1U : 0U) << i;
            if (std::binary_search(absorbed.begin(), absorbed.end(), id)) continue;
            Index& list = kinds[key_of(placements_[id].level, kind)];
            if (list == 0) lists.emplace_back();
            if (list == 0) list = count_of(lists);
            lists[list - 1].push_back(id);
        }
        Vector<Step> steps;
        for (const auto& kind : kinds) {
            Vector<Index>& alike = lists[kind.second - 1];
            sort_by(alike, [&](Index id) { return is_product(id) ? count_of(factors_of(id)) : circuit_[id].pieces(); });
            const std::size_t width = is_long_curve(circuit_[alike[0]].op) ? 1 : lanes_;
            for (std::size_t i = 0; i < alike.size(); i += width)
                steps.push_back(pack(&alike[i], (std::min)(width, alike.size() - i)));
        }
        return steps;
    }

private:
    [[nodiscard]] Index& slot(Index id) { return placements_[id].slot[narrow]; }
    [[nodiscard]] bool is_constant(Index id) const { return circuit_[id].op == Op::constant; }

    [[nodiscard]] bool is_product(Index id) const {
        const Node& node = circuit_[id];
        return node.op == Op::mul && !is_constant(node.operands[0]) && !is_constant(node.operands[1]);
    }

    /// Whether it multiplies a product that nothing else uses.
    [[nodiscard]] bool continues_product(Index id) const {
        const Index left = circuit_[id].operands[0];
        return is_product(id) && is_product(left) && partition_.escapes[left] == 0 && placements_[left].uses == 1 &&
               placements_[left].stage == placements_[id].stage;
    }

    /// Their slots, from left to right.
    [[nodiscard]] Vector<Index> factors_of(Index id) {
        Vector<Index> factors;
        for (; continues_product(id); id = circuit_[id].operands[0]) factors.push_back(slot(circuit_[id].operands[1]));
        factors.insert(factors.end(), {slot(circuit_[id].operands[1]), slot(circuit_[id].operands[0])});
        std::reverse(factors.begin(), factors.end());
        return factors;
    }

    /// The nodes are in order of length. Spare lanes repeat the last, and a shorter curve repeats its last piece.
    [[nodiscard]] Step pack(const Index* ids, std::size_t count) {
        const auto id_in = [&](std::size_t lane) { return ids[(std::min)(lane, count - 1)]; };
        const Node& longest = circuit_[id_in(lanes_)];
        Step step = step_for(longest, code_);
        for (std::size_t i = 0; i < longest.parameters.size(); ++i)
            for (unsigned lane = 0; lane < (is_long_curve(step.op) ? 1 : lanes_); ++lane) {
                const Vector<float>& own = circuit_[id_in(lane)].parameters;
                code_.pool.push_back(own[i < own.size() ? i : own.size() - piece_size + (i - own.size()) % piece_size]);
            }
        if (continues_product(id_in(lanes_))) {
            pack_factors(step, ids, count);
        } else {
            for (unsigned i = 0; i < step.operand_count; ++i) {
                Index operands[most_lanes]{};
                for (unsigned lane = 0; lane < lanes_; ++lane) operands[lane] = circuit_[id_in(lane)].operands[i];
                step.operands[i] = pack_operand(operands, count);
            }
        }
        step.result = code_.slot_count = static_cast<Index>(round_up(code_.slot_count, lanes_));
        for (Index lane = 0; lane < count; ++lane) slot(ids[lane]) = step.result + lane;
        code_.slot_count += lanes_;
        return step;
    }

    /// A shorter product is made up with ones.
    void pack_factors(Step& step, const Index* ids, std::size_t count) {
        const Index first = count_of(code_.places);
        step.pieces = count_of(factors_of(ids[count - 1])) - 2;
        code_.places.resize(first + std::size_t{step.pieces + 2} * lanes_, slot_of_one);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const Vector<Index> factors = factors_of(ids[lane]);
            for (std::size_t i = 0; i < factors.size(); ++i) code_.places[first + i * lanes_ + lane] = factors[i];
        }
        step.operands[0] = {first, scattering(count)};
        step.operands[1] = {first + lanes_, scattering(count)};
    }

    [[nodiscard]] Operand::Kind scattering(std::size_t count) const {
        return count * 2 <= lanes_ ? Operand::half_scattered : Operand::scattered;
    }

    [[nodiscard]] Operand pack_operand(const Index* operands, std::size_t count) {
        if (is_constant(operands[0])) {
            const Operand operand{count_of(code_.pool), Operand::constants};
            for (unsigned lane = 0; lane < lanes_; ++lane) code_.pool.push_back(circuit_[operands[lane]].parameters[0]);
            return operand;
        }
        // A pack may be loaded whole only if one step stored it: loading across several stores would stall.
        const Index first = slot(operands[0]);
        Index packs[2]{first - first % lanes_, first - first % lanes_};
        bool repeated = true;
        bool in_order = true;
        bool in_two_packs = true;
        for (Index lane = 0; lane < count; ++lane) {
            const Index at = slot(operands[lane]);
            if (packs[1] == packs[0]) packs[1] = at - at % lanes_;
            repeated = repeated && at == first;
            in_two_packs = in_two_packs && is_computed(circuit_[operands[lane]].op) &&
                           (at - at % lanes_ == packs[0] || at - at % lanes_ == packs[1]);
            in_order = in_order && in_two_packs && at == packs[0] + lane;
        }
        if (repeated || in_order) return {first, repeated ? Operand::repeated : Operand::values};
        const Operand operand{count_of(code_.places),
                              in_two_packs && lanes_ == 8 ? Operand::permuted : scattering(count)};
        if (operand.kind == Operand::permuted) code_.places.insert(code_.places.end(), {packs[0], packs[1]});
        for (unsigned lane = 0; lane < lanes_; ++lane) {
            const Index at = slot(operands[lane]);
            code_.places.push_back(
                operand.kind != Operand::permuted ? at : at % lanes_ | (at - at % lanes_ == packs[0] ? 0 : 1U << 31U));
        }
        return operand;
    }

    const Circuit& circuit_;
    const Partition& partition_;
    Vector<Placement>& placements_;
    unsigned lanes_;
    Code& code_;
};

} // namespace urge::detail
