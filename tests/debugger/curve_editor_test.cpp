#include "support/support.hpp"

#include "support/window.hpp"

#include <urge/imgui/curve/editor.hpp>

namespace debugger_curve_editor_test {

using namespace urge;
using Handles = detail::curves::Handles;

struct Bench {
    Expression curve;
    std::optional<float> input{};
    std::optional<Range> domain{};
    detail::CurveEditor editor{};
    int changes = 0;
    support::Window window{[this] { changes += editor.draw(curve, input, domain) ? 1 : 0; }, {420, 600}};

    [[nodiscard]] ImVec2 at(float x, float y) const { return editor.plot().pixel({x, y}); }
};

TEST_CASE("points are dragged, added, typed and removed") {
    Bench bench{
        {.rule = Rule::points, .operands = {{.value = 3}}, .keys = {{0, 0}, {50, 0.5F}, {100, 1}}, .note = "n"}};
    Vector<Key>& keys = bench.curve.keys;
    bench.window.click(bench.at(50, 0.5F));
    CHECK(bench.changes == 0);

    bench.window.drag(bench.at(50, 0.5F), bench.at(30, 0.8F));
    CHECK(keys[1].x == doctest::Approx(30).epsilon(0.02));
    CHECK(keys[1].y == doctest::Approx(0.8).epsilon(0.01));
    CHECK(detail::join(keys[1].y).size() <= 4);

    bench.window.clamped(support::shift);
    bench.window.drag(bench.at(keys[1].x, keys[1].y), bench.at(42, 0.58F));
    bench.window.clamped(0);
    CHECK(keys[1] == Key{40, 0.6F});

    bench.window.double_click(bench.at(75, 0.1F));
    REQUIRE(keys.size() == 4);
    bench.window.fill(bench.window.find("y 0.").centre(), "0.125");
    CHECK(keys[2].y == 0.125F);
    bench.window.fill(bench.window.find("x 7").centre(), "5");
    CHECK(keys[2].x == 40);
    bench.window.click("Remove");
    bench.window.click(bench.at(0, 0), ImGuiMouseButton_Right);
    CHECK(bench.curve ==
          Expression{.rule = Rule::points, .operands = {{.value = 3}}, .keys = {{40, 0.6F}, {100, 1}}, .note = "n"});
}

TEST_CASE("tangents turn together, or alone with Alt") {
    Bench bench{{.rule = Rule::keys, .keys = {{0, 0}, {5, 0.5F}, {10, 1}}}};
    const auto tip = [&](Handles::Part side) {
        return Handles::tip_of(bench.curve.keys[1], side, bench.editor.plot());
    };
    bench.window.click(bench.at(5, 0.5F));
    bench.window.drag(tip(Handles::Part::out), bench.at(7, 0.9F));
    const float slope = bench.curve.keys[1].out;
    CHECK(slope == doctest::Approx(0.2).epsilon(0.01));
    CHECK(bench.curve.keys[1].in == slope);

    bench.window.clamped(support::alt);
    bench.window.drag(tip(Handles::Part::in), bench.at(3, 0.7F));
    bench.window.clamped(0);
    CHECK(bench.curve.keys[1].in == doctest::Approx(-0.1).epsilon(0.01));
    CHECK(bench.curve.keys[1].out == slope);
    bench.window.click("Step");
    CHECK(bench.curve.keys[1].step);
}

TEST_CASE("a preset is picked, a shape is shifted, and the live input is shown") {
    Bench bench{{.rule = Rule::points, .keys = {{0, 0}, {1, 1}}}, 10.0F, Range{0, 40}};
    const support::DrawnText above = bench.window.find("Remove");
    const ImVec2 first_of_second_row{30, above.max.y + 50};
    bench.window.move(first_of_second_row);
    CHECK(bench.window.shows("Fall"));
    bench.window.click(first_of_second_row);
    CHECK(bench.curve.keys == Vector<Key>{{0, 1}, {40, 0}});
    CHECK(bench.window.shows("10 gives 0.75"));

    bench.window.click("Straight lines");
    bench.window.click("Shape");
    CHECK(bench.curve == Expression{.rule = Rule::shape, .settings = {-1, 1, 0, 1}});
    CHECK(bench.window.shows("normalize"));
    bench.window.drag(bench.at(0.2F, 0.5F), bench.at(0.5F, 0.5F));
    CHECK(bench.curve.settings.x_shift == doctest::Approx(0.3).epsilon(0.01));
    CHECK(bench.curve.settings.y_shift == 1);
    bench.window.click("linear");
    bench.window.click("sine");
    CHECK(bench.curve.shape == Shape::sine);
}

TEST_CASE("a Unity curve is pasted, or refused with the curve left as it was") {
    Bench bench{{.rule = Rule::shape, .shape = Shape::logit}};
    const std::string start = R"(UnityEditor.AnimationCurveWrapperJSON:{"curve":{"m_Curve":[)"
                              R"({"time":0,"value":1,"inSlope":0,"outSlope":Infinity,"weightedMode":0},)"
                              R"({"time":4,"value":0,"inSlope":0,"outSlope":0,"weightedMode":)";
    bench.window.clipboard = start + "2}]}}";
    bench.window.click("Paste Unity curve");
    CHECK(bench.window.shows("weighted"));
    CHECK(bench.changes == 0);

    bench.window.clipboard = start + "0}]}}";
    bench.window.click("Paste Unity curve");
    CHECK(bench.curve == Expression{.rule = Rule::keys, .keys = {{0, 1, 0, 0, true}, {4, 0}}});
    CHECK_FALSE(bench.window.shows("weighted"));
}

TEST_CASE("a curve at the limits of a float, or an unfinished one, is drawn and left alone") {
    for (const Vector<Key>& keys : {Vector<Key>{},
                                    {{3e38F, 3e38F}},
                                    {{5, 0}, {1, 1}},
                                    {{-3e38F, 0, 0, 3e38F}, {3e38F, -3e38F}},
                                    {{0, 0}, {1e-44F, 1}}}) {
        Bench bench{{.rule = Rule::keys, .keys = keys}, 1e30F};
        bench.window.click(ImVec2{200, 100});
        CHECK(bench.window.shows("gives"));
        CHECK(bench.changes == 0);
    }
}

} // namespace debugger_curve_editor_test
