// One SIMD pack, with the primitives of number.hpp. Included once per instruction set, with these defined:
//   URGE_PACK_NAMESPACE  where it goes, so that no two sets share a symbol
//   URGE_PACK_LANES      floats in a pack
//   URGE_PACK_TARGET     the attribute that lets a function use the set
#define URGE_PACK_FUNCTION [[nodiscard]] URGE_PACK_TARGET inline

namespace urge::detail::URGE_PACK_NAMESPACE {

using Floats = float __attribute__((vector_size(4 * URGE_PACK_LANES)));
using Ints = std::int32_t __attribute__((vector_size(4 * URGE_PACK_LANES)));

/// A pack at any address in an array of floats.
struct __attribute__((packed, may_alias)) LooseFloats {
    Floats lanes;
};

/// The lanes where a comparison holds: a bit each with AVX-512, and else all ones.
struct Test {
#if URGE_PACK_LANES == 16
    __mmask16 lanes;
#else
    Ints lanes;
#endif
};

struct IntPack {
    Ints lanes;
};

struct Pack {
    Floats lanes;

    Pack() = default;
    URGE_PACK_TARGET Pack(float x) : lanes(x - Floats{}) {} // Subtracting keeps the sign of a zero.
    URGE_PACK_TARGET explicit Pack(const Floats& all) : lanes(all) {}
};

URGE_PACK_FUNCTION Pack operator+(const Pack& a, const Pack& b) { return Pack{a.lanes + b.lanes}; }
URGE_PACK_FUNCTION Pack operator-(const Pack& a, const Pack& b) { return Pack{a.lanes - b.lanes}; }
URGE_PACK_FUNCTION Pack operator/(const Pack& a, const Pack& b) { return Pack{a.lanes / b.lanes}; }
URGE_PACK_FUNCTION Pack operator*(const Pack& a, const Pack& b) {
    Floats product = a.lanes * b.lanes;
#if URGE_PACK_LANES == 16
    asm("" : "+v"(product)); // AVX-512 brings fused multiply-add with it, which would change the bits.
#endif
    return Pack{product};
}

URGE_PACK_FUNCTION IntPack operator+(const IntPack& a, std::int32_t b) { return {a.lanes + b}; }
URGE_PACK_FUNCTION IntPack operator-(const IntPack& a, std::int32_t b) { return {a.lanes - b}; }
URGE_PACK_FUNCTION IntPack operator&(const IntPack& a, std::int32_t b) { return {a.lanes & b}; }
URGE_PACK_FUNCTION IntPack operator<<(const IntPack& a, int b) { return {a.lanes << b}; }
URGE_PACK_FUNCTION IntPack operator>>(const IntPack& a, int b) { return {a.lanes >> b}; }

URGE_PACK_FUNCTION IntPack bits_of(const Pack& x) { return {reinterpret_cast<Ints>(x.lanes)}; }
URGE_PACK_FUNCTION Pack from_bits(const IntPack& bits) { return Pack{reinterpret_cast<Floats>(bits.lanes)}; }
URGE_PACK_FUNCTION IntPack to_int(const Pack& x) { return {__builtin_convertvector(x.lanes, Ints)}; }
URGE_PACK_FUNCTION Pack to_float(const IntPack& n) { return Pack{__builtin_convertvector(n.lanes, Floats)}; }

#if URGE_PACK_LANES == 16
#include "pack_masks.inl"
#else
#include "pack_tests.inl"
#endif

URGE_PACK_FUNCTION bool any_lane(const Test& test) { return lane_bits(test) != 0; }

} // namespace urge::detail::URGE_PACK_NAMESPACE

template <>
struct urge::detail::Lanes<urge::detail::URGE_PACK_NAMESPACE::Pack> {
    using Pack = URGE_PACK_NAMESPACE::Pack;
    static constexpr unsigned count = URGE_PACK_LANES;
    static constexpr bool looks_up = count >= 8;

    [[nodiscard]] URGE_PACK_TARGET static Pack load(const float* from) {
        const URGE_PACK_NAMESPACE::Floats lanes =
            reinterpret_cast<const URGE_PACK_NAMESPACE::LooseFloats*>(from)->lanes;
        return Pack{lanes};
    }
    template <unsigned distinct = count>
    [[nodiscard]] URGE_PACK_TARGET static Pack gather(const float* from, const std::uint32_t* at) {
        return gather<distinct>(from, at, std::make_index_sequence<count>{});
    }
#if URGE_PACK_LANES == 8
    /// Lanes of the packs at `at[0]` and `at[1]`. Then comes each lane's source, with its sign set for the second.
    [[nodiscard]] URGE_PACK_TARGET static Pack permute(const float* from, const std::uint32_t* at) {
        const Pack order = load(reinterpret_cast<const float*>(at + 2));
        return pick(URGE_PACK_NAMESPACE::Test{bits_of(order).lanes},
                    Pack{__builtin_ia32_permvarsf256(load(from + at[1]).lanes, bits_of(order).lanes)},
                    Pack{__builtin_ia32_permvarsf256(load(from + at[0]).lanes, bits_of(order).lanes)});
    }
#endif
    URGE_PACK_TARGET static void store(float* to, const Pack& x) {
        reinterpret_cast<URGE_PACK_NAMESPACE::LooseFloats*>(to)->lanes = x.lanes;
    }
    [[nodiscard]] URGE_PACK_TARGET static unsigned bits(const URGE_PACK_NAMESPACE::Test& test) {
        return lane_bits(test);
    }

private:
    template <unsigned distinct, std::size_t... lane>
    [[nodiscard]] URGE_PACK_TARGET static Pack gather(const float* from, const std::uint32_t* at,
                                                      std::index_sequence<lane...> /*lanes*/) {
        return Pack{URGE_PACK_NAMESPACE::Floats{from[at[lane % distinct]]...}};
    }
};

#undef URGE_PACK_FUNCTION
#undef URGE_PACK_NAMESPACE
#undef URGE_PACK_LANES
#undef URGE_PACK_TARGET
