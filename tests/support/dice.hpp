#pragma once

#include <urge/core/random.hpp>

#include <cstddef>
#include <initializer_list>

namespace support {

/// Seeded random numbers that are the same with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(urge::detail::scramble(seed)) {}

    [[nodiscard]] std::uint64_t next() { return urge::detail::scramble(state_++); }
    [[nodiscard]] unsigned below(std::size_t count) { return static_cast<unsigned>(next() % count); }
    [[nodiscard]] bool chance(float share) { return between(0, 1) < share; }
    [[nodiscard]] float between(float low, float high) { return low + (high - low) * urge::detail::to_unit(next()); }

    template <class T>
    [[nodiscard]] T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }
    template <class List>
    [[nodiscard]] const auto& one_of(const List& choices) {
        return choices[below(choices.size())];
    }

private:
    std::uint64_t state_;
};

} // namespace support
