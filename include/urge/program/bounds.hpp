#pragma once

#include <urge/rules/op.hpp>

// A quick, safe bound on each value, so that a decision can skip what cannot win. Rounding never reverses an order,
// so applying an operation to the ends of its operands' bounds gives ends that hold for the 32-bit result.
namespace urge::detail {

/// Either the value is always in [low, high], or nothing is known: it may even be infinite or NaN.
struct Bounds {
    bool known = false;
    float low = 0;
    float high = 0;

    [[nodiscard]] static Bounds around(std::initializer_list<float> ends) {
        if (!std::all_of(ends.begin(), ends.end(), [](float end) { return is_finite(end); })) return {};
        return {true, (std::min)(ends), (std::max)(ends)};
    }
};

[[nodiscard]] inline Bounds curve_bounds(const float* table, unsigned pieces, bool straight) {
    if (!is_finite(table[curve_last_x] - table[curve_first_x])) return {};
    Bounds all{true, largest_float, -largest_float};
    for (const float* piece = table + curve_header; pieces-- != 0; piece += piece_size) {
        // A cubic lies within its Bezier control points. The margin covers the rounding of its evaluation.
        const float end = pieces == 0 ? 0 : piece[piece_size + piece_origin] - piece[piece_origin];
        const float c0 = piece[piece_c0];
        const float c1 = piece[piece_c1] * (straight ? end : 1);
        const float c2 = piece[piece_c2];
        const float c3 = piece[piece_c3];
        const float margin = (magnitude(c0) + magnitude(c1) + magnitude(c2) + magnitude(c3)) * 4e-6F;
        const Bounds hull = Bounds::around({c0, c0 + c1 / 3, c0 + (2 * c1 + c2) / 3, c0 + c1 + c2 + c3});
        if (!hull.known) return {};
        all = Bounds::around({minimum(all.low, hull.low - margin), maximum(all.high, hull.high + margin)});
        if (!all.known) return {};
    }
    return all;
}

[[nodiscard]] inline Bounds bounds_of(Op op, const Bounds (&operands)[3], const Vector<float>& parameters) {
    const Bounds& a = operands[0];
    const Bounds& b = operands[1];
    const auto corners = [&] {
        const auto at = [&](float x, float y) { return compute_one(op, x, y, 0, nullptr, 0); };
        return a.known && b.known
                   ? Bounds::around({at(a.low, b.low), at(a.low, b.high), at(a.high, b.low), at(a.high, b.high)})
                   : Bounds{};
    };
    switch (op) {
    case Op::constant: return Bounds::around({parameters[0]});
    case Op::admit:
    case Op::admit_whole:
    case Op::clamp: return Bounds::around({parameters[0], parameters[1]});
    case Op::copy:
    case Op::outer: return a;
    case Op::add:
    case Op::sub:
    case Op::mul:
    case Op::mul_unless_0:
    case Op::least:
    case Op::greatest: return corners();
    case Op::div: return b.low > 0 || b.high < 0 ? corners() : Bounds{};
    case Op::abs: return a.known ? Bounds::around({0.0F, magnitude(a.low), magnitude(a.high)}) : Bounds{};
    case Op::choose:
        return b.known && operands[2].known ? Bounds::around({b.low, b.high, operands[2].low, operands[2].high})
                                            : Bounds{};
    case Op::points:
    case Op::keys:
    case Op::long_points:
    case Op::long_keys:
        return curve_bounds(parameters.data(), piece_count(parameters.size()),
                            op == Op::points || op == Op::long_points);
    case Op::running_for:
    case Op::since: return {true, 0, 1e13F};
    case Op::lt:
    case Op::le:
    case Op::eq:
    case Op::ne:
    case Op::all:
    case Op::any:
    case Op::untrue:
    case Op::normalize:
    case Op::compensated:
    case Op::root:
    case Op::linear:
    case Op::polynomial:
    case Op::logistic:
    case Op::logit:
    case Op::normal:
    case Op::sine:
    case Op::running: return {true, 0, 1};
    case Op::read: break;
    }
    return {};
}

} // namespace urge::detail
