#pragma once

#include "config.hpp"

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace urge::detail {

template <class T>
[[nodiscard]] constexpr const char* signature_naming() {
#if URGE_HAS_GNU_EXTENSIONS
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

// Only their addresses matter. They are not const, or a linker could fold them into one.
template <class T>
inline char type_tag = 0;
#if URGE_HAS_GNU_EXTENSIONS && !defined(_WIN32)
[[gnu::visibility("hidden")]]
#endif
inline char module_tag = 0; ///< Each shared library has its own.

/// Identifies a type without RTTI. Two local types can have one name, so addresses tell them apart. But each shared
/// library may have its own addresses, so across those the name and the size must do.
struct TypeId {
    std::string_view name;
    std::size_t size = 0;
    const char* tag = nullptr;
    const char* library = nullptr;

    friend bool operator==(const TypeId& a, const TypeId& b) {
        return a.tag == b.tag || (a.library != b.library && a.name == b.name && a.size == b.size);
    }
};

template <class T>
inline constexpr TypeId type_id{type_name<std::remove_cvref_t<T>>(), sizeof(T), &type_tag<std::remove_cvref_t<T>>,
                                &module_tag};

/// Stands for no type, as the world of a brain that has none.
template <>
inline constexpr TypeId type_id<void>{};

} // namespace urge::detail
