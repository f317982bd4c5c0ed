#include "support/support.hpp"

#include "campaign.hpp"

namespace campaign_test {

TEST_CASE("on random brains, sampling contradicts no proof, every witness holds, and few answers are unknown") {
    campaign::Tally tally;
    for (std::uint64_t seed = 0; seed < 64; ++seed)
        campaign::Trial{campaign::brain_for(seed), seed, tally}.run({.budget = 200'000}, 150);
    for (const std::string& contradiction : tally.contradictions) FAIL_CHECK(contradiction);
    CHECK(tally.unknown_share() <= 0.05);
    for (const auto verdict :
         {urge::Proof::Verdict::proved, urge::Proof::Verdict::refuted, urge::Proof::Verdict::vacuous})
        CHECK(tally.verdicts[verdict] > 20);
    CHECK(tally.witnesses > 100);
}

TEST_CASE("no proof is contradicted where scores differ only in their last bits") {
    campaign::Tally tally;
    for (std::uint64_t seed = 0; seed < 64; ++seed)
        campaign::Trial{campaign::twins_for(seed), seed, tally}.run({.budget = 20'000, .warnings = false}, 100);
    for (const std::string& contradiction : tally.contradictions) FAIL_CHECK(contradiction);
    CHECK(tally.verdicts[urge::Proof::Verdict::refuted] > 50);
    CHECK(tally.witnesses > 50);
}

} // namespace campaign_test
