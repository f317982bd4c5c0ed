#pragma once

#include <urge/core/memory.hpp>

#include <optional>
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

struct CompiledBrain;

/// The failure of a claim that names an option which the brain does not have.
[[nodiscard]] std::optional<Assertion> unknown_option(const CompiledBrain& brain, std::string_view path);

} // namespace detail
} // namespace urge
