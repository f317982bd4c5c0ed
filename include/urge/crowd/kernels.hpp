#pragma once

#include "twice.hpp"
#include <urge/program/program.hpp>

#include <span>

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
    float mark;      ///< 1 + the number of the option.
    bool outranks;   ///< Its rank is above that of the one before.
    bool is_special; ///< It outranks, or has a threshold or inertia.
};

/// Writes the mark of each row's winner, or 0. `running` has that of each row's running option, and is read only for
/// a contender with inertia.
template <class Number>
URGE_INLINE void pick_winners(std::span<const Contender> contenders, const float* values, const float* running,
                              unsigned rows, float* winners) {
    using Pack = Lanes<Number>;
    for (unsigned row = 0; row < rows; row += Pack::count) {
        Number top{0.0F};
        Number winner{0.0F};
        for (const Contender& contender : contenders) {
            Number score = Pack::load(values + contender.column + row);
            if (contender.is_special) [[unlikely]] {
                if (contender.boost != 1)
                    score = pick(Pack::load(running + row) == contender.mark, score * contender.boost, score);
                score = keep(score > contender.threshold, score);
                if (contender.outranks) top = Number{0.0F};
            }
            winner = pick(score > top, Number{contender.mark}, winner);
            top = greater(score, top);
        }
        Pack::store(winners + row, winner);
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
    if (rows <= 8) return pick_winners<Number>(contenders, values, running, rows, winners);
    pick_winners<Twice<Number>>(contenders, values, running, rows, winners);
}

/// Rows that fit one pack gain nothing from a pair.
template <class Number>
URGE_FLATTEN URGE_TARGET_AVX2 bool run_with_avx2(const Code& code, const Stage& stage, float* values, unsigned from,
                                                 unsigned to) {
    if (from / 8 == (to - 1) / 8) return Avx2Kernels<Number>::wide(code, stage, values, from, to);
    return run_wide<Twice<Number>>(code, stage, values, from, to);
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
    if (most >= 8 && has_avx2()) return {8, run_with_avx2<Eight>, pick_with_avx2<Eight>};
#endif
    using One = std::conditional_t<true, float, Base>;
    if (most >= Lanes<Base>::count) return {Lanes<Base>::count, PlainKernels<Base>::wide, pick_plainly<Base>};
    return {1, PlainKernels<One>::wide, pick_plainly<One>};
}

} // namespace urge::detail
