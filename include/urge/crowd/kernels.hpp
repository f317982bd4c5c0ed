#pragma once

#include <urge/program/program.hpp>

#if URGE_HAS_AVX
#include <immintrin.h>
#define URGE_TARGET_AVX512 __attribute__((target("avx512f")))
#define URGE_PACK_NAMESPACE avx512
#define URGE_PACK_LANES 16
#define URGE_PACK_TARGET URGE_TARGET_AVX512
#include <urge/core/pack.inl>
#endif

// The loops that a crowd adds to a brain's own, for each instruction set.
namespace urge::detail {

/// An option of a plain group, as a block weighs it. They are listed by rising rank.
struct Contender {
    Index column;
    float threshold;
    float boost;
    float number;  ///< Of the option.
    bool outranks; ///< Its rank is above that of the one before.
};

/// Writes each row's winner as 1 + the number of its option, or 0. `running` has the number of each row's running
/// option, and is read only for a contender with inertia.
template <class Number>
URGE_INLINE void pick_winners(std::span<const Contender> contenders, const float* values, const float* running,
                              unsigned rows, float* winners) {
    using Pack = Lanes<Number>;
    float tops[block_rows];
    for (unsigned row = 0; row < rows; row += Pack::count) {
        Pack::store(winners + row, 0.0F);
        Pack::store(tops + row, 0.0F);
    }
    for (const Contender contender : contenders) {
        const Number threshold{contender.threshold};
        const Number mark{contender.number + 1};
        for (unsigned row = 0; row < rows; row += Pack::count) {
            Number score = Pack::load(values + contender.column + row);
            if (contender.boost != 1)
                score = pick(Pack::load(running + row) == contender.number, score * contender.boost, score);
            const Number top = contender.outranks ? Number{0.0F} : Pack::load(tops + row);
            const auto wins = score > greater(top, threshold);
            Pack::store(tops + row, pick(wins, score, top));
            Pack::store(winners + row, pick(wins, mark, Pack::load(winners + row)));
        }
    }
}

struct BlockKernels {
    unsigned lanes;
    decltype(Kernels::run_wide) run_wide;
    void (*pick_winners)(std::span<const Contender>, const float* values, const float* running, unsigned rows,
                         float* winners);
};

template <class Number>
URGE_FLATTEN void pick_plainly(std::span<const Contender> contenders, const float* values, const float* running,
                               unsigned rows, float* winners) {
    pick_winners<Number>(contenders, values, running, rows, winners);
}

#if URGE_HAS_AVX
template <class Number>
URGE_FLATTEN URGE_TARGET_AVX2 void pick_with_avx2(std::span<const Contender> contenders, const float* values,
                                                  const float* running, unsigned rows, float* winners) {
    pick_winners<Number>(contenders, values, running, rows, winners);
}

template <class Number>
URGE_FLATTEN URGE_TARGET_AVX512 void pick_with_avx512(std::span<const Contender> contenders, const float* values,
                                                      const float* running, unsigned rows, float* winners) {
    pick_winners<Number>(contenders, values, running, rows, winners);
}

template <class Number>
URGE_FLATTEN URGE_TARGET_AVX512 bool run_with_avx512(const Code& code, const Stage& stage, float* values, unsigned from,
                                                     unsigned to) {
    return run_wide<Number>(code, stage, values, from, to);
}
#endif

/// The widest that this processor runs, with at most `most` lanes. A template, so that only its users compile it.
template <class Base = BasePack>
[[nodiscard]] BlockKernels block_kernels(unsigned most) {
#if URGE_HAS_AVX
    using Eight = std::conditional_t<true, avx2::Pack, Base>;
    using Sixteen = std::conditional_t<true, avx512::Pack, Base>;
    if (most >= 16 && has_avx2() && __builtin_cpu_supports("avx512f"))
        return {16, run_with_avx512<Sixteen>, pick_with_avx512<Sixteen>};
    if (most >= 8 && has_avx2()) return {8, Avx2Kernels<Eight>::wide, pick_with_avx2<Eight>};
#endif
    using One = std::conditional_t<true, float, Base>;
    if (most >= Lanes<Base>::count) return {Lanes<Base>::count, PlainKernels<Base>::wide, pick_plainly<Base>};
    return {1, PlainKernels<One>::wide, pick_plainly<One>};
}

} // namespace urge::detail
