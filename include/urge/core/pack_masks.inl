// The same primitives as pack_tests.inl, for AVX-512, where a test is a bit per lane.
// Some use a full mask, because the plain intrinsics make g++ 12 warn of an uninitialised value.
inline constexpr __mmask16 every_lane = 0xFFFF;

URGE_PACK_FUNCTION Test operator<(const Pack& a, const Pack& b) {
    return {_mm512_cmp_ps_mask(a.lanes, b.lanes, _CMP_LT_OQ)};
}
URGE_PACK_FUNCTION Test operator<=(const Pack& a, const Pack& b) {
    return {_mm512_cmp_ps_mask(a.lanes, b.lanes, _CMP_LE_OQ)};
}
URGE_PACK_FUNCTION Test operator>(const Pack& a, const Pack& b) {
    return {_mm512_cmp_ps_mask(a.lanes, b.lanes, _CMP_GT_OQ)};
}
URGE_PACK_FUNCTION Test operator>=(const Pack& a, const Pack& b) {
    return {_mm512_cmp_ps_mask(a.lanes, b.lanes, _CMP_GE_OQ)};
}
URGE_PACK_FUNCTION Test operator==(const Pack& a, const Pack& b) {
    return {_mm512_cmp_ps_mask(a.lanes, b.lanes, _CMP_EQ_OQ)};
}
URGE_PACK_FUNCTION Test operator!=(const Pack& a, const Pack& b) {
    return {_mm512_cmp_ps_mask(a.lanes, b.lanes, _CMP_NEQ_UQ)};
}
URGE_PACK_FUNCTION Test operator!(const Test& a) { return {_mm512_knot(a.lanes)}; }
URGE_PACK_FUNCTION Test both(const Test& a, const Test& b) { return {_mm512_kand(a.lanes, b.lanes)}; }
URGE_PACK_FUNCTION Test either(const Test& a, const Test& b) { return {_mm512_kor(a.lanes, b.lanes)}; }

URGE_PACK_FUNCTION __m512i raw(const IntPack& n) { return reinterpret_cast<__m512i>(n.lanes); }

URGE_PACK_FUNCTION Test is_nan(const Pack& x) {
    return {_mm512_cmpgt_epi32_mask(raw(bits_of(x) & 0x7FFF'FFFF), _mm512_set1_epi32(0x7F80'0000))};
}

URGE_PACK_FUNCTION Pack keep(const Test& test, const Pack& x) { return Pack{_mm512_maskz_mov_ps(test.lanes, x.lanes)}; }
URGE_PACK_FUNCTION Pack pick(const Test& test, const Pack& yes, const Pack& no) {
    return Pack{_mm512_mask_blend_ps(test.lanes, no.lanes, yes.lanes)};
}
URGE_PACK_FUNCTION Pack minimum(const Pack& a, const Pack& b) {
    return Pack{_mm512_maskz_min_ps(every_lane, a.lanes, b.lanes)};
}
URGE_PACK_FUNCTION Pack maximum(const Pack& a, const Pack& b) {
    return Pack{_mm512_maskz_max_ps(every_lane, a.lanes, b.lanes)};
}
URGE_PACK_FUNCTION unsigned lane_bits(const Test& test) { return test.lanes; }

URGE_PACK_FUNCTION IntPack count_up(const IntPack& n, const Test& test) {
    return {reinterpret_cast<Ints>(_mm512_mask_add_epi32(raw(n), test.lanes, raw(n), _mm512_set1_epi32(1)))};
}

template <unsigned size>
URGE_PACK_FUNCTION Pack look_up(const float* table, const IntPack& index) {
    return Pack{_mm512_maskz_permutexvar_ps(every_lane, raw(index), _mm512_loadu_ps(table))};
}
