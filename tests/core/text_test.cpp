#include "support/support.hpp"

#include <limits>

namespace text_tests {
using urge::detail::join;

TEST_CASE("each type of piece is joined as itself") {
    CHECK(join("a", std::string{"b"}, std::string_view{"c"}, 'd') == "abcd");
    CHECK(join(std::uint8_t{200}, ' ', std::int8_t{-3}, ' ', short{-4}) == "200 -3 -4");
    CHECK(join(std::numeric_limits<std::uint64_t>::max()) == "18446744073709551615");
    CHECK(join(std::numeric_limits<std::int64_t>::min()) == "-9223372036854775808");
    CHECK(join(0.1F, ' ', 0.1, ' ', static_cast<double>(0.1F)) == "0.1 0.1 0.10000000149011612");
}

} // namespace text_tests
