#include "desk.hpp"
#include "support/dice.hpp"

#include <urge/imgui/graph_view.hpp>

namespace editing_tests::monkey {

/// One piece of input, mostly aimed at a node. It stays off the toolbar and Ctrl+S, so it writes no file.
void stumble(Desk& desk, support::Dice& dice) {
    const auto somewhere = [&]() -> ImVec2 {
        const auto& ids = desk.session().lookup().nodes_on(desk.session().sheet());
        ImVec2 at{dice.between(0, 1600), dice.between(0, dice.chance(0.5F) ? 900 : 400)};
        if (!ids.empty() && dice.chance(0.7F)) {
            const ed::Id id = dice.one_of(ids);
            const ed::Card& card = desk.card(id);
            const float down = card.rows.empty() || dice.chance(0.4F) ? 12 : dice.one_of(card.rows).top + 9;
            at = desk.view().to_screen(
                {desk.at(id).x + dice.one_of({0.0F, 20.0F, card.width - 14, card.width}), desk.at(id).y + down});
        }
        return {at.x, std::max(at.y, 32.0F)};
    };
    support::Window& window = desk.window;
    switch (dice.below(10)) {
    case 0: return window.click(somewhere(), ImGuiMouseButton_Right);
    case 1: return window.double_click(somewhere());
    case 2:
    case 3: {
        const ImVec2 from = somewhere();
        return window.drag(from, somewhere());
    }
    case 4: return desk.enter(dice.one_of({"2", "-1", "a", "cu", "st", "%s##", "/"}));
    case 5: return window.press(dice.one_of({'Z', 'Y', 'C', 'V', 'X', 'D'}), ctrl);
    case 6: return window.press(dice.one_of({Key::del, Key::escape, Key::space, Key::home, Key::tab}));
    case 7: // Whatever comes next comes in the middle of a drag.
        window.move(somewhere());
        window.down();
        return window.move(somewhere());
    default: return window.click(somewhere());
    }
}

void run(std::uint64_t seed, int steps) {
    Desk desk;
    support::Dice dice{seed};
    desk.open(villager);
    const std::string first = desk.text();
    for (int i = 0; i < steps; ++i) stumble(desk, dice);
    INFO("seed ", seed);
    CHECK(ed::BoardReader{parsed(desk.text())}.board().ids().size() == desk.session().board().ids().size());
    ed::History history = desk.session().history();
    CHECK(history.can_undo());
    while (history.can_undo()) history.undo();
    CHECK(*urge::to_json(ed::graph_of(history.board())) == first);
}

TEST_CASE("random input leaves a brain that can be saved and undone") { run(1, 50); }

TEST_CASE("it draws in a tiny window, and for a renderer with 16-bit indices") {
    urge::Editor editor;
    urge::Graph graph = parsed(villager);
    REQUIRE(editor.open(graph));
    for (const float size : {40.0F, 400.0F}) {
        support::Window window{[&] { editor.draw(); }, {size, size}};
        window.drag({size / 2, size / 2}, {size / 3, size / 3});
        window.wheel(1);
        CHECK(window.shows("Undo") == (size > 40));
    }

    for (int i = 0; i < 200; ++i)
        graph.options.push_back(
            {.name = urge::detail::join("an option with a long name, number ", i), .score = urge::Expression{}});
    ed::GraphView view;
    view.show(graph);
    support::Window window{[&] { view.draw(); }, {4000, 3000}};
    CHECK(window.shows("number 150"));
    ImGui::GetIO().BackendFlags &= ~ImGuiBackendFlags_RendererHasVtxOffset;
    window.frames();
    CHECK_FALSE(window.shows("number 150"));
    CHECK(ImGui::GetDrawData()->TotalVtxCount < 65'536);
}

} // namespace editing_tests::monkey
