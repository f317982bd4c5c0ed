#include "support/support.hpp"

#include "fixture.hpp"

namespace plot_test {

using namespace fixture;

std::size_t count(const std::string& text, const std::string& part) {
    std::size_t found = 0;
    for (std::size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++found;
    return found;
}

/// The winners' boxes as `left+width=name`, from the bottom row up. A map spans the pixels 80 to 680.
std::string boxes_of(const std::string& svg) {
    std::string boxes;
    for (const std::string& line : lines_of(svg)) {
        const auto after = [&](const std::string& mark, char end) {
            const std::size_t start = line.find(mark) + mark.size();
            return line.substr(start, line.find(end, start) - start);
        };
        if (line == Holding{"<title>"})
            boxes += after(" x=\"", '"') + '+' + after("width=\"", '"') + '=' + after("<title>", '<') + ' ';
    }
    return boxes;
}

const std::string duel =
    R"("inputs": {"x": {"range": [0, 1]}, "on": {"type": "bool"}, "free": {}, "d": {"of": "foes", "range": [0, 1]}},
"options": [{"name": "low", "score": {"mul": [0.25, "on"]}, "inertia": 1}, {"name": "high", "score": {"mul": ["x", "on"]}},
            {"name": "hit", "for_each": "foes", "score": {"gt": ["d", 0.5]}}, {"name": "wild", "score": "free"}])";

TEST_CASE("plot draws each curve, with a jump upright") {
    CHECK(count(output_of({"plot", villager}), "<polyline") == 3);
    const BrainFile brain{R"("inputs": {"x": {"range": [0, 4]}},
        "options": [{"name": "a", "score": {"curve": "x", "points": [[1, 0], [1, 1], [4, 1]]}}])"};
    CHECK(output_of({"plot", brain.path}) == Holding{"125,205 125,75 "});
}

TEST_CASE("a map shows which option wins where") {
    const BrainFile brain{duel};
    const auto boxes = [&](std::vector<std::string> more) {
        more.insert(more.begin(), {"plot", brain.path, "--cells", "8"});
        return boxes_of(output_of(more));
    };
    CHECK(boxes({"x", "on"}) == "80+600=(nothing) 80+150=low 230+450=high ");
    CHECK(boxes({"x", "--situation", R"({"on": true})", "--while", "low"}) == "80+300=low 380+300=high ");
    CHECK(boxes({"d"}) == "80+300=(nothing) 380+300=hit ");
    CHECK(boxes({"free=-3:1"}) == "80+450=(nothing) 530+150=wild ");
}

TEST_CASE("names stay text in the picture") {
    const BrainFile brain{R"("name": "<a>&", "inputs": {"<b>=\u0001\uffff": {"range": [2, 2]}},
        "options": [{"name": "<c>", "score": {"curve": "<b>=\u0001\uffff", "points": [[2, 3e38]]}}])"};
    const std::string svg = output_of({"plot", brain.path, "<b>=\x01\xEF\xBF\xBF", "--cells", "2"});
    CHECK(svg == Holding{"&lt;a&gt;&amp;"});
    for (const char* unwanted : {"<a", "<b", "<c>", "\x01", "\xEF\xBF\xBF", "nan", "inf"})
        CHECK(count(svg, unwanted) == 0);
}

TEST_CASE("plot writes a file, but not over the brain") {
    const BrainFile brain{duel};
    CHECK(output_of({"plot", brain.path, "-o", brain.scratch.path("a.svg")}) == "");
    CHECK(support::content_of(brain.scratch.path("a.svg")) == output_of({"plot", brain.path}));
    CHECK(refusal_of({"plot", brain.path, "-o", brain.scratch.path("./brain.json")}) == Holding{"is an input"});
}

TEST_CASE("what cannot be mapped is named") {
    const BrainFile brain{duel};
    CHECK(refusal_of({"plot", brain.path, "fre"}) == Holding{"did you mean \"free\"?"});
    CHECK(refusal_of({"plot", brain.path, "free"}) == Holding{"\"free=LOW:HIGH\""});
    CHECK(refusal_of({"plot", brain.path, "free=1"}) == Holding{"expected INPUT or INPUT=LOW:HIGH"});
    CHECK(refusal_of({"plot", brain.path, "free=2:1"}) == Holding{"the lower first"});
    CHECK(refusal_of({"plot", brain.path, "x", "x"}) == Holding{"given twice"});
    CHECK(refusal_of({"plot", brain.path, "x", "on", "d"}) == Holding{"one or two inputs"});
    CHECK(refusal_of({"plot", brain.path, "x", "--cells", "0"}) == Holding{"from 2 to 1,000"});
    CHECK(refusal_of({"plot", brain.path, "x", "--while", "hit"}) == Holding{"cannot be running"});
    CHECK(refusal_of({"plot", brain.path, "x", "--situation", "{\"y\": 1}"}) == Holding{"--situation:1:2: "});
}

} // namespace plot_test
