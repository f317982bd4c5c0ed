// The part of pack.inl that compares and selects, where a test fills whole lanes.
URGE_PACK_FUNCTION Test operator<(const Pack& a, const Pack& b) { return {a.lanes < b.lanes}; }
URGE_PACK_FUNCTION Test operator<=(const Pack& a, const Pack& b) { return {a.lanes <= b.lanes}; }
URGE_PACK_FUNCTION Test operator>(const Pack& a, const Pack& b) { return {a.lanes > b.lanes}; }
URGE_PACK_FUNCTION Test operator>=(const Pack& a, const Pack& b) { return {a.lanes >= b.lanes}; }
URGE_PACK_FUNCTION Test operator==(const Pack& a, const Pack& b) { return {a.lanes == b.lanes}; }
URGE_PACK_FUNCTION Test operator!=(const Pack& a, const Pack& b) { return {a.lanes != b.lanes}; }
URGE_PACK_FUNCTION Test operator!(const Test& a) { return {~a.lanes}; }
URGE_PACK_FUNCTION Test both(const Test& a, const Test& b) { return {a.lanes & b.lanes}; }
URGE_PACK_FUNCTION Test either(const Test& a, const Test& b) { return {a.lanes | b.lanes}; }

URGE_PACK_FUNCTION Test is_nan(const Pack& x) { return {(bits_of(x).lanes & 0x7FFF'FFFF) > 0x7F80'0000}; }

URGE_PACK_FUNCTION Pack keep(const Test& test, const Pack& x) { return from_bits({test.lanes & bits_of(x).lanes}); }

URGE_PACK_FUNCTION Pack pick(const Test& test, const Pack& yes, const Pack& no) {
#if URGE_PACK_LANES == 8
    return Pack{__builtin_ia32_blendvps256(no.lanes, yes.lanes, reinterpret_cast<Floats>(test.lanes))};
#else
    return from_bits({(test.lanes & bits_of(yes).lanes) | (~test.lanes & bits_of(no).lanes)});
#endif
}

URGE_PACK_FUNCTION Pack minimum(const Pack& a, const Pack& b) {
#if URGE_PACK_LANES == 8
    return Pack{__builtin_ia32_minps256(a.lanes, b.lanes)};
#elif URGE_PACK_LANES == 4 && defined(__SSE2__) && !defined(__wasm__)
    return Pack{__builtin_ia32_minps(a.lanes, b.lanes)};
#else
    return Pack{a.lanes < b.lanes ? a.lanes : b.lanes};
#endif
}

URGE_PACK_FUNCTION Pack maximum(const Pack& a, const Pack& b) {
#if URGE_PACK_LANES == 8
    return Pack{__builtin_ia32_maxps256(a.lanes, b.lanes)};
#elif URGE_PACK_LANES == 4 && defined(__SSE2__) && !defined(__wasm__)
    return Pack{__builtin_ia32_maxps(a.lanes, b.lanes)};
#else
    return Pack{a.lanes > b.lanes ? a.lanes : b.lanes};
#endif
}

URGE_PACK_FUNCTION unsigned lane_bits(const Test& test) {
#if URGE_PACK_LANES == 8
    return static_cast<unsigned>(__builtin_ia32_movmskps256(reinterpret_cast<Floats>(test.lanes)));
#elif URGE_PACK_LANES == 4 && defined(__SSE2__) && !defined(__wasm__)
    return static_cast<unsigned>(__builtin_ia32_movmskps(reinterpret_cast<Floats>(test.lanes)));
#else
    unsigned bits = 0;
    for (unsigned lane = 0; lane < URGE_PACK_LANES; ++lane) bits |= static_cast<unsigned>(test.lanes[lane] & 1) << lane;
    return bits;
#endif
}

#if URGE_PACK_LANES == 8
URGE_PACK_FUNCTION IntPack count_up(const IntPack& n, const Test& test) { return {n.lanes - test.lanes}; }

/// Each lane's entry of a table of `size` floats. One of 4 stands twice in a row.
template <unsigned size>
URGE_PACK_FUNCTION Pack look_up(const float* table, const IntPack& index) {
    const Floats all = reinterpret_cast<const LooseFloats*>(table)->lanes;
    if constexpr (size == 4) return Pack{__builtin_ia32_vpermilvarps256(all, index.lanes)};
    return Pack{__builtin_ia32_permvarsf256(all, index.lanes)};
}
#endif
