#include "desk.hpp"

namespace editing_tests::building {

[[nodiscard]] std::string doing(const urge::Brain<Guard>& brain, float health) {
    Guard guard{.health = health, .doing = {}};
    urge::Reasoner<Guard> reasoner{brain};
    reasoner.tick(guard, 0);
    return guard.doing;
}

TEST_CASE_FIXTURE(Desk, "a brain built from nothing decides as it should, and all of it can be undone") {
    editor.use_vocabulary(guard_words());
    window.frames(2);
    const std::string nothing = text();

    const ed::Id flee = create({820, 120}, "flee", "option \"flee\"");
    const ed::Id health = create({300, 150}, "health");
    const ed::Id hurt = create({560, 150}, "normal");
    window.drag(output(health), port(hurt, 0));
    window.drag(output(hurt), port(flee, ed::score_port));
    set(hurt, "0 at", "100");
    set(hurt, "1 at", "0");
    const ed::Id move = create({1100, 180}, "mov");
    window.drag(output(move), title(flee));
    window.click(row(move, "pace"));
    pick("sprint");
    set(move, "speed", "4");

    const ed::Id relax = create({820, 400}, "relax", "option \"relax\"");
    set(relax, "score", ".3");
    window.drag(port(relax, ed::actions_port), {1100, 450});
    CHECK_FALSE(window.shows("average"));
    enter("rest");
    CHECK(window.shows("No problems."));
    CHECK(window.shows("Winner: flee"));

    window.press('S', ctrl);
    enter(scratch.path("brain.json"));
    CHECK(events == "saved ");
    CHECK_FALSE(editor.modified());
    const auto brain = urge::load_brain(scratch.path("brain.json"), guard_words());
    REQUIRE(brain);
    CHECK(doing(*brain, 69) == "sprinting at 4");
    CHECK(doing(*brain, 71) == "resting");

    window.click(corner());
    int steps = 0;
    for (; session().history().can_undo() && steps < 99; ++steps) window.press('Z', ctrl);
    CHECK(steps == 14);
    CHECK(text() == nothing);
    CHECK(editor.modified());
    for (int i = 0; i < steps; ++i) window.press(i % 2 == 0 ? 'Y' : 'Z', i % 2 == 0 ? ctrl : ctrl | support::shift);
    CHECK(text() == on_disk());
    CHECK_FALSE(editor.modified());
}

TEST_CASE_FIXTURE(Desk, "without a vocabulary names are typed, and they show as typed") {
    const ed::Id input = create({300, 150}, "100%s##a");
    const ed::Id option = create({700, 150}, "%n##b", "option \"%n##b\"");
    const ed::Id action = create({1000, 150}, "%d###c", "action \"%d###c\"");
    window.fill(control("new parameter", true), "%s##p");
    set(action, "%s##p", "%x##v");
    window.drag(output(input), title(option));
    window.drag(output(action), title(option));
    window.fill(control("100%s##a", false), "2");
    CHECK(window.shows("Winner: %n##b"));
    for (const char* name : {"100%s##a", "%n##b", "%d###c", "%s##p", "%x##v"}) CHECK(window.find(name).text == name);
    CHECK(meaning_of(editor.graph()) == meaning_of(parsed(R"({"urge": 1, "inputs": {"100%s##a": {}}, "options": [
        {"name": "%n##b", "score": "100%s##a", "actions": [{"action": "%d###c", "with": {"%s##p": "%x##v"}}]}]})")));

    window.click(control("running", false));
    pick("%n##b");
    CHECK(session().preview().sandbox.running == "%n##b");
    window.double_click(row(option, "score"));
    CHECK(session().sheet() == option);
    CHECK(window.shows("Right-click to create an option."));
    CHECK(std::ranges::any_of(window.texts(), [](const auto& crumb) {
        return crumb.text.ends_with("%n##b") && crumb.min.y < 60 && crumb.min.x > 260;
    }));
}

TEST_CASE_FIXTURE(Desk, "the Create menu lists an exported vocabulary and every rule") {
    REQUIRE(editor.load_vocabulary(scratch.write("words.json", urge::to_json(guard_words()))));
    window.frames(2);
    window.click("Create");
    CHECK(window.shows("Hit points."));
    window.type("somewh");
    CHECK(window.shows("Goes somewhere."));
    CHECK_FALSE(window.shows("Hit points."));
    CHECK_FALSE(window.shows("action \"somewh\""));
    window.press(Key::enter);
    CHECK(window.shows("1.1"));
    window.click(row(node("move"), "pace"));
    CHECK(window.shows("sprint"));
    window.press(Key::escape);

    window.move({400, 200});
    window.press(Key::space);
    window.type("curve");
    window.press(Key::down);
    window.press(Key::enter);
    CHECK(session().board()[session().selection.at(0)].is(urge::Rule::keys));

    CHECK_SAYS(editor.load_vocabulary(scratch.write("bad.json", R"({"sources": []})")).error().message(),
               "bad.json:1:13: \"sources\" must be an object");
}

TEST_CASE_FIXTURE(Desk, "a wrong link and a cycle are refused with the reason") {
    open(villager);
    const std::string before = text();
    const auto refused = [&](ImVec2 from, ImVec2 to, const char* why) {
        window.move(from);
        window.wait();
        window.down();
        window.move(to);
        window.frames(2);
        CHECK_SAYS(window.text(), why);
        window.up();
        CHECK_SAYS(session().notice.text, why);
        CHECK(text() == before);
    };
    refused(output(node("run")), port(node("idle"), ed::score_port),
            R"("run" is an action, but "score" takes a number.)");
    refused(port(node("idle"), ed::actions_port), output(node("mul")),
            R"("mul" is a value, but "actions" takes actions.)");
    refused(output(node("mul")), port(node("normalize"), 0), "That would make a cycle: normalize -> hurt ->");
    refused(output(node("mul")), port(node("mul"), 1), "cycle: mul -> mul.");
    CHECK_FALSE(editor.modified());
}

TEST_CASE_FIXTURE(Desk, "links into one port merge, and can be picked up") {
    open(R"({"urge": 1, "inputs": {"p": {"default": 2}, "q": {"default": 5}},
             "options": [{"name": "one", "score": "p"}, {"name": "two", "score": "q"}]})");
    const ed::Id one = node("one");
    window.drag(output(node("q")), port(one, ed::score_port));
    CHECK(session().preview().decision().score_of("one") == 7);
    for (const auto& [merge, score] :
         {std::pair{"average", 3.5F}, {"min", 2.0F}, {"max", 5.0F}, {"total", 7.0F}, {"product", 10.0F}}) {
        window.click(row(one, "score"));
        pick(merge);
        CHECK(session().preview().decision().score_of("one") == score);
    }
    window.drag(port(one, ed::score_port), port(one, ed::rank_port));
    CHECK(editor.graph().options[0].score->name == "p");
    CHECK(editor.graph().options[0].rank.name == "q");
    window.drag(port(one, ed::rank_port), corner());
    CHECK(editor.graph().options[0].rank == urge::Expression{});

    const ImVec2 from = output(node("p"));
    const ImVec2 to = port(one, ed::score_port);
    window.click({(from.x + to.x) / 2, (from.y + to.y) / 2}, ImGuiMouseButton_Right);
    window.click("Unlink");
    CHECK(editor.graph().options[0].score->rule == urge::Rule::constant);
}

TEST_CASE_FIXTURE(Desk, "settings are edited in place, and bad ones are refused") {
    open(R"({"urge": 1, "options": [{"name": "one", "score": 0.5}, {"name": "two", "score": {"running": "one"}}]})");
    const ed::Id one = node("one");
    window.click(row(one, "all settings"));
    set(one, "cooldown", "2.5");
    window.click(row(one, "until_done"));
    set(one, "weight", "-1");
    CHECK(window.shows(R"("weight" must be 0 or more, not "-1".)"));
    set(one, "inertia", "0,5");
    CHECK(window.shows("a number with a decimal point"));
    window.click(row(one, "threshold"));
    window.type("9");
    window.press(Key::escape);
    const ImVec2 score = row(one, "score");
    window.drag(score, {score.x + 40, score.y});
    window.double_click(title(one));
    enter("two");
    CHECK(window.shows(R"(The name "two" is already taken.)"));
    window.double_click(title(one));
    enter("first");
    // What is typed in the inspector counts even when a click elsewhere ends it.
    window.click(control("retry_after", true));
    window.type("3");
    window.click(corner());
    CHECK_FALSE(window.shows("fewer settings"));
    CHECK(meaning_of(editor.graph()) == meaning_of(parsed(R"({"urge": 1, "options": [
        {"name": "first", "score": 0.7, "commit": "until_done", "cooldown": 2.5, "retry_after": 3},
        {"name": "two", "score": {"running": "first"}}]})")));
    for (int i = 0; i < 3; ++i) window.press('Z', ctrl);
    CHECK(editor.graph().options[0].score->value == 0.5F);

    window.click(control("select", true));
    pick("weighted");
    window.fill(control("top", true), "2");
    window.click({1500, control("note", true).y + 30});
    window.type("Mine.");
    window.press('S', ctrl);
    CHECK(parsed(on_disk()).note == "Mine.");
    CHECK(editor.graph().select == urge::Select{.by = urge::By::weighted, .top = 2});
}

TEST_CASE_FIXTURE(Desk, "a curve is edited beside the canvas, and shows the live input") {
    open(villager);
    window.fill(control("distance", false), "25");
    window.click(title(node("curve")));
    CHECK(window.shows("25 gives 0.2"));
    window.clipboard = R"(UnityEditor.AnimationCurveWrapperJSON:{"curve":{"m_Curve":[
        {"time":0,"value":0.9,"inSlope":0,"outSlope":Infinity,"weightedMode":0},
        {"time":30,"value":0,"inSlope":0,"outSlope":0,"weightedMode":0}]}})";
    window.click("Paste Unity curve");
    CHECK(session().preview().decision().score_of("eat") == 0.9F);
    window.click("Undo");
    CHECK(meaning_of(editor.graph()) == meaning_of(parsed(villager)));
}

} // namespace editing_tests::building
