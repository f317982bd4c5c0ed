#include "helpers.hpp"

namespace warnings_test {
using namespace proof_tests;
using Kind = urge::ProofWarning::Kind;

std::string warned(Kind kind, const std::string& members) {
    std::string names;
    for (const urge::ProofWarning& warning : proofs_of(members).warnings)
        if (warning.kind == kind) names += '[' + (warning.situation ? warning.situation->json() : warning.name) + ']';
    return names;
}

TEST_CASE("an option that always wins") {
    CHECK(warned(Kind::always_wins, R"("options": [{"name": "a", "score": 1}, {"name": "b", "score": "x"}])") == "[a]");
    CHECK(warned(Kind::always_wins, R"("options": [{"name": "a", "score": "x"}])").empty());
    CHECK(warned(Kind::always_wins, R"("options": [{"name": "a", "score": "x", "options": [
        {"name": "p", "score": 0.1}, {"name": "q", "score": 0.2}]}])") == "[a/q]");
}

TEST_CASE("a situation in which nothing is eligible") {
    CHECK(warned(Kind::nothing_eligible, R"("options": [{"name": "a", "score": {"ne": ["x", 0.25]}}])") ==
          R"([{"x": 0.25}])");
    CHECK(warned(Kind::nothing_eligible,
                 R"("options": [{"name": "a", "score": "x"}, {"name": "b", "score": {"sub": [1, "x"]}}])")
              .empty());
}

TEST_CASE("unused inputs and considerations") {
    CHECK(warned(Kind::unused, R"("considerations": {"used": "x", "idle": "y"}, "options": [
        {"name": "a", "score": "used", "claim": {"pool": "p", "seats": "n"}}])") == "[y][size][idle]");
}

TEST_CASE("a curve that its input barely touches") {
    const auto with = [](const std::string& curve) {
        return warned(Kind::curve_barely_used, R"("options": [{"name": "a", "score": {"curve": )" + curve + "}}]");
    };
    CHECK(with(R"("x", "points": [[0, 0], [100, 1]])") == "[a]");
    CHECK(with(R"("x", "keys": [{"x": 5, "y": 0}, {"x": 6, "y": 1}])") == "[a]");
    CHECK(with(R"("x", "shape": "logistic", "x_shift": 30)") == "[a]");
    CHECK(with(R"("x", "points": [[0.4, 0], [0.41, 1]])").empty());
    CHECK(with(R"("x", "shape": "polynomial", "exponent": 2)").empty());
    CHECK(with(R"({"since": "a"}, "points": [[0, 0], [100, 1]])").empty());

    urge::Graph unnormalised = graph_of(R"("options": [{"name": "a", "score": {"curve": "x", "shape": "logistic"}}])");
    unnormalised.inputs[0].range = {0, 100};
    CHECK(mentions(urge::prove(unnormalised).text(), R"(runs from 0 to 1, but "x" goes from 0 to 100)"));
}

TEST_CASE("a ranked option whose score never falls to its threshold") {
    const auto with = [](const std::string& settings) {
        return warned(Kind::never_yields, R"("options": [{"name": "idle", "score": 1},
            {"name": "flee", "rank": 1, "score": {"curve": "x", "shape": "logistic"})" +
                                              settings + "}]");
    };
    CHECK(with("") == "[flee]");
    CHECK(with(R"(, "threshold": 0.1)").empty());
    CHECK(with(R"(, "cooldown": 5)").empty());
}

TEST_CASE("an option that wins only where rounding makes a tie") {
    const std::string brain = R"("options": [{"name": "a", "score": "x", "weight": 0.9}, {"name": "b", "score": "x"}])";
    CHECK(warned(Kind::barely_wins, brain) == "[a]");
    CHECK(proofs_of(brain)); // A warning is no finding.
    CHECK(urge::prove(graph_of(brain), {.warnings = false}).warnings.empty());
}

} // namespace warnings_test
