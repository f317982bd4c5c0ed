#include "support/support.hpp"

#include <urge/decide/bind/compiled_brain.hpp>

namespace setting_tests {
using urge::detail::SettingSet;

template <class Option>
SettingSet given_to(const Option& option) {
    return urge::detail::Access::compiled(urge::brain<int>(option))->program.options[0].given;
}

TEST_CASE("a shortcut that does not list a setting is closed to an option that has it") {
    constexpr SettingSet least{"name", "score"};
    const auto plain = urge::option<int>("a", 1);
    CHECK(given_to(plain).is_within(least));
    CHECK(given_to(plain.weight(1).retry_after(1).rank(0).enabled(true)).is_within(least));

    for (const auto& option :
         {plain.weight(2), plain.threshold(0.1F), plain.inertia(1), plain.commit(1), plain.cooldown(1),
          plain.retry_after(0), plain.enabled(false), plain.rank(1), plain.claim({"pool"}), plain.options(plain)})
        CHECK(!given_to(option).is_within(least));
    CHECK(given_to(plain.cooldown(1)).is_within({"name", "score", "cooldown"}));

    const auto finishing = urge::option("a", 1, [](int& /*self*/) { return urge::Status::succeeded; });
    CHECK(!given_to(finishing.commit(urge::until_done)).is_within({"name", "score", "actions"}));
}

} // namespace setting_tests
