#pragma once

#include "number.hpp"

#include <type_traits>

namespace urge {
namespace detail {

/// Game time and durations, in whole microseconds.
using Micros = std::int64_t;

// These bounds keep every sum of a time and a duration inside 64 bits.
inline constexpr Micros longest_tick = Micros{1} << 52;     // 142 years
inline constexpr Micros longest_duration = Micros{1} << 60; // 36,000 years
inline constexpr Micros latest_time = Micros{1} << 61;
/// The time of something that never happened: every timer that starts here has run out.
inline constexpr Micros long_ago = -(Micros{1} << 62);
inline constexpr Micros never = Micros{1} << 62;

// These are always inlined, so that the compiled library never gets a copy that was built with fast maths.

[[nodiscard]] URGE_INLINE bool is_duration(double seconds) { return is_finite(seconds) && seconds >= 0; }

/// Rounds a valid duration to the nearest microsecond.
[[nodiscard]] URGE_INLINE Micros to_micros(double seconds, Micros longest = longest_duration) {
    const double micros = seconds * 1e6;
    if (micros >= static_cast<double>(longest)) return longest;
    const auto whole = static_cast<Micros>(micros);
    return whole + (micros - static_cast<double>(whole) >= 0.5 ? 1 : 0);
}

[[nodiscard]] URGE_INLINE double to_seconds(Micros micros) { return static_cast<double>(micros) / 1e6; }

} // namespace detail

/// A duration of game time, from any number or std::chrono::duration. A turn-based game can count one turn as one
/// second.
class Seconds {
public:
    template <class Number>
        requires(std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>)
    constexpr Seconds(Number count) : count_(static_cast<double>(count)) {}

    template <class Duration, class Period = typename Duration::period>
        requires requires(const Duration& duration) { static_cast<double>(duration.count()); }
    constexpr Seconds(const Duration& duration)
        : count_(static_cast<double>(duration.count()) * static_cast<double>(Period::num) /
                 static_cast<double>(Period::den)) {}

    [[nodiscard]] constexpr double count() const { return count_; }

private:
    double count_;
};

} // namespace urge
