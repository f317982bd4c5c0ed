#pragma once

#include <urge/decide/build.hpp>

#include <ostream>

namespace urge {

/// Whether a claim about behaviour holds, and if not, why. Pass it to any test framework's check, which prints it.
struct [[nodiscard]] Assertion {
    bool passed = false;
    String message{};

    explicit operator bool() const { return passed; }

    friend std::ostream& operator<<(std::ostream& out, const Assertion& assertion) {
        return out << std::string_view{assertion.message};
    }
};

namespace detail {

/// The failure of a claim that names an option which the brain does not have.
[[nodiscard]] inline std::optional<Assertion> unknown_option(const Blueprint& brain, std::string_view path) {
    if (brain.find(path) != no_index) return std::nullopt;
    return Assertion{false, join("this brain has no option ", in_quotes(path), hint_among(path, brain.names.paths))};
}

} // namespace detail
} // namespace urge
