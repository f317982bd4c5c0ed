#pragma once

#include <urge/core/number.hpp>

#include <type_traits>

// Two packs that go through each operation side by side. A curve is one long chain of operations, each waiting for the
// last; a processor does two such chains in little more time than one.
namespace urge::detail {

template <class Half>
struct Twice {
    Half low;
    Half high;

    Twice() = default;
    URGE_INLINE Twice(float x) : low(x), high(x) {}
    /// Lane by lane, because g++ would copy the structs through the stack.
    URGE_INLINE Twice(const Half& first, const Half& second) : low{first.lanes}, high{second.lanes} {}
};

template <class T>
inline constexpr bool is_twice = false;
template <class Half>
inline constexpr bool is_twice<Twice<Half>> = true;

/// One half of a pair. A plain number serves as both.
template <bool high, class T>
[[nodiscard]] URGE_INLINE const auto& half(const T& x) {
    if constexpr (!is_twice<T>) {
        return x;
    } else if constexpr (high) {
        return x.high;
    } else {
        return x.low;
    }
}

#define URGE_TWICE(name)                                                                                               \
    template <class... T>                                                                                              \
        requires(is_twice<T> || ...)                                                                                   \
    [[nodiscard]] URGE_INLINE auto name(const T&... x) {                                                               \
        return Twice{name(half<false>(x)...), name(half<true>(x)...)};                                                 \
    }
#define URGE_TWICE_OPERATOR(symbol)                                                                                    \
    template <class A, class B>                                                                                        \
        requires(is_twice<A> || is_twice<B>)                                                                           \
    [[nodiscard]] URGE_INLINE auto operator symbol(const A& a, const B& b) {                                           \
        return Twice{half<false>(a) symbol half<false>(b), half<true>(a) symbol half<true>(b)};                        \
    }
// clang-format off
URGE_TWICE(bits_of) URGE_TWICE(from_bits) URGE_TWICE(to_int) URGE_TWICE(to_float) URGE_TWICE(keep) URGE_TWICE(pick)
URGE_TWICE(lesser) URGE_TWICE(greater) URGE_TWICE(count_up) URGE_TWICE(is_nan) URGE_TWICE(both) URGE_TWICE(either)
URGE_TWICE_OPERATOR(+) URGE_TWICE_OPERATOR(-) URGE_TWICE_OPERATOR(*) URGE_TWICE_OPERATOR(/) URGE_TWICE_OPERATOR(&)
URGE_TWICE_OPERATOR(<<) URGE_TWICE_OPERATOR(>>)
URGE_TWICE_OPERATOR(<) URGE_TWICE_OPERATOR(>) URGE_TWICE_OPERATOR(>=) URGE_TWICE_OPERATOR(<=) URGE_TWICE_OPERATOR(==)
URGE_TWICE_OPERATOR(!=)
// clang-format on
#undef URGE_TWICE
#undef URGE_TWICE_OPERATOR

                    template <class Half>
                    [[nodiscard]] URGE_INLINE Twice<Half> operator!(const Twice<Half>& test) {
    return {!test.low, !test.high};
}

template <class Half>
[[nodiscard]] URGE_INLINE bool any_lane(const Twice<Half>& test) {
    return any_lane(either(test.low, test.high));
}

template <unsigned size, class Half>
[[nodiscard]] URGE_INLINE auto look_up(const float* table, const Twice<Half>& index) {
    return Twice{look_up<size>(table, index.low), look_up<size>(table, index.high)};
}

template <class Half>
struct Lanes<Twice<Half>> {
    static constexpr unsigned count = 2 * Lanes<Half>::count;
    static constexpr bool looks_up = Lanes<Half>::looks_up;

    [[nodiscard]] URGE_INLINE static Twice<Half> load(const float* from) {
        return {Lanes<Half>::load(from), Lanes<Half>::load(from + count / 2)};
    }
    URGE_INLINE static void store(float* to, const Twice<Half>& x) {
        Lanes<Half>::store(to, x.low);
        Lanes<Half>::store(to + count / 2, x.high);
    }
};

} // namespace urge::detail
