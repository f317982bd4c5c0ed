#pragma once

#include <array>
#include <cstddef>
#include <string_view>

// What an enum's values mean is written as a switch, so that the compiler names each place that a new value is missing
// from. These make tables of such switches, for enums that count up from 0.
namespace urge::detail {

/// How many values `spelling` gives a word. For any other it gives an empty one.
template <class Enum>
[[nodiscard]] constexpr std::size_t count_of_words(std::string_view (*spelling)(Enum)) {
    std::size_t count = 0;
    while (!spelling(static_cast<Enum>(count)).empty()) ++count;
    return count;
}

/// What `describe` gives for each of the first `count` values.
template <std::size_t count, class Enum, class Row>
[[nodiscard]] constexpr std::array<Row, count> table_of(Row (*describe)(Enum)) {
    std::array<Row, count> table{};
    for (std::size_t i = 0; i < count; ++i) table[i] = describe(static_cast<Enum>(i));
    return table;
}

template <auto spelling>
inline constexpr auto words_of = table_of<count_of_words(spelling)>(spelling);

} // namespace urge::detail
