#pragma once

#include "code.hpp"
#include "kernels.hpp"
#include <urge/core/pack.hpp>

// The loops that run steps, for any number type. Each returns whether it admitted a NaN as an input.
namespace urge::detail {

template <class Number>
struct SameInEveryLane {
    const float* parameters;
    [[nodiscard]] URGE_INLINE Number operator[](std::size_t i) const { return Number{parameters[i]}; }
};

template <class Number>
struct OnePerLane {
    const float* parameters;
    [[nodiscard]] URGE_INLINE Number operator[](std::size_t i) const {
        return Lanes<Number>::load(parameters + i * Lanes<Number>::count);
    }
};

/// An operand of a wide step. A constant's one pack serves every row.
struct Column {
    const float* first;
    std::size_t row_mask;

    URGE_INLINE Column(const Operand& operand, const float* pool, const float* values)
        : first((operand.kind == Operand::values ? values : pool) + operand.at),
          row_mask(operand.kind == Operand::values ? ~std::size_t{0} : 0) {}

    [[nodiscard]] URGE_INLINE const float* at(std::size_t row) const { return first + (row & row_mask); }
};

/// Stores `value_at(row)` in the step's column, a pack at a time.
template <class Number, class ValueAt>
URGE_INLINE void fill_column(const Step& step, float* values, std::size_t from, std::size_t to,
                             const ValueAt& value_at) {
    using Pack = Lanes<Number>;
    float* result = values + step.result;
    const float* factor = values + step.operands[2].at;
    const bool scaled = step.scaled;
    for (std::size_t row = from; row < to; row += Pack::count) {
        const Number value = value_at.get(row);
        if (scaled) {
            Pack::store(result + row, Pack::load(factor + row) * value);
        } else {
            Pack::store(result + row, value);
        }
    }
}

template <Op op, class Number>
struct ComputedColumn {
    Column a, b, c;
    SameInEveryLane<Number> parameters;
    unsigned pieces;
    bool& nan;

    [[nodiscard]] URGE_KERNEL_STEP Number get(std::size_t row) const {
        using Pack = Lanes<Number>;
        const Number x = Pack::load(a.at(row));
        if constexpr (is_admit(op))
            if (any_lane(is_nan(x))) [[unlikely]]
                nan = true;
        return compute<op, Number>(x, Pack::load(b.at(row)), Pack::load(c.at(row)), parameters, pieces);
    }
};

/// A curve of up to `size` pieces, whose fields are picked by permutes. It gives the same bits as `compared_curve`.
template <bool straight, unsigned size, class Number>
struct LookedUpCurve {
    const float* input;
    const float* table;
    const float* fields;

    struct Piece {
        const float* fields;
        decltype(bits_of(Number{})) index;
        [[nodiscard]] URGE_INLINE Number operator[](std::size_t field) const {
            return look_up<size>(fields + field * field_row, index);
        }
    };

    [[nodiscard]] URGE_KERNEL_STEP Number get(std::size_t row) const {
        const Number x = clamped<Number>(Lanes<Number>::load(input + row), table[curve_first_x], table[curve_last_x]);
        return along_piece<straight>(x, Piece{fields, reached(x, std::make_index_sequence<size - 1>{})});
    }

    template <std::size_t... i>
    [[nodiscard]] URGE_KERNEL_STEP auto reached(const Number& x, std::index_sequence<i...> /*pieces*/) const {
        decltype(Piece::index) count{};
        ((count = count_up(count, x >= fields[i + 1])), ...);
        return count;
    }
};

template <Op op, class Number>
URGE_KERNEL_STEP bool run_column(const Step& step, const float* __restrict pool, float* __restrict values,
                                 std::size_t from, std::size_t to) {
    using Pack = Lanes<Number>;
    constexpr unsigned count = operand_count(op);
    const Column a{step.operands[0], pool, values};
    const float* parameters = pool + step.parameters;
    if constexpr (has_pieces(op) && Pack::looks_up) {
        const float* fields = parameters + curve_header + std::size_t{step.pieces} * piece_size;
        if (step.pieces <= 4) {
            fill_column<Number>(step, values, from, to,
                                LookedUpCurve<op == Op::points, 4, Number>{a.first, parameters, fields});
        } else {
            fill_column<Number>(step, values, from, to,
                                LookedUpCurve<op == Op::points, 8, Number>{a.first, parameters, fields});
        }
        return false;
    } else {
        bool nan = false;
        fill_column<Number>(step, values, from, to,
                            ComputedColumn<op, Number>{a,
                                                       {step.operands[count > 1 ? 1 : 0], pool, values},
                                                       {step.operands[count - 1], pool, values},
                                                       {parameters},
                                                       step.pieces,
                                                       nan});
        return nan;
    }
}

/// Runs the packs that cover the rows from `from` up to `to`.
template <class Number>
URGE_INLINE bool run_wide(const Code& code, const Stage& stage, float* values, unsigned from, unsigned to) {
    const float* pool = code.pool.data();
    from -= from % Lanes<Number>::count;
    to = static_cast<unsigned>(round_up(to, Lanes<Number>::count));
    bool nan = false;
    for (const Step& step : stage.steps) {
        switch (step.op) {
#define URGE_CASE(name, operands)                                                                                      \
    case Op::name: nan |= run_column<Op::name, Number>(step, pool, values, from, to); break;
            URGE_COMPUTED_OPS(URGE_CASE)
#undef URGE_CASE
        default:
            for (unsigned row = from; row < to; ++row)
                values[step.result + row] = searched_curve(values[step.operands[0].at + row], pool + step.parameters,
                                                           step.pieces, step.op == Op::long_points);
        }
    }
    return nan;
}

template <class Number>
[[nodiscard]] URGE_KERNEL_STEP Number load_pack(const Operand& operand, const float* pool, const Index* places,
                                                const float* values) {
    using Pack = Lanes<Number>;
    if constexpr (Pack::count == 8)
        if (operand.kind == Operand::permuted) return Pack::permute(values, places + operand.at);
    if (operand.kind == Operand::scattered) return Pack::gather(values, places + operand.at);
    if (operand.kind == Operand::half_scattered)
        return Pack::template gather<(Pack::count + 1) / 2>(values, places + operand.at);
    if (operand.kind == Operand::repeated) return Number{values[operand.at]};
    return Lanes<Number>::load((operand.kind == Operand::values ? values : pool) + operand.at);
}

/// The product of a step's first two operands and its further factors.
template <class Number, unsigned distinct>
[[nodiscard]] URGE_INLINE Number product_of(const Step& step, const Index* places, const float* values) {
    const Index* factor = places + step.operands[0].at;
    Number product = Lanes<Number>::template gather<distinct>(values, factor);
    for (Index left = step.pieces + 1; left != 0; --left) {
        const Number next = Lanes<Number>::template gather<distinct>(values, factor += Lanes<Number>::count);
        product = compute<Op::mul>(product, next, next, nullptr, 0);
    }
    return product;
}

/// `inputs` is where raw inputs are: among the values, or in the agent itself.
template <class Number>
URGE_INLINE bool run_narrow(const Code& code, const Stage& stage, const float* inputs, float* values) {
    const float* pool = code.pool.data();
    const Index* places = code.places.data();
    constexpr unsigned lanes = Lanes<Number>::count;
    unsigned nans = 0;
    values[slot_of_one] = 1;
    for (const Step& step : stage.steps) {
        if (step.op == Op::mul && step.pieces != 0) {
            Lanes<Number>::store(values + step.result, step.operands[0].kind == Operand::scattered
                                                           ? product_of<Number, lanes>(step, places, values)
                                                           : product_of<Number, (lanes + 1) / 2>(step, places, values));
            continue;
        }
        const OnePerLane<Number> parameters{pool + step.parameters};
        const Number a = load_pack<Number>(step.operands[0], pool, places, is_admit(step.op) ? inputs : values);
        Number b = a;
        if (step.operand_count > 1) b = load_pack<Number>(step.operands[1], pool, places, values);
        Number result;
        switch (step.op) {
#define URGE_CASE(name, count)                                                                                         \
    case Op::name:                                                                                                     \
        if constexpr (is_admit(Op::name)) nans |= Lanes<Number>::bits(is_nan(a));                                      \
        result = compute<Op::name, Number>(                                                                            \
            a, b, (count) > 2 ? load_pack<Number>(step.operands[2], pool, places, values) : a, parameters,             \
            step.pieces);                                                                                              \
        break;
            URGE_COMPUTED_OPS(URGE_CASE)
#undef URGE_CASE
        default:
            result = Number{searched_curve(values[step.operands[0].at], parameters.parameters, step.pieces,
                                           step.op == Op::long_points)};
        }
        Lanes<Number>::store(values + step.result, result);
    }
    return nans != 0;
}

// These need no test of the processor: they are for `float` and BasePack.

template <class Number>
URGE_FLATTEN bool run_narrow_plainly(const Code& code, const Stage& stage, const float* inputs, float* values) {
    return run_narrow<Number>(code, stage, inputs, values);
}

template <class Number>
URGE_FLATTEN bool run_wide_plainly(const Code& code, const Stage& stage, float* values, unsigned from, unsigned to) {
    return run_wide<Number>(code, stage, values, from, to);
}

template <class Number>
[[nodiscard]] Kernels plain_kernels() {
    return {Lanes<Number>::count, run_narrow_plainly<Number>, run_wide_plainly<Number>};
}

} // namespace urge::detail
