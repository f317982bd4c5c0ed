#include "support/support.hpp"

#include <urge/imgui/curve/model.hpp>
#include <urge/imgui/curve/unity.hpp>
#include <urge/inspect/explain/explain.hpp>

namespace debugger_curve_model_test {

using namespace urge;
using namespace urge::detail::curves;

double gap_between(const Expression& a, const Expression& b, const Range& b_extent) {
    const Sampler first{a};
    const Sampler second{b};
    double worst = 0;
    for (int i = 0; i <= 97; ++i)
        worst = std::max(
            worst, wide(std::abs(first(part_way(extent_of(a), i / 97.0)) - second(part_way(b_extent, i / 97.0)))));
    return worst;
}

Graph graph_with(Expression curve) {
    curve.operands = {{.rule = Rule::name, .name = "x"}};
    return {.inputs = {{.name = "x"}}, .options = {{.name = "y", .score = std::move(curve)}}};
}

TEST_CASE("the curve that is drawn is the one that the engine computes") {
    Vector<Expression> all{{.rule = Rule::points, .keys = {{0, 0.5F}, {0.5F, 1}, {0.5F, 0.2F}, {1, 2}}},
                           {.rule = Rule::keys, .keys = {{0, 0.1F, 0, 3}, {0.4F, 1, -1, 0, true}, {0.9F, 0.3F}}},
                           {.rule = Rule::shape, .shape = Shape::polynomial, .settings = {1, 3, 0.5F, 0.5F}},
                           {.rule = Rule::shape, .shape = Shape::polynomial, .settings = {1, 1.5F, 0.5F, 0.1F}}};
    for (const Preset& preset : presets) all.push_back(preset.curve());
    for (const Expression& curve : all) {
        const Brain<Situation> brain = *stand_in(graph_with(curve));
        for (const float x : {-0.2F, 0.3F, 0.5F, 0.77F})
            CHECK(std::abs(Sampler{curve}(x)-explain(brain, Situation{{"x", x}}).score_of("y")) < 1e-6F);
    }
}

TEST_CASE("a preset keeps a curve's kind and spans its extent") {
    for (const Preset& preset : presets)
        for (const Rule rule : {Rule::points, Rule::keys}) {
            CAPTURE(std::string{preset.name});
            Expression curve{.rule = rule, .keys = {{0, 0}}};
            apply_preset(curve, preset, {20, 80});
            CHECK(curve.rule == rule);
            CHECK(extent_of(curve) == Range{20, 80});
            CHECK(gap_between(preset.curve(), curve, {20, 80}) < 0.02);
            CHECK(validate(graph_with(curve)));
            convert(curve, Rule::shape);
            CHECK(curve == preset.curve());
        }
}

TEST_CASE("changing a curve's kind keeps its look") {
    const Expression lines{.rule = Rule::points, .keys = {{0, 0}, {10, 1}, {10, 0.5F}, {30, 0.75F}}};
    Expression curve = lines;
    convert(curve, Rule::keys);
    CHECK(gap_between(lines, curve, {0, 30}) < 1e-6);
    convert(curve, Rule::points);
    CHECK(curve == lines);

    const Expression smooth{.rule = Rule::keys, .keys = {{0, 0}, {10, 1, 0, 0, true}, {20, 0.2F}}};
    curve = smooth;
    convert(curve, Rule::points);
    CHECK(gap_between(smooth, curve, {0, 20}) < 0.012);
}

TEST_CASE("no edit makes a curve invalid") {
    Expression curve{.rule = Rule::keys, .keys = {{0, 0}, {1, 1}, {2, 0}}};
    move_key(curve, 1, {5, 3});
    CHECK(curve.keys[1] == Key{2, 3});
    move_key(curve, 1, {std::nanf(""), 0});
    CHECK(curve.keys[1] == Key{2, 3});
    for (int i = 0; i < 4; ++i) remove_key(curve, 0);
    CHECK(curve.keys.size() == 1);
    set_shape(curve, Shape::normal, {1, -2, 0, 0});
    CHECK(validate(graph_with(curve)));

    curve = {.rule = Rule::points, .keys = {{-3e38F, -3e38F}, {0, 3e38F}, {1e-40F, -3e38F}, {3e38F, 3e38F}}};
    for (const Rule rule : {Rule::keys, Rule::points, Rule::keys, Rule::shape}) {
        if (curve.rule != Rule::shape) add_key(curve, {1, 1});
        convert(curve, rule);
        CHECK(validate(graph_with(curve)));
    }
}

std::string unity(const std::string& keys, const std::string& rest = R"(,"m_PreInfinity":2,"m_PostInfinity":2)") {
    return R"(UnityEditor.AnimationCurveWrapperJSON:{"curve":{"serializedVersion":"2","m_Curve":[)" + keys + ']' +
           rest + "}}";
}

TEST_CASE("a Unity curve is read, and an infinite slope on either side is a step") {
    const auto keys = UnityCurve::read(unity(
        R"({"time":0.5,"value":1.5,"inSlope":0.0,"outSlope":2.0,"tangentMode":0,"weightedMode":0,"inWeight":0.0},)"
        R"({"time":1.0,"value":0.25,"inSlope":-1.0,"outSlope":Infinity,"weightedMode":0},)"
        R"({"time":2,"value":1,"inSlope":0,"outSlope":0},)"
        R"({"time":3,"value":0,"inSlope": -Infinity,"outSlope":Infinity})"));
    CHECK(*keys == Vector<Key>{{0.5F, 1.5F, 0, 2}, {1, 0.25F, -1, 0, true}, {2, 1, 0, 0, true}, {3, 0}});
}

TEST_CASE("a Unity curve that would play differently is refused, with the reason") {
    const auto refusal = [](const std::string& text) { return UnityCurve::read(text).error().message(); };
    const std::string key = R"({"time":1,"value":0,"inSlope":0,"outSlope":0})";
    CHECK_SAYS(refusal(unity(key + R"(,{"time":2,"value":0,"inSlope":0,"outSlope":0,"weightedMode":3})")),
               "Key 2 of the Unity curve has a weighted tangent");
    CHECK_SAYS(refusal(unity(key, R"(,"m_PostInfinity":1)")), "wraps (loop or ping-pong) after its last key");
    CHECK_SAYS(refusal(unity(key, R"(,"m_PreInfinity":0)")), "before its first key");
    CHECK_SAYS(refusal(unity(key + R"(,{"time":0,"value":0,"inSlope":0,"outSlope":0})")), "comes earlier");
    CHECK_SAYS(refusal(unity(R"({"time":Infinity,"value":0,"inSlope":0,"outSlope":0})")), "finite \"time\"");
    CHECK_SAYS(refusal(unity(R"({"time":0,"value":0})")), "\"inSlope\"");
    CHECK_SAYS(refusal(unity("7")), "Key 1");
    CHECK_SAYS(refusal(unity("")), "no keys");
    CHECK_SAYS(refusal(unity(key).substr(0, 90)), "damaged at column");
    CHECK_SAYS(refusal(""), "holds no Unity curve");
}

} // namespace debugger_curve_model_test
