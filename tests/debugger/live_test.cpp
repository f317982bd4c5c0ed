#include "support/support.hpp"

#include "support/dice.hpp"
#include "support/scratch.hpp"
#include "watched.hpp"

#include <urge/crowd.hpp>

#include <set>

namespace debugger_live_test {

using namespace debugger_watched;

const Situation one_meal = Situation{{"hunger", 60}}.add("food", 7, {{"nearness", 0.5}});

TEST_CASE("choices are sorted by score, and each loser says why") {
    Camp camp;
    CHECK(camp.window.shows("No decision of agent 1 has been recorded"));
    camp.play({{"hunger", 60}, {"danger", true}});
    CHECK(camp.window.shows("At 1.00 s, agent 1 chose"));
    CHECK(camp.row("eat") == "0.75 | outranked by flee at rank 1");
    CHECK(camp.row("idle") == "0.25 | outranked by flee at rank 1");
    CHECK(camp.window.find("eat").min.y < camp.window.find("idle").min.y);
    CHECK(camp.window.find("idle").min.y < camp.window.find("rank 1: chosen").min.y);

    camp.play({{"danger", false}});
    CHECK(camp.row("idle") == "0.25 | outscored by eat with 0.75");
    CHECK(camp.row("flee") == "0 | scores 0 because danger is 0");
    CHECK(camp.row("fetch") == "- | the set \"food\" is empty");
    camp.window.move(camp.window.find("eat").centre());
    CHECK(camp.window.shows("hunger = 60"));
}

TEST_CASE("an option's targets show three at a time, and can be forced and released") {
    Camp camp;
    Situation plenty{{"hunger", 60}};
    for (std::uint64_t id = 1; id <= 6; ++id) plenty.add("food", id, {{"nearness", 1.0 / static_cast<double>(id)}});
    camp.play(plenty);
    CHECK_FALSE(camp.window.shows("fetch[5]"));
    camp.window.click("3 more of fetch");
    camp.force("fetch[5]");
    CHECK(camp.window.shows("Forced: eat/fetch"));
    camp.play({});
    CHECK(camp.first.target() == 5);
    CHECK(camp.second.target() != 5);

    camp.window.click("Release");
    camp.play({});
    CHECK(camp.first.target() != 5);
    CHECK_FALSE(camp.window.shows("Forced"));
}

TEST_CASE("a long list is cut short, but never before the winner") {
    urge::Graph graph{.options = {{.name = "urgent", .score = {{.value = 0.5F}}, .rank = {.value = 1}}}};
    for (int i = 1; i <= 50; ++i)
        graph.options.push_back({.name = urge::detail::join("chore", i), .score = {{.value = static_cast<float>(i)}}});
    Camp camp{.brain = *urge::stand_in(graph), .size = {640, 1800}};
    camp.play({});
    CHECK(camp.window.shows("chore11\nurgent\n10 more\n"));
    camp.window.click("10 more");
    CHECK(camp.window.shows("chore1\nurgent\n"));
}

TEST_CASE("whatever the user does in a window of any size, each decision is explained as it was made") {
    for (const ImVec2 size : {ImVec2{40, 40}, ImVec2{420, 300}, ImVec2{900, 700}}) {
        support::Dice dice{static_cast<std::uint64_t>(size.x)};
        const auto somewhere = [&] { return ImVec2{dice.between(0, size.x), dice.between(0, size.y)}; };
        Camp camp{.bytes = 6000, .size = size};
        for (int turn = 0; turn < 30; ++turn) {
            camp.shown = turn % 10 < 7 ? &camp.first : &camp.second;
            camp.play(Situation{{"hunger", dice.between(0, 100)}, {"danger", turn % 7 == 0}}.add(
                "food", static_cast<std::uint64_t>(turn / 4), {{"nearness", dice.between(0, 1)}}));
            const ImVec2 from = somewhere();
            camp.window.drag(from, turn % 2 == 0 ? from : somewhere(), turn % 5 == 0 ? 1 : 0);
            camp.window.wheel(dice.between(-3, 3));
            REQUIRE(camp.debugger.decision() != nullptr);
            CHECK(camp.debugger.decision()->agent == (camp.shown == &camp.first ? 1 : 2));
            CHECK_FALSE(camp.window.shows("would choose"));
        }
    }
}

TEST_CASE("scrubbing shows an earlier decision while the game goes on") {
    Camp camp;
    camp.play({{"hunger", 0}}, 10);
    camp.play({{"hunger", 72}}, 10);
    camp.play({{"danger", true}}, 5);
    const ImVec2 five = camp.window.find("6 s").centre();
    const ImVec2 fifteen = camp.window.find("16 s").centre();
    camp.window.drag({five.x, five.y - 40}, {fifteen.x + 8, fifteen.y - 40});
    camp.play({}, 3);
    CHECK(camp.window.shows("At 16.00 s"));
    CHECK(camp.window.shows("decision 16 of 28"));
    CHECK(camp.row("eat") == "0.9 | chosen");

    camp.window.click("<<");
    CHECK(camp.window.shows("At 11.00 s"));
    camp.window.click("<");
    CHECK(camp.row("eat").starts_with("0 | scores 0 because normalize(hunger, 0, 80) is 0"));
    camp.window.click(">");
    camp.window.click(">>");
    CHECK(camp.window.shows("At 21.00 s"));
    camp.window.click("Live");
    camp.play({});
    CHECK(camp.window.shows("At 29.00 s"));
}

TEST_CASE("values flow on the graph, which follows the choice or the row that is clicked") {
    Camp camp{.size = {640, 700}};
    camp.play(one_meal);
    camp.window.click("Graph");
    CHECK(camp.window.shows("\n0.5\nnearness\n"));
    camp.play(Situation{}.add("food", 7, {{"nearness", 0.875}}));
    CHECK(camp.window.shows("\n0.875\nnearness\n"));
    camp.window.click("<");
    CHECK(camp.window.shows("\n0.5\nnearness\n"));

    camp.window.click("Choices");
    camp.window.click("eat");
    camp.window.click("Graph");
    CHECK(camp.window.shows("\n60\nhunger\n"));
    CHECK_FALSE(camp.window.shows("nearness"));
}

TEST_CASE("begins and ends show on the chart and in a list") {
    Camp camp;
    camp.play({}, 4);
    camp.play({{"hunger", 60}}, 6);
    urge::finish(camp.first, urge::ActionStatus::failed);
    camp.play({{"danger", std::nanf("")}}, 3);
    CHECK(camp.window.shows("the input \"danger\" was NaN"));
    std::vector<support::DrawnText> labels = camp.window.texts();
    std::erase_if(labels,
                  [&](const auto& text) { return text.text != "beg" || text.min.y < camp.window.find("10 s").min.y; });
    REQUIRE_FALSE(labels.empty());
    camp.window.move(labels.front().centre());
    CHECK(camp.window.shows("eat/beg\nbegan at 5.00 s\nended at 11.00 s: failed"));

    camp.window.click("Events");
    CHECK(camp.window.shows("replaced at 5.00 s"));
    camp.window.click("1.00 s");
    CHECK(camp.window.shows("At 1.00 s"));
}

TEST_CASE("seats show their holders, now and when scrubbed back") {
    Camp camp;
    camp.shown = &camp.second;
    camp.play(one_meal, 2);
    CHECK(camp.row("fetch[7]") == "0.5 | no seat in the pool \"meal\"");
    camp.window.click("Seats");
    CHECK(camp.window.shows("meal[7]\nagent 1 holds seat 0, score 0.5"));

    camp.first.disable("eat");
    camp.play({});
    CHECK(camp.window.shows("agent 2 holds seat 0"));
    camp.window.click("<");
    CHECK(camp.window.shows("agent 1 holds seat 0"));
    camp.window.click("<"); // Nobody was looking at the first decision, which only counted the others.
    CHECK(camp.window.shows("meal[7]\n1 other seated"));
}

TEST_CASE("a decision is explained by the brain that made it, and only what still exists can be forced") {
    Camp camp;
    camp.play({}, 2);
    camp.first.set_brain(camp.situation, brain_of(R"({"urge": 1, "interval": 0, "options": [
        {"name": "dance", "score": 0.5}, {"name": "idle", "score": 0.375}]})"));
    camp.play({});
    CHECK(camp.row("idle") == "0.375 | outscored by dance with 0.5");
    camp.window.click("<");
    CHECK(camp.row("flee") == "0 | scores 0 because danger is 0");
    camp.force("flee");
    CHECK_FALSE(camp.window.shows("Forced"));
    CHECK_FALSE(camp.window.shows("would choose"));
}

TEST_CASE("the past is as long as the recorder's, and a restore cuts off what it undoes") {
    Camp camp{.bytes = 4096};
    for (int i = 0; i < 25; ++i) camp.play({}, 4);
    const auto saved = *camp.first.save();
    const int kept = std::stoi(camp.window.find("decision ").text.substr(9));
    CHECK(kept >= static_cast<int>(camp.recorder.trace().decisions.size() / 2));
    CHECK(kept < 40);

    camp.play({{"danger", true}}, 3);
    REQUIRE(camp.first.restore(saved));
    camp.play({{"danger", false}});
    CHECK(camp.window.shows("At 101.00 s"));
    camp.window.click("Events");
    CHECK(camp.window.shows("running"));
    CHECK_FALSE(camp.window.shows("replaced"));
    camp.window.click("<");
    CHECK(camp.window.shows("At 100.00 s"));

    camp.shown = nullptr;
    camp.debugger.open(camp.brain, camp.recorder.trace());
    camp.window.frames(3);
    CHECK(camp.window.shows("At 101.00 s, agent 1 chose\nidle"));
    CHECK(camp.window.shows("running"));
    CHECK_FALSE(camp.window.shows("replaced"));
}

TEST_CASE("a crowd's row is debugged and forced, and keeps its past when it moves") {
    const Brain brain = brain_of(camper);
    urge::Recorder recorder{brain};
    urge::Coordinator seats;
    urge::Crowd<Situation> crowd{brain, 3, {.coordinator = &seats, .observer = &recorder}};
    std::vector<Situation> agents{{}, {{"danger", true}}, one_meal};
    std::size_t row = 2;
    const std::string name = "agent " + std::to_string(crowd[row].id());
    urge::Debugger debugger;
    support::Window window{[&] { debugger.draw(recorder, crowd[row]); }};
    const auto tick = [&] {
        crowd.tick(agents, 1);
        window.frames(3);
    };
    tick();
    CHECK(window.shows(name + " chose\neat/fetch[7]"));
    window.click("Seats");
    CHECK(window.shows(name + " holds seat 0"));

    crowd[0].remove(agents[0]);
    agents = {one_meal, agents[1]};
    row = 0;
    window.click(ImVec2{window.find("Force").centre().x, window.find("idle").centre().y});
    tick();
    CHECK(crowd[0].current() == "idle");
    CHECK(crowd[1].current() == "flee");
    CHECK(window.shows("decision 2 of 2"));
    CHECK(window.shows("Every seat is free"));
    CHECK(debugger.decision()->option == "idle");
}

TEST_CASE("names show as typed, in a small window too") {
    Camp camp{.brain = brain_of(R"({"urge": 1, "inputs": {"in %s##put": {"default": 1}, "x": {"of": "set %n##s"}},
        "options": [{"name": "100%s ##win", "score": "in %s##put", "claim": {"pool": "%d##pool"}},
                    {"name": "%s###lose", "for_each": "set %n##s", "score": "x"}]})"),
              .size = {640, 480}};
    camp.play({});
    CHECK(camp.window.shows("%s###lose"));
    camp.window.click("Force");
    CHECK(camp.window.shows("Forced: 100%s ##win"));
    camp.window.click("Inputs");
    CHECK(camp.window.shows("in %s##put"));
    CHECK(camp.window.shows("set %n##s: 0 targets"));
    camp.window.click("Seats");
    CHECK(camp.window.shows("%d##pool"));
    camp.window.click("Events");
    CHECK(camp.window.find("100%s ##win", 1).min.y == camp.window.find("running").min.y);
}

TEST_CASE("a trace file is debugged agent by agent, and says where another brain would differ") {
    Camp camp;
    camp.shown = nullptr;
    camp.play({}, 2);
    CHECK(camp.window.shows("No trace is open"));
    camp.play(one_meal, 2);
    const support::Scratch folder;
    REQUIRE(camp.recorder.trace().save(folder.path("camp.trace")));
    const urge::Trace trace = *urge::Trace::load(folder.path("camp.trace"));

    camp.debugger.open(camp.brain, trace);
    camp.window.frames(3);
    CHECK(camp.window.shows("At 4.00 s, agent 1 chose\neat/fetch[7]"));
    CHECK_FALSE(camp.window.shows("Force"));
    camp.window.click("Agent 1");
    camp.window.click("Agent 2");
    CHECK(camp.window.shows("no seat in the pool"));
    camp.window.click("Seats");
    CHECK(camp.window.shows("meal[7]\nagent 1 holds a seat"));
    CHECK_FALSE(camp.window.shows("other seated"));
    camp.window.click("<<");
    camp.window.click("<");
    CHECK(camp.window.shows("Every seat is free"));

    urge::Graph edited = camp.brain.graph();
    edited.options[0].weight = 4;
    camp.debugger.open(*urge::stand_in(edited), trace);
    camp.window.frames(3);
    CHECK(camp.window.shows("This brain would choose idle instead"));
    camp.debugger.open(camp.brain, {});
    camp.window.frames();
    CHECK(camp.window.shows("holds no decisions"));
}

TEST_CASE("each option has a colour of its own") {
    const urge::Graph graph = brain_of(camper).graph();
    std::set<ImU32> colours;
    for (const char* path : {"idle", "flee", "eat", "eat/fetch", "eat/beg", ""})
        colours.insert(option_colour(graph, path));
    CHECK(colours.size() == 6);
    CHECK(option_colour(graph, "eat/nothing") == option_colour(graph, ""));
}

TEST_CASE("a long and busy history fits 16-bit indices") {
    urge::Graph graph{.interval = 0, .inputs = {{.name = "x"}}};
    const urge::Expression x{.rule = urge::Rule::name, .name = "x"};
    for (int i = 0; i < 16; ++i) {
        const urge::Expression own{.rule = urge::Rule::eq, .operands = {x, {.value = static_cast<float>(i)}}};
        graph.options.push_back({.name = "o" + std::to_string(i),
                                 .score = urge::Expression{.rule = urge::Rule::add, .operands = {own, {.value = 1}}}});
    }
    Camp camp{*urge::stand_in(graph), 4 << 20, {3000, 900}};
    for (int frame = 0; frame < 1800; ++frame) camp.first.tick(Situation{{"x", frame % 16}}, 1 / 60.0);
    camp.window.frames(3);
    REQUIRE(camp.window.shows("At 30.00 s"));
    const ImDrawData& drawn = *ImGui::GetDrawData();
    CHECK(drawn.TotalVtxCount > 20'000);
    for (int i = 0; i < drawn.CmdListsCount; ++i) CHECK(drawn.CmdLists[i]->VtxBuffer.Size < 65'536);
}

} // namespace debugger_live_test
