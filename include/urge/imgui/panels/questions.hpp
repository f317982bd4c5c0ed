#pragma once

#include <urge/imgui/canvas/controls.hpp>
#include <urge/imgui/model/file_controller.hpp>

namespace urge::detail::editing {

/// Puts a FileController's questions to the user, in a modal window.
class Questions {
public:
    explicit Questions(FileController& files) : files_(files) {}

    void draw() {
        const Question question = files_.question();
        const bool fresh = std::exchange(asked_, question) != question;
        if (question != Question::nothing && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
        ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Appearing, {0.5F, 0.5F});
        if (!ImGui::BeginPopupModal(title, nullptr,
                                    ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoSavedSettings))
            return;
        const String name = in_quotes(name_of_file(files_.target().filename()));
        switch (question) {
        case Question::nothing: break;
        case Question::unsaved: unsaved(); break;
        case Question::open_path:
        case Question::save_path: path(question == Question::open_path, fresh); break;
        case Question::changed_on_disk:
            confirm(name + " has changed on disk since it was opened. Saving overwrites those changes.", "Overwrite");
            break;
        case Question::file_exists: confirm(name + " already exists. Saving replaces it.", "Overwrite"); break;
        case Question::comments:
            confirm(name + " holds comments, which saving drops. Notes are kept.", "Drop the comments");
            break;
        }
        ImGui::SameLine();
        if (ImGui::Button("Cancel") || pressed(ImGuiKey_Escape)) files_.cancel();
        if (files_.question() == Question::nothing) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }

private:
    using Question = FileController::Question;
    static constexpr const char* title = "Brain editor##question";

    static void state(std::string_view text, ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text)) {
        tell(text, colour, em(36));
        ImGui::Spacing();
    }

    void unsaved() {
        state("This brain has changes that are not saved.");
        if (ImGui::Button("Save them")) files_.save();
        ImGui::SameLine();
        if (ImGui::Button("Discard them")) files_.agree();
    }

    void confirm(std::string_view text, const char* button) {
        state(text);
        if (ImGui::Button(button)) files_.agree();
    }

    void path(bool opening, bool fresh) {
        if (fresh) {
            typed_ = name_of_file(files_.path());
            error_.clear();
            list_folder();
        }
        state(opening ? "Open which brain file?" : "Save as which file?");
        if (fresh) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(em(36));
        const String before = typed_;
        bool done = text_box("##path", typed_, "brain.json",
                             ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        ImGui::BeginChild("folder", {em(36), em(12)});
        for (std::size_t i = 0; i < listing_.size(); ++i) {
            if (!entry(i, printable(listing_[i]))) continue;
            const std::filesystem::path picked = path_from_utf8(typed_).parent_path() / path_from_utf8(listing_[i]);
            typed_ = name_of_file(picked);
        }
        ImGui::EndChild();
        if (typed_ != before) list_folder();
        if (!error_.empty()) state(error_, palette::bad);
        done = ImGui::Button(opening ? "Open it" : "Save it") || done;
        if (!done || typed_.empty()) return;
        if (!opening) return files_.save_as(path_from_utf8(typed_));
        if (const Result<> opened = files_.open(path_from_utf8(typed_)); !opened) error_ = first_of(opened.error());
    }

    [[nodiscard]] static String first_of(const Error& error) {
        Vector<Problem> problems = error.problems();
        const std::size_t all = problems.size();
        problems.resize((std::min<std::size_t>)(all, 4));
        return Error{problems}.message() +
               (all > problems.size() ? join("\nand ", all - problems.size(), " more") : String{});
    }

    /// The folders and JSON files beside what is typed.
    void list_folder() {
        namespace fs = std::filesystem;
        constexpr std::size_t most = 2000;
        listing_ = {"../"};
        const fs::path folder = path_from_utf8(typed_).parent_path();
        std::error_code error;
        fs::directory_iterator at{folder.empty() ? fs::path{"."} : folder, error};
        for (std::size_t seen = 0; !error && at != fs::directory_iterator{} && seen < most;
             at.increment(error), ++seen) {
            std::error_code ignored;
            const bool is_folder = at->is_directory(ignored);
            const String name = name_of_file(at->path().filename());
            if ((is_folder || name.ends_with(".json")) && !name.starts_with('.'))
                listing_.push_back(name + (is_folder ? "/" : ""));
        }
        std::sort(listing_.begin(), listing_.end());
    }

    FileController& files_;
    Question asked_ = Question::nothing;
    String typed_;
    String error_;
    Vector<String> listing_;
};

} // namespace urge::detail::editing
