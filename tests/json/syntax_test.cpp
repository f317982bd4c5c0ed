#include "support/support.hpp"

#include "sample.hpp"
#include "support/dice.hpp"
#include "support/scratch.hpp"

#include <urge/json/parser.hpp>
#include <urge/json/printer.hpp>

#include <nlohmann/json.hpp>

namespace syntax_test {

using sample::edited;
using sample::everything;
using sample::option;
using sample::problems_of;

std::string each_line_ending(std::string_view ending) {
    std::string text;
    for (const char c : everything) text += c == '\n' ? ending : std::string_view{&c, 1};
    return text;
}

TEST_CASE("a byte-order mark, line endings and comments change nothing") {
    const urge::Graph clean = *urge::parse_graph(everything);
    for (const std::string& text :
         {"\xEF\xBB\xBF" + everything, each_line_ending("\r\n"), each_line_ending("\r"),
          each_line_ending(" // 1, \"x\" ]\n"), each_line_ending("/* , 2 \n ** } */"), "/**/" + everything + "// end",
          edited(everything, ": 0.25,", "/*a*/:/*b*/25e-2/*c*/,"), edited(everything, "Zoë", "Zo\\u00eb")})
        CHECK(*urge::parse_graph(text) == clean);
}

TEST_CASE("keys may come in any order") {
    const auto sorted = *urge::parse_graph(nlohmann::json::parse(everything).dump());
    const urge::Graph clean = *urge::parse_graph(everything);
    CHECK(sorted.options == clean.options);
    CHECK(sorted.expect == clean.expect);
    CHECK(sorted.select == clean.select);
    CHECK(sorted.inputs[3] == clean.inputs[0]);
}

TEST_CASE("names and paths may be in any language, and a column counts characters") {
    const support::Scratch scratch;
    const std::string text =
        R"({"urge": 1, "inputs": {"体力": {}}, "options": [{"name": "逃げる 🏃", "score": "体力"}]})";
    const std::string path = scratch.write("größe 脳.json", text);
    CHECK(urge::load_graph(path)->options[0].name == "逃げる 🏃");
    scratch.write("größe 脳.json", "\xEF\xBB\xBF" + edited(text, "\"体力\"}]", "\"体刀\"}]"));
    CHECK(urge::load_graph(path).error().message() ==
          path + R"(:1:74: option "逃げる 🏃": unknown name "体刀"; expected an input or a consideration)" +
              R"(; did you mean "体力"?)");
}

TEST_CASE("every line ending counts as one line") {
    for (const char* ending : {"\n", "\r\n", "\r"})
        CHECK(problems_of(edited(each_line_ending(ending), "1.5", "-1")).starts_with("25:17: "));
}

TEST_CASE("a syntax error names its cause and its place") {
    const std::pair<std::string, std::string> cases[] = {
        {R"("score": 1,)", R"(1:75: a trailing comma before "}" is not allowed; remove it)"},
        {R"("score": {"add": [1, 2, /**/ ]})", R"(1:87: a trailing comma before "]")"},
        {R"("score": 0,5)", R"(1:74: "0,5" has a decimal comma; expected a decimal point)"},
        {R"("score": 1 "weight": 2)", R"(1:76: a comma is missing before this)"},
        {R"("score": {"add": [1, 2}, "weight": 2)", R"(1:87: expected "," or "]", not "}")"},
        {R"("score" 1)", R"(1:73: expected ":" after the key, not "1")"},
        {R"("score": ,)", R"(1:74: expected a value, not ",")"},
        {R"(score: 1)", R"(1:65: expected a key in double quotes, not "score")"},
        {R"('score': 1)", R"(1:65: expected a key in double quotes, not a single quote)"},
        {R"("score": “health”)", R"(1:74: expected a value, not a curly quote)"},
        {R"("score": health)", R"(1:74: "health" has no quotes)"},
        {R"("score": True)",
         R"(1:74: "True" has no quotes; expected text in double quotes, a number, true or false (in)"},
        {R"("score": .5)", R"(1:74: ".5" is not a JSON number)"},
        {R"("score": 0.5f)", R"(1:74: "0.5f" is not a JSON number)"},
        {R"("score": 50%)", R"(1:74: "50%" is not a JSON number)"},
        {R"("score": 007)", R"(1:74: "007" is not a JSON number)"},
        {R"("score": 12.)", R"(1:74: "12." is not a JSON number)"},
        {R"("score": NaN)", R"(1:74: "NaN" is not a JSON number)"},
        {R"("score": −1)", R"(1:74: expected a value, not a typographic minus sign)"},
        {"\"score\":\xC2\xA0 1", "1:73: expected a value, not a no-break space"},
        {"# why", R"(1:65: expected a key in double quotes, not "#"; a comment starts with //)"},
        {"/* why", "1:65: this comment is never closed"},
        {R"("note": "C:\games")", R"(1:76: this is not a valid escape)"},
        {R"("note": "\ud800")", R"(1:74: this is not a valid escape)"},
        {"\"note\": \"one\ntwo\"", "1:73: this string has no closing quote on its line"},
        {"\"note\": \"a\tb\"", "1:75: a string cannot hold a tab"},
        {"\"note\": \"caf\xE9\"", R"(1:77: the byte \xe9 is not UTF-8; save the file as UTF-8)"},
        {"\x1B[2J", R"(1:65: expected a key in double quotes, not "\x1b")"},
        {R"("score": 1, "score": 2)", R"(1:77: the key "score" is given twice)"},
        {R"("score": 1, "sc\u006fre": 2)", R"(1:77: the key "score" is given twice)"},
    };
    for (const auto& [members, expected] : cases) {
        const std::string problems = problems_of(option(members));
        CHECK(problems.substr(0, expected.size()) == expected);
        CHECK(problems.find('\n') == problems.npos);
    }
}

TEST_CASE("what is not a brain's text at all is called what it is") {
    std::string little;
    std::string big;
    for (const char c : option("\"score\": 1")) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    for (const std::string& text : {little, big, "\xFF\xFE" + little, "\xFE\xFF" + big})
        CHECK(problems_of(text) == "1:1: this is UTF-16 or UTF-32 text; save the file as UTF-8");
    CHECK(problems_of("") == "1:1: it is empty; expected a JSON object");
    CHECK(problems_of("[]") == "1:1: a brain must be an object, not a list");
    CHECK(problems_of(everything + std::string{"\0x", 2}) == "58:1: here is a NUL byte; expected UTF-8 text");
    CHECK(problems_of(everything + "{}") == "58:1: expected nothing after the outermost value, not \"{\"");
    CHECK(problems_of(edited(everything, "\"pinned\"", "\"at\"")).starts_with("56:56: the key \"at\" is given twice"));
}

TEST_CASE("no part of a file loads") {
    for (std::size_t size = 0; size + 1 < everything.size(); size += 13)
        CHECK_FALSE(urge::parse_graph(everything.substr(0, size)));
}

TEST_CASE("the parser accepts just what nlohmann_json accepts on its own") {
    support::Dice dice{2};
    const std::string seed = R"({"a": [0, -12.5e+3, true, null, "x\"\\"], /* c */ "b": {"c": 10}, "d": []} // e)";
    int accepted = 0;
    for (int i = 0; i < 2000; ++i) {
        std::string text = seed;
        text.replace(dice.below(text.size()), dice.below(3), dice.below(2),
                     dice.one_of(std::string{"09.e-+,:\"\\/* ]}"}));
        urge::detail::Document document;
        urge::detail::JsonProblems findings;
        urge::detail::parse(text, document, findings);
        const bool valid = nlohmann::json::accept(text, true);
        REQUIRE_MESSAGE(findings.empty() == valid, text);
        if (!valid) continue;
        ++accepted;
        urge::String compact;
        urge::detail::append_compact(compact, findings.root);
        REQUIRE(nlohmann::json::parse(compact) == nlohmann::json::parse(text, nullptr, true, true));
    }
    CHECK(accepted > 300);
}

TEST_CASE("a number is rounded once, straight to a float") {
    const auto score = [](const std::string& number) {
        return urge::parse_graph(option("\"score\": " + number))->options[0].score->value;
    };
    // Just above the midpoint of two floats, but a double would land on it and then round down.
    CHECK(score("1.00000005960464477539062500001") == 0x1.000002p0F);
    CHECK(score("1152921573326323713") == 0x1.000002p60F);
    CHECK(score("1e-999") == 0);
    CHECK(score("0." + std::string(60, '0') + "1e2") == 0);
    for (const char* huge : {"1e39", "-1e999", "0.001e99999999999999999999999"})
        CHECK(problems_of(option("\"score\": " + std::string{huge})).find("fits a 32-bit float") != std::string::npos);
}

} // namespace syntax_test
