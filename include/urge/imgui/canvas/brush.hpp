#pragma once

#include "viewport.hpp"

namespace urge::detail::editing {

/// Draws boxes, text and ports into the current window, in the units of a sheet.
class Brush {
public:
    static constexpr float rounding = 5;

    explicit Brush(const Viewport& view) : view_(view), list_(*ImGui::GetWindowDrawList()), scale_(view.scale()) {}

    bool detailed = true; ///< Text and ports are large enough to draw.
    bool fine = true; ///< Few enough nodes are in view for shadows and round corners, which take most of the vertices.

    void fill(const Box& box, ImU32 colour, float corner = 0, ImDrawFlags flags = 0) {
        list_.AddRectFilled(view_.to_screen(box.min), view_.to_screen(box.max), colour, fine ? corner * scale_ : 0,
                            flags);
    }

    void outline(const Box& box, float gap, ImU32 colour, float thickness) {
        stroke(list_, view_.to_screen({box.min.x - gap, box.min.y - gap}),
               view_.to_screen({box.max.x + gap, box.max.y + gap}), colour, fine ? (rounding + gap) * scale_ : 0,
               thickness);
    }

    /// Between `left` and `right`, centred on the height `y`. Returns its width.
    float text(std::string_view words, float left, float right, float y, ImU32 colour, float alignment = 0) {
        if (words.empty()) return 0;
        const float room = (right - left) * scale_;
        ImVec2 at = view_.to_screen({left, y});
        if (alignment != 0) {
            const float width =
                ImGui::GetFont()
                    ->CalcTextSizeA(text_size(), largest_float, 0, words.data(), words.data() + words.size())
                    .x;
            at.x += maximum(room - width, 0.0F) * alignment;
        }
        return write(list_, {std::round(at.x), std::round(at.y - text_size() / 2)}, words, colour, text_size(), room) /
               scale_;
    }

    /// The shape tells the type too: a circle for a number, a diamond for a truth, a square for an action.
    void pin(Point at, Carries carried, bool linked, bool lit) {
        const ImVec2 centre = view_.to_screen(at);
        const auto shape = [&](float radius, ImU32 colour) {
            const float r = radius * scale_;
            if (carried == Carries::action)
                return list_.AddRectFilled({centre.x - r * 0.9F, centre.y - r * 0.9F},
                                           {centre.x + r * 0.9F, centre.y + r * 0.9F}, colour);
            list_.AddCircleFilled(centre, carried == Carries::truth ? r * 1.25F : r, colour,
                                  carried == Carries::truth ? 4 : 10);
        };
        shape(lit ? 6 : 4.4F, palette::of(carried));
        if (!linked) shape(2.7F, palette::ground);
    }

private:
    /// Sizes are whole pixels, so that zooming does not ask a font for ever more of them.
    [[nodiscard]] float text_size() const { return std::floor(Card::text_height * scale_ + 0.25F); }

    const Viewport& view_;
    ImDrawList& list_;
    float scale_;
};

} // namespace urge::detail::editing
