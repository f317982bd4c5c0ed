#pragma once

#include "circuit.hpp"
#include <urge/graph/names.hpp>

namespace urge::detail {

/// Turns the expressions of a valid Graph into operations. This is where each rule gets its meaning.
class Lowering {
public:
    /// A consideration is lowered again for each chain of target sets that uses it, so its work has a limit of its own.
    static constexpr std::size_t most_work = 1'000'000;

    Lowering(const Graph& graph, const Names& names, Circuit& circuit)
        : graph_(graph), names_(names), circuit_(circuit) {}

    [[nodiscard]] bool over_limit() const { return work_ > most_work; }

    /// The node for `expression`, where the targets of `scope` are in reach.
    [[nodiscard]] Index lower(const Expression& expression, Index scope) {
        work_ += 1 + expression.keys.size() / 4;
        Vector<Index> operands;
        for (const Expression& operand : expression.operands) operands.push_back(lower(operand, scope));
        return expression.rule == Rule::name ? lower_name(expression.name, scope) : combine(expression, operands);
    }

    /// The node for a rule other than `name`, given those of its operands.
    [[nodiscard]] Index combine(const Expression& expression, const Vector<Index>& x) {
        const auto [low, high] = expression.range;
        switch (expression.rule) {
        case Rule::add: return chain(Op::add, x);
        case Rule::mul: return product(x);
        case Rule::min: return chain(Op::least, x);
        case Rule::max: return chain(Op::greatest, x);
        case Rule::average:
            return circuit_.apply(Op::div, {chain(Op::add, x), circuit_.constant(static_cast<float>(x.size()))});
        case Rule::sub: return chain(Op::sub, x);
        case Rule::div: return chain(Op::div, x);
        case Rule::compensate: return compensate(x);
        case Rule::geomean: return geomean(x);
        case Rule::lt: return chain(Op::lt, x);
        case Rule::le: return chain(Op::le, x);
        case Rule::gt: return circuit_.apply(Op::lt, {x[1], x[0]});
        case Rule::ge: return circuit_.apply(Op::le, {x[1], x[0]});
        case Rule::eq: return chain(Op::eq, x);
        case Rule::ne: return chain(Op::ne, x);
        case Rule::and_: return x.size() == 1 ? truth(x[0]) : chain(Op::all, x);
        case Rule::or_: return x.size() == 1 ? truth(x[0]) : chain(Op::any, x);
        case Rule::not_: return circuit_.apply(Op::untrue, {x[0]});
        case Rule::abs: return circuit_.apply(Op::abs, {x[0]});
        case Rule::if_: return circuit_.apply(Op::choose, {x[0], x[1], x[2]});
        case Rule::clamp: return circuit_.apply(Op::clamp, {x[0]}, {low, high});
        case Rule::normalize: return circuit_.apply(Op::normalize, {x[0]}, {low, high - low});
        case Rule::running: return history(Op::running, expression.name);
        case Rule::running_for: return history(Op::running_for, expression.name);
        case Rule::since: return history(Op::since, expression.name);
        case Rule::points: return curve(x[0], expression.keys, true);
        case Rule::keys: return curve(x[0], expression.keys, false);
        case Rule::shape: return shape(x[0], expression.shape, expression.settings);
        case Rule::constant:
        case Rule::name: break;
        }
        return circuit_.constant(expression.value);
    }

private:
    [[nodiscard]] Index lower_name(const String& name, Index scope) {
        const Index index = Names::find(names_.inputs, name);
        if (index == no_index) return lower_consideration(Names::find(names_.considerations, name), scope);
        const Graph::Input& input = graph_.inputs[index];
        const Index set = Names::find(names_.sets, input.of);
        while (scope != 0 && circuit_.scopes()[scope].set != set) scope = circuit_.scopes()[scope].parent;
        const Range range = range_of(input);
        return circuit_.apply(input.type == InputType::number ? Op::admit : Op::admit_whole,
                              {circuit_.fetch(Op::read, index, scope, input.costly)},
                              {range.min, range.max, default_of(input)});
    }

    [[nodiscard]] Index lower_consideration(Index index, Index scope) {
        const Vector<Index>& sets = names_.sets_read[index];
        while (scope != 0 && !std::binary_search(sets.begin(), sets.end(), circuit_.scopes()[scope].set))
            scope = circuit_.scopes()[scope].parent;
        if (const auto found = lowered_.find(key_of(index, scope)); found != lowered_.end()) return found->second;
        if (over_limit()) return circuit_.constant(0);
        // What it uses goes first, so that the depths of a chain and of its expressions add instead of multiplying.
        for (const Index used : names_.uses[index]) static_cast<void>(lower_consideration(used, scope));
        const Index node = lower(graph_.considerations[index].value, scope);
        return lowered_[key_of(index, scope)] = node;
    }

    [[nodiscard]] Index history(Op op, const String& path) {
        return circuit_.fetch(op, Names::find(names_.paths, path));
    }
    [[nodiscard]] Index truth(Index x) { return circuit_.apply(Op::le, {circuit_.constant(1), x}); }

    [[nodiscard]] Index chain(Op op, const Vector<Index>& x) {
        Index result = x[0];
        for (std::size_t i = 1; i < x.size(); ++i) result = circuit_.apply(op, {result, x[i]});
        return result;
    }

    /// `a` times `b`, where `a` may be no_index for 1.
    [[nodiscard]] Index times(Index a, Index b) {
        return a == no_index ? b : circuit_.apply(circuit_[b].costly ? Op::mul_unless_0 : Op::mul, {a, b});
    }

    [[nodiscard]] Index product(const Vector<Index>& x) {
        Index result = no_index;
        for (const Index factor : x) result = times(result, factor);
        return result;
    }

    [[nodiscard]] Index in_unit(Index x) {
        const Bounds& bounds = circuit_[x].bounds;
        return bounds.known && bounds.low >= 0 && bounds.high <= 1 ? x : circuit_.apply(Op::clamp, {x}, {0, 1});
    }

    [[nodiscard]] Index compensate(Vector<Index> x) {
        const float share = 1 - 1 / static_cast<float>(x.size());
        for (Index& factor : x)
            if (!circuit_[factor].yes_no) factor = circuit_.apply(Op::compensated, {factor}, {share});
        return product(x);
    }

    /// A product of up to seven factors underflows only where its root is below 1e-5. A longer one is rooted in parts.
    [[nodiscard]] Index geomean(const Vector<Index>& x) {
        if (x.size() == 1) return in_unit(x[0]);
        const unsigned part_size = x.size() <= 7 ? 7 : 3;
        Index result = no_index;
        Index part = no_index;
        unsigned fractions = 0;
        const auto close_part = [&] {
            const float exponent = 1 / static_cast<float>(x.size());
            result = times(result, fractions == 0 ? part : circuit_.apply(Op::root, {part}, {exponent}));
            part = no_index;
            fractions = 0;
        };
        for (const Index factor : x) {
            const bool fraction = !circuit_[factor].yes_no;
            if (fraction && fractions == part_size) close_part();
            part = times(part, in_unit(factor));
            fractions += fraction ? 1 : 0;
        }
        close_part();
        return result;
    }

    [[nodiscard]] Index curve(Index x, const Vector<Key>& keys, bool straight) {
        Vector<float> table = piece_table(keys, straight);
        const bool is_long = piece_count(table.size()) > most_compared_pieces;
        const Op op = straight ? (is_long ? Op::long_points : Op::points) : (is_long ? Op::long_keys : Op::keys);
        return circuit_.apply(op, {x}, std::move(table));
    }

    [[nodiscard]] Index shape(Index x, Shape kind, const ShapeSettings& settings) {
        const auto [m, k, x_shift, b] = settings;
        const bool whole = whole_part(k) == k;
        if (kind == Shape::polynomial && k == 1) kind = Shape::linear;
        if (kind == Shape::polynomial && whole && k <= 8) { // Multiplying is faster, and exact where it can be.
            const Index z = x_shift == 0 ? x : circuit_.apply(Op::sub, {x, circuit_.constant(x_shift)});
            return circuit_.apply(Op::linear, {raised(z, to_int(k))}, {m, 1, 0, b, 0});
        }
        const float sign = !whole ? 0.0F : whole_part(k / 2) == k / 2 ? 1.0F : -1.0F;
        return circuit_.apply(op_for(kind), {x}, {m, k, x_shift, b, sign});
    }

    [[nodiscard]] Index raised(Index z, int exponent) {
        if (exponent == 1) return z;
        const Index half = raised(z, exponent / 2);
        const Index square = circuit_.apply(Op::mul, {half, half});
        return exponent % 2 == 0 ? square : circuit_.apply(Op::mul, {square, z});
    }

    const Graph& graph_;
    const Names& names_;
    Circuit& circuit_;
    Map<std::uint64_t, Index> lowered_;
    std::size_t work_ = 0;
};

} // namespace urge::detail
