#include "support/support.hpp"

#include <urge/determinism.hpp>

#include <cfenv>

// The builds that it must refuse are in self_check/builds.sh.
namespace self_check {

TEST_CASE("the self-check passes this build") { CHECK(urge::check_determinism()); }

TEST_CASE("the self-check refuses each other rounding mode, and blames nothing else") {
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        REQUIRE(std::fesetround(mode) == 0);
        const urge::Result<> result = urge::check_determinism();
        std::fesetround(FE_TONEAREST);
        REQUIRE_FALSE(result);
        CHECK(result.error().problems().size() == 1);
        CHECK_SAYS(result.error().message(), "does not round to nearest");
    }
}

} // namespace self_check
