#pragma once

#include "controls.hpp"
#include <urge/imgui/model/menu_entries.hpp>
#include <urge/imgui/model/session.hpp>

namespace urge::detail::editing {

/// The searchable list of all that can be created.
class CreateMenu {
public:
    /// Given the loose end of a link, it lists only what fits there, and links it.
    void open(Point at, Id from = no_node, Socket to = {}) {
        *this = {};
        at_ = at;
        from_ = from;
        to_ = to;
        opening_ = true;
    }

    void draw(Session& session) {
        const bool fresh = std::exchange(opening_, false);
        if (fresh) ImGui::OpenPopup("create");
        if (!ImGui::BeginPopup("create", ImGuiWindowFlags_NoNav)) return;
        // The game may open another brain meanwhile, in which the loose link's end is some other node, or none.
        if (!fresh && revision_ != session.revision() && (from_ != no_node || to_.node != no_node)) {
            ImGui::CloseCurrentPopup();
            return ImGui::EndPopup();
        }
        if (fresh) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(em(40));
        const String before = typed_;
        const bool entered =
            text_box("##search", typed_, session.catalogue().known ? "Search" : "Search, or type a new name",
                     ImGuiInputTextFlags_EnterReturnsTrue);
        const bool searched = fresh || typed_ != before || revision_ != session.revision();
        if (searched) search(session);
        const std::size_t old = current_;
        if (pressed(ImGuiKey_DownArrow, true) && current_ + 1 < entries_.size()) ++current_;
        if (pressed(ImGuiKey_UpArrow, true) && current_ != 0) --current_;
        const std::size_t clicked = list(searched || current_ != old);
        const std::size_t picked = entered ? current_ : clicked;
        if (picked < entries_.size()) session.create(entries_[picked], at_, from_, to_);
        if (picked < entries_.size() || entered || pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }

private:
    [[nodiscard]] bool fits(const Board& board, const Node& node) const {
        if (to_.node != no_node)
            return output_of(node) != Carries::nothing &&
                   node.is_action() == (intake_of(board[to_.node], to_.port) == Carries::action);
        if (from_ == no_node || node.kind == Kind::option) return true;
        return !node.ports.empty() && node.is_action() == board[from_].is_action();
    }

    void search(const Session& session) {
        entries_ = menu_entries_for(session.board(), session.lookup(), session.catalogue(), session.sheet(),
                                    String{trimmed(typed_)});
        std::erase_if(entries_, [&](const MenuEntry& item) { return !fits(session.board(), item.node); });
        current_ = 0;
        revision_ = session.revision();
    }

    /// Returns the item that was clicked, or their count.
    [[nodiscard]] std::size_t list(bool follow) {
        std::size_t clicked = entries_.size();
        ImGui::BeginChild("offers", {em(40), em(24)}, {}, ImGuiWindowFlags_NoNav);
        if (entries_.empty()) say("Nothing matches.", quiet_colour());
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            const MenuEntry& item = entries_[i];
            if (typed_.empty() && (i == 0 || entries_[i - 1].family != item.family))
                heading(family_names[static_cast<std::size_t>(item.family)]);
            if (entry(i, {}, i == current_)) clicked = i;
            if (follow && i == current_) ImGui::SetScrollHereY(1);
            if (!ImGui::IsItemVisible()) continue;
            const ImVec2 min = ImGui::GetItemRectMin();
            const String title = printable(item.title);
            const float help_at = maximum(em(12), width_of(title) + em(2.6F));
            ImGui::GetWindowDrawList()->AddRectFilled({min.x + em(0.4F), min.y + em(0.2F)},
                                                      {min.x + em(1.2F), ImGui::GetItemRectMax().y - em(0.2F)},
                                                      palette::of(item.family), 2);
            caption(title, ImGui::GetColorU32(ImGuiCol_Text), em(1.6F));
            caption(printable(item.help), quiet_colour(), help_at, em(0.4F));
            if (help_at + width_of(item.help) > ImGui::GetItemRectSize().x - em(0.4F)) explain_item(item.help);
        }
        ImGui::EndChild();
        return clicked;
    }

    Point at_;
    Id from_ = no_node;
    Socket to_;
    bool opening_ = false;
    String typed_;
    Vector<MenuEntry> entries_;
    std::size_t current_ = 0;
    unsigned revision_ = 0;
};

} // namespace urge::detail::editing
