#pragma once

#include "hit.hpp"
#include <urge/imgui/model/flow.hpp>

namespace urge::detail::editing {

/// What an editor adds to a node.
struct Badge {
    bool problem = false;
    bool problem_inside = false;
    bool unused = false;
    std::string_view standing{}; ///< Of an expectation.
};

/// One sheet, and all that is to be shown on it.
struct Scene {
    const Board& board;
    const Picture& picture;
    Id sheet;
    const Vector<NodeValue>& node_values; ///< By Id.
    const Vector<Id>& selection;
    Hit hovered{};
    const Vector<Badge>* badges = nullptr; ///< By Id; null where nothing can be edited.

    [[nodiscard]] const Card& card(Id id) const { return picture.cards[id]; }
    [[nodiscard]] Badge badge(Id id) const { return badges != nullptr ? (*badges)[id] : Badge{}; }
};

} // namespace urge::detail::editing
