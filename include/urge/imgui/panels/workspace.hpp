#pragma once

#include "inspector.hpp"
#include "questions.hpp"
#include "sandbox_panel.hpp"

namespace urge::detail::editing {

/// The whole editor: a toolbar, the sandbox, the canvas with its problems, and the inspector.
class Workspace {
public:
    Workspace() = default;
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace() = default;

    Session session;
    FileController files{session};
    Canvas canvas{session};

    void finish_typing() {
        inspector_.finish_typing();
        canvas.finish_typing();
    }

    void draw() {
        files.resume();
        ImGui::PushID(this);
        ImGui::BeginChild("editor", {}, {}, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        take_keys();
        toolbar();
        panes();
        questions_.draw();
        if (!ImGui::IsAnyItemActive() && !canvas.is_busy() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
            session.fold_the_rest();
        if (!ImGui::IsAnyItemActive() || !session.history().in_gesture()) session.rest();
        ImGui::EndChild();
        ImGui::PopID();
    }

private:
    void save(bool elsewhere) {
        finish_typing();
        elsewhere ? files.ask(FileController::Question::save_path) : files.save();
    }

    void take_keys() {
        const ImGuiIO& io = ImGui::GetIO();
        const bool ours =
            ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
        if ((ours || canvas.is_typing()) && command_held() && pressed('S')) save(io.KeyShift);
        if (!ours || io.WantTextInput || ImGui::IsAnyItemActive() || canvas.is_busy()) return;
        if (command_held() && pressed('O')) files.ask(FileController::Question::open_path);
        if (command_held() && pressed('Z', true)) io.KeyShift ? session.redo() : session.undo();
        if (command_held() && pressed('Y', true)) session.redo();
        canvas.take_keys();
    }

    /// Buttons wrap in a narrow window.
    static void make_way(const char* label, float gap) {
        ImGui::SameLine(0, gap);
        if (ImGui::GetContentRegionAvail().x < width_of(label) + em(2)) ImGui::NewLine();
    }

    [[nodiscard]] static bool tool(const char* label, std::string_view help, bool enabled = true,
                                   float gap = em(0.3F)) {
        make_way(label, gap);
        ImGui::BeginDisabled(!enabled);
        const bool clicked = ImGui::Button(label);
        ImGui::EndDisabled();
        explain_item(help);
        return clicked;
    }

    void toolbar() {
        if (ImGui::Button("New")) files.open({}, {});
        if (tool("Open", "Ctrl+O")) files.ask(FileController::Question::open_path);
        if (tool("Save", "Ctrl+S")) save(false);
        if (tool("Save as", "Ctrl+Shift+S")) save(true);
        if (tool("Undo", "Ctrl+Z", session.history().can_undo(), em(1.2F))) session.undo();
        if (tool("Redo", "Ctrl+Y", session.history().can_redo())) session.redo();
        if (tool("Create", "Or right-click the canvas.", true, em(1.2F))) canvas.open_create_menu();
        if (tool("Tidy", "Lays this sheet out afresh.")) canvas.tidy();
        if (tool("Fit", "Shows the whole sheet.")) canvas.view().frame_all();
        make_way("Sandbox", em(1.2F));
        ImGui::Checkbox("Sandbox", &shows_sandbox_);
        make_way("Inspector", em(0.8F));
        ImGui::Checkbox("Inspector", &shows_inspector_);
        const String name =
            files.path().empty() ? String{"no file yet"} : printable(name_of_file(files.path().filename()));
        const String label = name + (files.modified() ? " (modified)" : "");
        make_way(label.c_str(), em(1.6F));
        say(label, files.modified() ? palette::doubtful : quiet_colour());
        explain_item(printable(name_of_file(files.path())));
    }

    void panes() {
        const int count = 1 + (shows_sandbox_ ? 1 : 0) + (shows_inspector_ ? 1 : 0);
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const float height = maximum(room.y - 2 * ImGui::GetStyle().CellPadding.y, 1.0F);
        const char* id = !shows_sandbox_ ? "without sandbox" : shows_inspector_ ? "panes" : "without inspector";
        if (!ImGui::BeginTable(
                id, count, ImGuiTableFlags_Resizable | ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_NoSavedSettings))
            return;
        if (shows_sandbox_)
            ImGui::TableSetupColumn("sandbox", ImGuiTableColumnFlags_WidthFixed, clamped(room.x / 4, em(12), em(18)));
        ImGui::TableSetupColumn("canvas", ImGuiTableColumnFlags_WidthStretch);
        if (shows_inspector_)
            ImGui::TableSetupColumn("inspector", ImGuiTableColumnFlags_WidthFixed, clamped(room.x / 4, em(14), em(20)));
        if (shows_sandbox_) {
            ImGui::TableNextColumn();
            if (ImGui::BeginChild("sandbox", {0, height})) sandbox_.draw();
            ImGui::EndChild();
        }
        ImGui::TableNextColumn();
        if (ImGui::BeginChild("middle", {0, height}, {},
                              ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse))
            middle();
        ImGui::EndChild();
        if (shows_inspector_) {
            ImGui::TableNextColumn();
            if (ImGui::BeginChild("inspector", {0, height})) inspector_.draw();
            ImGui::EndChild();
        }
        ImGui::EndTable();
    }

    void middle() {
        session.enter(breadcrumbs(session.board(), session.sheet()));
        const String label = join("Expectations (", session.lookup().expectations.size(), ')');
        ImGui::SameLine();
        ImGui::SameLine(0, maximum(ImGui::GetContentRegionAvail().x - width_of(label) - em(0.5F), em(1)));
        if (text_button(expectation_sheet, label, session.sheet() == expectation_sheet))
            session.enter(expectation_sheet);
        const float line = ImGui::GetTextLineHeightWithSpacing();
        const float notes =
            line * (session.checked().findings.size() > 1 ? 5.0F : 2.0F) + ImGui::GetStyle().ItemSpacing.y;
        if (ImGui::BeginChild("sheet", {0, -notes}, {},
                              ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse))
            canvas.draw();
        ImGui::EndChild();
        if (ImGui::BeginChild("problems")) problems();
        ImGui::EndChild();
    }

    void problems() {
        const Vector<BoardProblems::Finding>& findings = session.checked().findings;
        if (!session.notice.text.empty())
            tell(session.notice.text, session.notice.is_error ? palette::doubtful : palette::good);
        if (findings.empty()) say("No problems.", quiet_colour());
        for (const BoardProblems::Finding& finding : findings) {
            tell(finding.message, palette::bad);
            if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            if (ImGui::IsItemClicked()) canvas.reveal(finding.subject);
        }
    }

    Inspector inspector_{session};
    SandboxPanel sandbox_{session, canvas};
    Questions questions_{files};
    bool shows_sandbox_ = true;
    bool shows_inspector_ = true;
};

} // namespace urge::detail::editing
