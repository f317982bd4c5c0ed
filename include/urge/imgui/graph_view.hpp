#pragma once

#include <urge/imgui/canvas/painter.hpp>
#include <urge/imgui/model/from_graph.hpp>
#include <urge/imgui/model/layout.hpp>

namespace urge::detail::editing {

/// A brain's graph to look at but not to change, with the values of a decision flowing through it.
class GraphView {
public:
    /// The open sheet and the view of it are kept, as far as the new graph has them.
    void show(const Graph& graph);

    void light(const Explanation& decision) { node_values_ = Flow{board_, picture_.lookup}.of(decision, {}); }

    /// Opens the sheet that the option stands on, and brings it into view with all that is linked to it.
    void reveal(std::string_view path);

    /// Fills the rest of the current window.
    void draw();

private:
    void enter(Id sheet);

    void click(const Hit& hit);

    Board board_;
    Picture picture_;
    Vector<NodeValue> node_values_;
    Vector<Id> selection_;
    Id sheet_ = top_sheet;
    Viewport view_;
};

} // namespace urge::detail::editing
