#include "support/support.hpp"

#include <urge/core/random.hpp>
#include <urge/core/wording.hpp>

#include <charconv>
#include <cmath>

namespace decimal_tests {
using namespace urge::detail;

template <class Real, class... Format>
std::string expected(Real number, Format... format) {
    char digits[400];
    return {digits, std::to_chars(digits, digits + sizeof digits, number, format...).ptr};
}

template <class Real>
void check_as_to_chars(Real number) {
    const auto wide = static_cast<double>(number);
    CHECK(shortest_text(number) == expected(number));
    CHECK(shortest_text(number, Notation::plain) == expected(number, std::chars_format::fixed));
    CHECK(significant_text(wide, 4) == expected(wide, std::chars_format::general, 4));
    CHECK(fixed_text(wide, 2) == expected(wide, std::chars_format::fixed, 2));
}

TEST_CASE("numbers are written as std::to_chars writes them") {
    for (const double number :
         {0.0, -0.0, 0.1, 1e-4, 1e5, 100000.5, 123456789.0, 1e22, 1e23, 5e-324, HUGE_VAL, -HUGE_VAL}) {
        check_as_to_chars(number);
        check_as_to_chars(static_cast<float>(number));
    }
    for (std::uint32_t exponent = 1; exponent < 255; ++exponent)
        check_as_to_chars(std::bit_cast<float>(exponent << 23U));
    for (std::uint64_t exponent = 1; exponent < 2047; exponent += 3)
        check_as_to_chars(std::bit_cast<double>(exponent << 52U));
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        check_as_to_chars(std::bit_cast<double>(scramble(seed)));
        check_as_to_chars(std::bit_cast<float>(static_cast<std::uint32_t>(scramble(seed))));
        check_as_to_chars(static_cast<float>(scramble(seed) % 100000) / 1000);
    }
}

} // namespace decimal_tests
