#include "support/support.hpp"

#include "support/window.hpp"

namespace debugger_harness_test {

TEST_CASE("the headless window reads back what a user would see") {
    const support::Window window{[] {
        ImGui::TextUnformatted("100%s of ## caf\xC3\xA9");
        ImGui::Button("shown##hidden");
        ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), 9, {300, 200}, IM_COL32_WHITE, "small print");
        ImGui::GetWindowDrawList()->AddText({-300, 200}, IM_COL32_WHITE, "off the screen");
    }};
    CHECK(window.text() == "100%s of ## caf\xC3\xA9\nshown\nsmall print\n");
    CHECK(window.find("small").min.x == doctest::Approx(300));
}

TEST_CASE("the headless window delivers the mouse, keys and the clipboard") {
    int clicks = 0;
    float number = 7;
    char name[32] = "old";
    support::Window window{[&] {
        clicks += ImGui::Button("Go") ? 1 : 0;
        ImGui::DragFloat("##number", &number, 1, 0, 0, "%g");
        ImGui::InputText("##name", name, sizeof name);
    }};
    window.click("Go");
    CHECK(clicks == 1);
    window.fill(window.find("7").centre(), "42");
    CHECK(number == 42);
    const ImVec2 at = window.find("42").centre();
    window.drag(at, {at.x + 100, at.y});
    CHECK(number == doctest::Approx(142).epsilon(0.05));

    window.click("old");
    window.press('A', support::ctrl);
    window.press('X', support::ctrl);
    CHECK(window.clipboard == "old");
    window.type("bx");
    window.press(support::Key::backspace);
    window.press('V', support::ctrl);
    CHECK(std::string{name} == "bold");
}

} // namespace debugger_harness_test
