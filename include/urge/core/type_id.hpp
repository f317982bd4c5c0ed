#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace urge::detail {

template <class T>
[[nodiscard]] constexpr const char* signature_naming() {
#if defined(__GNUC__) || defined(__clang__)
    return __PRETTY_FUNCTION__;
#else
    return __FUNCSIG__;
#endif
}

/// The name of a type as the compiler spells it.
template <class T>
[[nodiscard]] constexpr std::string_view type_name() {
    constexpr std::string_view sample = signature_naming<double>();
    constexpr std::size_t before = sample.find("double");
    constexpr std::string_view signature = signature_naming<T>();
    return signature.substr(before, signature.size() - (sample.size() - 6));
}

/// Identifies a type without RTTI. It compares names, not addresses, so that it holds across shared libraries.
struct TypeId {
    std::string_view name;
    std::size_t size = 0;

    friend bool operator==(const TypeId&, const TypeId&) = default;
};

template <class T>
inline constexpr TypeId type_id{type_name<std::remove_cvref_t<T>>(), sizeof(T)};

/// Stands for no type, as the world of a brain that has none.
template <>
inline constexpr TypeId type_id<void>{};

} // namespace urge::detail
