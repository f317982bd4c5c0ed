#include "support/support.hpp"

#include "fixture.hpp"

#include <nlohmann/json.hpp>

namespace score_test {

using namespace fixture;

TEST_CASE("score prints the innermost choice, the innermost target, and the outermost scores") {
    const BrainFile brain{looter};
    CHECK(output_of({"score", brain.path, "-", "--json"}, R"({}
{"rooms": [{"id": 4, "size": 0.75}, {"id": 5, "size": 2}]}
{"rooms": [{"id": 4, "size": 1}], "items": [{"id": 7, "value": 1e999}]}
{"rooms": [{"id": 4, "size": 1, "items": []}], "items": [{"id": 7, "value": 1}]}
{"rooms": [{"id": 4, "size": 3}], "tired": true})") ==
          R"({"choice": "sleep", "target": null, "scores": {"search": 0, "sleep": 0.5}}
{"choice": "search/leave", "target": 5, "scores": {"search": 2, "sleep": 0.5}}
{"choice": "search/take", "target": 7, "scores": {"search": 1, "sleep": 0.5}}
{"choice": "search/leave", "target": 4, "scores": {"search": 1, "sleep": 0.5}}
{"choice": "sleep", "target": null, "scores": {"search": 3, "sleep": 0.5}}
)");
}

TEST_CASE("an option that is not eligible scores 0, and the choice may be null") {
    const BrainFile brain{R"("inputs": {"x": {}}, "options": [{"name": "a\"\u001b", "score": "x", "threshold": -1},
        {"name": "b", "score": 0.2, "threshold": 0.2}, {"name": "c", "score": 1, "enabled": false}])"};
    CHECK(output_of({"--json", "score", brain.path, "-"}, "{\"x\": -0.5}\n{\"x\": -2}") ==
          R"({"choice": "a\"\u001b", "target": null, "scores": {"a\"\u001b": -0.5, "b": 0, "c": 0}}
{"choice": null, "target": null, "scores": {"a\"\u001b": 0, "b": 0, "c": 0}}
)");
    CHECK(output_of({"score", brain.path, "-"}, "{}").find('\x1B') == std::string::npos);
}

TEST_CASE("an id is any whole number of 64 bits, however it is spelt") {
    for (const auto& [given, printed] :
         std::initializer_list<std::pair<std::string, std::string>>{{"0", "0"},
                                                                    {"7.0", "7"},
                                                                    {"1e3", "1000"},
                                                                    {"-3", "-3"},
                                                                    {"9007199254740993", "9007199254740993"},
                                                                    {"18446744073709551615", "18446744073709551615"}})
        CHECK(output_of({"score", villager, "-", "--json"}, R"({"since_meal": 99, "food": [{"id": )" + given + "}]}") ==
              Holding{"\"target\": " + printed + ','});
}

TEST_CASE("--while counts the inertia and commitment of what has just begun") {
    const BrainFile brain{looter};
    const std::string situation =
        R"({"rooms": [{"id": 4, "size": 0.125}, {"id": 5, "size": 0.1}], "items": [{"id": 7, "value": 0}]})";
    CHECK(output_of({"score", brain.path, "-", "--json", "--while", "search/take"}, situation) ==
          Holding{R"({"choice": "search/take", "target": 7, "scores": {"search": 0.25, )"});
    CHECK(output_of({"score", brain.path, "-", "--json", "--while", "search"}, situation) == Holding{"\"sleep\", "});
    CHECK(refusal_of({"score", brain.path, "-", "--while", "serch"}) == Holding{"did you mean \"search\"?"});
    CHECK(refusal_of({"score", brain.path, "-", "--while", "search"}, "\n{}") ==
          "-:2:1: option \"search\" cannot be running; expected a target in the set \"rooms\"\n");
}

TEST_CASE("a situation's seed is N plus its index, which blank lines do not move") {
    const BrainFile brain{
        R"("select": {"by": "random"}, "options": [{"name": "a", "score": 1}, {"name": "b", "score": 1}])"};
    std::string input;
    for (int i = 0; i < 12; ++i) input += "{}\n \t\r\n// note\n";
    const std::string all = output_of({"score", brain.path, "-", "--json", "--seed", "010"}, input);
    std::string each;
    for (int i = 0; i < 12; ++i)
        each += output_of({"score", brain.path, "-", "--json", "--seed=" + std::to_string(10 + i)}, "{}");
    CHECK(all == each);
    CHECK(all == Holding{"\"choice\": \"a\""});
    CHECK(all == Holding{"\"choice\": \"b\""});
}

TEST_CASE("a byte-order mark and any line ending give the same result and the same line numbers") {
    const std::string clean = output_of({"score", villager, "-"}, "{}\n\n{\"health\": 5}\n");
    for (const char* input : {"\xEF\xBB\xBF{}\r\n\r\n{\"health\": 5}\r\n", "{}\r\r{\"health\": 5}"})
        CHECK(output_of({"score", villager, "-"}, input) == clean);
}

TEST_CASE("a bad situation ends the run at its place, after the answers before it") {
    const std::pair<std::string, std::string> cases[] = {
        {R"({"helth": 1})",
         R"(2:2: unknown input "helth"; expected an input or a target set of the brain; did you mean "health"?)"},
        {R"({"fod": [{"id": 1}]})", R"(2:2: unknown target set "fod")"},
        {R"({"health": "40"})",
         R"(2:12: the input "health" must be a number, true or false, not the string "40"; a quoted)"},
        {R"({"health": null})", R"(2:12: the input "health" must be a number, true or false, not null)"},
        {R"({"health": 40,5})", R"(2:12: "40,5" has a decimal comma)"},
        {R"({"health": 1, "health": 2})", R"(2:15: the key "health" is given twice)"},
        {R"({"hunger": 1})", R"(2:2: "hunger" is a consideration)"},
        {R"({"food": 3})", R"(2:10: the target set "food" must be a list of targets, not 3)"},
        {R"({"food": [3]})", R"(2:11: a target of "food" must be an object, not 3)"},
        {R"({"food": [{}]})", R"(2:11: a target of "food" has no "id")"},
        {R"({"food": [{"id": 1.5}]})", R"(2:18: "id" must be a whole number)"},
        {R"({"food": [{"id": 18446744073709551616}]})", R"(2:18: "id" must be a whole number that fits 64 bits)"},
        {R"({"food": [{"id": 1}, {"id": 1}]})", R"(2:23: the id 1 stands twice)"},
        {R"({"food": [{"id": 1, "health": 1}]})", R"(2:21: the input "health" is the agent's own)"},
        {R"({"food_distance": 1})", R"(2:2: the input "food_distance" measures a target)"},
        {"[]", "2:1: a situation must be an object, not a list"},
        {"{", "2:2: it ends too soon, inside an object; expected a key in double quotes; each line must hold one whole "
              "object"},
    };
    for (const auto& [line, message] : cases) {
        const Outcome outcome = urge_with({"score", villager, "-", "--json"}, "{}\n" + line + "\n{}\n");
        CHECK(outcome.status == 2);
        CHECK(lines_of(outcome.out).size() == 1);
        CHECK(outcome.err == Holding{"-:" + message});
        CHECK(lines_of(outcome.err).size() == 1);
    }
}

TEST_CASE("people get a sorted table with bars") {
    const BrainFile brain{looter};
    CHECK(output_of({"score", brain.path, "-"}, R"({"rooms": [{"id": 4, "size": 0.6}, {"id": 5, "size": 1}]})") ==
          R"(line 1: search/leave[5]
> ████████████████████         1  search[5]
> █████···············      0.25    leave
  ····················         -    take (the set "items" is empty)
  ██████████··········       0.5  sleep
)");
}

TEST_CASE("--explain breaks the scores down") {
    const std::string situation = R"({"health": 40, "since_meal": 10, "food": [{"id": 7}]})";
    CHECK(output_of({"score", villager, "-", "--explain"}, situation) == Holding{"hunger = 40\n"});
    auto explained = nlohmann::json::parse(output_of({"score", villager, "-", "--explain", "--json"}, situation));
    CHECK(explained["explanation"]["choices"][0]["option"] == "eat");
    explained.erase("explanation");
    CHECK(explained == nlohmann::json::parse(output_of({"score", villager, "-", "--json"}, situation)));
}

TEST_CASE("Curvature's figure holds") {
    const BrainFile brain{R"("inputs": {"a": {}, "b": {}}, "options": [{"name": "o", "weight": 1.5, "score":
        {"compensate": ["a", {"curve": "b", "shape": "polynomial", "slope": -1, "exponent": 4, "y_shift": 1}]}}])"};
    const auto result =
        nlohmann::json::parse(output_of({"score", brain.path, "-", "--json"}, R"({"a": 1, "b": 0.616})"));
    CHECK(std::abs(result["scores"]["o"].get<double>() - 1.376) < 0.0005);
}

TEST_CASE("a released game's queries give that game's scores" * doctest::test_suite("outside_cases") *
          support::needs_outside_case("station.json")) {
    const auto brain = support::outside_case("station.json");
    const auto situations = support::outside_case("station.situations.jsonl");
    const auto scores = support::outside_case("station.scores.jsonl");
    const auto results = lines_of(output_of({"score", brain, situations, "--json"}));
    const auto expected = lines_of(support::content_of(scores));
    REQUIRE(results.size() == expected.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
        const auto got = nlohmann::json::parse(results[i])["scores"];
        const auto wanted = nlohmann::json::parse(expected[i]);
        REQUIRE(got.size() == wanted.size());
        for (const auto& entry : wanted.items())
            CHECK(std::abs(got.at(entry.key()).get<double>() - entry.value().get<double>()) <= 1e-5);
    }
}

} // namespace score_test
