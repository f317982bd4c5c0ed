#pragma once

#include <urge/imgui/canvas/painter.hpp>
#include <urge/imgui/model/from_graph.hpp>
#include <urge/imgui/model/layout.hpp>

namespace urge::detail::editing {

/// A brain's graph to look at but not to change, with the values of a decision flowing through it.
class GraphView {
public:
    /// The open sheet and the view of it are kept, as far as the new graph has them.
    void show(const Graph& graph) {
        const String open = board_.has(sheet_) ? picture_.lookup.paths[sheet_] : String{};
        const Map<String, Id> old = picture_.lookup.options;
        board_ = BoardReader{graph}.board();
        picture_ = Picture{board_, {}, false};
        place_the_rest(board_, picture_);
        const Id kept = Names::find(picture_.lookup.options, open);
        sheet_ = kept != no_node ? kept : top_sheet;
        if (old != picture_.lookup.options) view_ = {};
        selection_.clear();
        light({});
    }

    void light(const Explanation& decision) { node_values_ = Flow{board_, picture_.lookup}.of(decision, {}); }

    /// Opens the sheet that the option stands on, and brings it into view with all that is linked to it.
    void reveal(std::string_view path) {
        const Id id = Names::find(picture_.lookup.options, path);
        if (id == no_node) return;
        sheet_ = board_[id].sheet;
        selection_ = {id};
        view_.frame(linked_to(board_, id));
    }

    /// Fills the rest of the current window.
    void draw() {
        ImGui::PushID(this);
        enter(breadcrumbs(board_, sheet_));
        ImGui::SameLine();
        if (ImGui::Button("Fit")) view_.frame_all();
        view_.begin(board_, picture_, sheet_);
        const Hit hit = view_.hovered() ? hit_at(board_, picture_, sheet_, selection_, view_.mouse()) : Hit{};
        if (view_.held() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) view_.pan(ImGui::GetIO().MouseDelta);
        const Scene scene{board_, picture_, sheet_, node_values_, selection_, {.node = hit.node, .row = hit.row}};
        Painter{view_, scene}.paint();
        if (hit.node != no_node && !view_.held()) tooltip(node_values_[hit.node].reason);
        if (view_.hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) click(hit);
        Viewport::end();
        ImGui::PopID();
    }

private:
    void enter(Id sheet) {
        if (std::exchange(sheet_, sheet) != sheet) selection_.clear();
    }

    void click(const Hit& hit) {
        if (hit.node == no_node || board_[hit.node].kind != Kind::option) return;
        selection_ = {hit.node};
        const bool on_row =
            hit.row != no_index && picture_.cards[hit.node].rows[hit.row].type == Card::Row::Type::inside;
        if ((on_row || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) &&
            !picture_.lookup.nodes_on(hit.node).empty())
            enter(hit.node);
    }

    Board board_;
    Picture picture_;
    Vector<NodeValue> node_values_;
    Vector<Id> selection_;
    Id sheet_ = top_sheet;
    Viewport view_;
};

} // namespace urge::detail::editing
