#pragma once

#include "circuit.hpp"

namespace urge::detail {

/// Never inlined, for a sort is slow to compile.
template <class Number>
URGE_NOINLINE void sort_numbers(Vector<Number>& numbers) {
    std::sort(numbers.begin(), numbers.end());
}

template <class Number>
void sort_without_repeats(Vector<Number>& numbers) {
    sort_numbers(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

/// A node that a decision asks for. Those with the same `occasion` are always wanted together.
struct Demand {
    Index node;
    Index occasion;
};

/// A Circuit cut into segments: sets of nodes that are always needed together. A decision runs a segment at most once
/// per target, on first need, which is how it avoids reading what it does not use.
struct Partition {
    /// By scope, then by segment: the nodes, in order.
    Vector<Vector<Vector<Index>>> segments;
    /// By node: its segment within its scope. no_index for a constant or an unused node.
    Vector<Index> segment_of;
    /// By node: whether anything outside its segment uses it.
    Vector<char> escapes;
};

/// A node joins the segment of its users when they all share one. Else nodes that have the same users form a new one.
[[nodiscard]] inline Partition partition(const Circuit& circuit, const Vector<Demand>& demands) {
    enum Kind : std::uint8_t { same_scope, inner_scope, gate, occasion };
    const auto user = [](Kind kind, std::uint64_t which) { return which << 2U | kind; };

    const Index count = count_of(circuit.nodes());
    Partition result{Vector<Vector<Vector<Index>>>(circuit.scopes().size()), Vector<Index>(count, no_index),
                     Vector<char>(count)};
    Vector<Vector<std::uint64_t>> users(count);
    for (const Demand& demand : demands) users[demand.node].push_back(user(occasion, demand.occasion));

    Map<String, Index> segment_for_users;
    for (Index id = count; id-- != 0;) {
        const Node& node = circuit[id];
        Vector<std::uint64_t> key = std::move(users[id]);
        if (node.op == Op::constant || key.empty()) continue;
        sort_without_repeats(key);

        auto& segments = result.segments[node.scope];
        Index& segment = result.segment_of[id];
        if (key.size() == 1 && (key[0] & 3U) == same_scope) {
            segment = static_cast<Index>(key[0] >> 2U);
        } else {
            key.push_back(node.scope);
            segment = index_for(segment_for_users, key_of(key.data(), key.size()), count_of(segments));
            if (segment == segments.size()) segments.emplace_back();
            result.escapes[id] = 1;
        }
        segments[segment].push_back(id);
        for (unsigned i = 0; i < operand_count(node.op); ++i) {
            users[node.operands[i]].push_back(node.op == Op::outer
                                                  ? user(inner_scope, std::uint64_t{node.scope} << 32U | segment)
                                              : circuit.is_gated(node, i) ? user(gate, std::uint64_t{id} * 3 + i)
                                                                          : user(same_scope, segment));
        }
    }
    for (auto& segments : result.segments)
        for (auto& nodes : segments) std::reverse(nodes.begin(), nodes.end());
    return result;
}

} // namespace urge::detail
