#pragma once

#include "hit.hpp"
#include "viewport.hpp"
#include <urge/imgui/curve/thumbnail.hpp>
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
    const Vector<Glow>& glows; ///< By Id.
    const Vector<Id>& selection;
    Hit hovered{};
    const Vector<Badge>* badges = nullptr; ///< By Id; null where nothing can be edited.
};

/// A value in the few letters that a title has room for.
[[nodiscard]] inline String brief(float value, Carries carried) {
    if (carried == Carries::truth) return is_true(value) ? "true" : "false";
    const float size = magnitude(value);
    char digits[32];
    const int precision = size >= 1e5F || size < 1e-3F ? 1 : size < 0.1F ? 2 : size < 1 ? 3 : size < 1e4F ? 4 : 5;
    return {digits,
            std::to_chars(digits, digits + sizeof digits, value == 0 ? 0 : value, std::chars_format::general, precision)
                .ptr};
}

[[nodiscard]] inline String words_for(Verdict verdict) {
    String words{name_of(verdict)};
    std::replace(words.begin(), words.end(), '_', ' ');
    return words;
}

/// Draws a Scene into the current window. Only what is in view costs more than a comparison.
class Painter {
public:
    Painter(const Viewport& view, const Scene& scene)
        : view_(view), scene_(scene), board_(scene.board), list_(*ImGui::GetWindowDrawList()), scale_(view.scale()),
          limited_(sizeof(ImDrawIdx) == 2 &&
                   (ImGui::GetIO().BackendFlags & ImGuiBackendFlags_RendererHasVtxOffset) == 0) {}

    void paint() {
        const Box visible = view_.visible();
        const Box around{{visible.min.x - 8, visible.min.y - 8}, {visible.max.x + 8, visible.max.y + 8}};
        const Vector<Id>& ids = scene_.picture.census.nodes_on(scene_.sheet);
        Vector<bool> selected(board_.size());
        for (const Id id : scene_.selection) selected[id] = true;
        Vector<Id> shown;
        for (const Id id : ids)
            if (!selected[id] && card(id).box(board_[id].at).meets(around)) shown.push_back(id);
        for (const Id id : scene_.selection)
            if (card(id).box(board_[id].at).meets(around)) shown.push_back(id);
        detailed_ = Card::text_height * scale_ >= 5.5F && (!limited_ || shown.size() < 90);
        fine_ = detailed_ && shown.size() < 200;
        for (const Id id : scene_.picture.census.options_on(scene_.sheet))
            if (const float score = scene_.glows[id].value.value_or(0.0F); is_finite(score))
                top_score_ = greater(top_score_, score);

        ground(visible);
        for (const Id id : ids) links_into(id, visible, selected);
        for (const Id id : shown)
            if (has_room()) node(id, selected[id]);
        if (view_.overview()) overview(*view_.overview(), visible);
    }

    void wire(const Wire& wire, ImU32 colour, float thickness) {
        const float length = (magnitude(wire.to.x - wire.from.x) + magnitude(wire.to.y - wire.from.y)) * scale_;
        list_.AddBezierCubic(view_.to_screen(wire.from), view_.to_screen({wire.from.x + wire.bend(), wire.from.y}),
                             view_.to_screen({wire.to.x - wire.bend(), wire.to.y}), view_.to_screen(wire.to), colour,
                             greater(thickness * scale_, 1.0F), to_int(hold(length / 6, 3.0F, 28.0F)));
    }

private:
    static constexpr float rounding = 5;

    [[nodiscard]] const Card& card(Id id) const { return scene_.picture.cards[id]; }
    [[nodiscard]] Badge badge(Id id) const { return scene_.badges != nullptr ? (*scene_.badges)[id] : Badge{}; }

    /// A renderer with plain 16-bit indices takes 65,536 vertices for a window.
    [[nodiscard]] bool has_room() const { return !limited_ || list_.VtxBuffer.Size < 56'000; }

    void fill(const Box& box, ImU32 colour, float corner = 0, ImDrawFlags flags = 0) {
        list_.AddRectFilled(view_.to_screen(box.min), view_.to_screen(box.max), colour, fine_ ? corner * scale_ : 0,
                            flags);
    }

    void outline(const Box& box, float gap, ImU32 colour, float thickness) {
        stroke(list_, view_.to_screen({box.min.x - gap, box.min.y - gap}),
               view_.to_screen({box.max.x + gap, box.max.y + gap}), colour, fine_ ? (rounding + gap) * scale_ : 0,
               thickness);
    }

    /// Sizes are whole pixels, so that zooming does not ask a font for ever more of them.
    [[nodiscard]] float text_size() const { return std::floor(Card::text_height * scale_ + 0.25F); }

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
            at.x += greater(room - width, 0.0F) * alignment;
        }
        return write(list_, {std::round(at.x), std::round(at.y - text_size() / 2)}, words, colour, text_size(), room) /
               scale_;
    }

    void ground(const Box& visible) {
        fill(visible, palette::ground);
        float step = 32;
        while (step * scale_ < 20) step *= 4;
        const ImVec2 min = view_.to_screen(visible.min);
        const ImVec2 max = view_.to_screen(visible.max);
        const ImVec2 first =
            view_.to_screen({std::ceil(visible.min.x / step) * step, std::ceil(visible.min.y / step) * step});
        const int lines = to_int(greater(max.x - min.x, max.y - min.y) / (step * scale_));
        for (int i = 0; i <= lines; ++i) {
            const ImVec2 at{std::floor(first.x + to_float(i) * step * scale_),
                            std::floor(first.y + to_float(i) * step * scale_)};
            list_.AddRectFilled({at.x, min.y}, {at.x + 1, max.y}, palette::grid);
            list_.AddRectFilled({min.x, at.y}, {max.x, at.y + 1}, palette::grid);
        }
    }

    void overview(const Overview& map, const Box& visible) {
        constexpr std::size_t most_nodes = 1500;
        const Vector<Id>& ids = scene_.picture.census.nodes_on(scene_.sheet);
        list_.AddRectFilled(map.min, map.max, palette::faded(palette::edge, 215), 4);
        for (std::size_t i = 0; i < ids.size(); i += 1 + ids.size() / most_nodes) {
            const Box box = card(ids[i]).box(board_[ids[i]].at);
            const ImVec2 min = map.to_screen(box.min);
            const ImVec2 max = map.to_screen(box.max);
            list_.AddRectFilled(min, {greater(max.x, min.x + 1), greater(max.y, min.y + 1)},
                                badge(ids[i]).problem                             ? palette::bad
                                : scene_.glows[ids[i]].verdict == Verdict::chosen ? palette::good
                                                                                  : palette::of(card(ids[i]).family));
        }
        list_.AddRect(map.to_screen(visible.min), map.to_screen(visible.max), palette::soft_ink);
    }

    /// A link that carries 0, or an action that does not run, is dim.
    void links_into(Id id, const Box& visible, const Vector<bool>& selected) {
        const Node& user = board_[id];
        for (Index port = 0; port < user.ports.size(); ++port) {
            const Vector<Id>& links = user.ports[port].links;
            for (Index i = 0; i < links.size() && has_room(); ++i) {
                const Id source = links[i];
                const Wire path = wire_of(board_, scene_.picture, source, {id, port});
                if (!path.box().meets(visible)) continue;
                const Hit& hit = scene_.hovered;
                const bool lit = selected[id] || selected[source] ||
                                 (hit.part == Hit::Part::link && hit.socket() == Socket{id, port} && hit.position == i);
                const bool live = path.leftward ? scene_.glows[id].verdict == Verdict::chosen
                                                : scene_.glows[source].value.value_or(0.0F) != 0;
                wire(path, palette::faded(palette::of(card(source).output), lit || live ? 255 : 120),
                     lit    ? 2.8F
                     : live ? 2
                            : 1.5F);
                if (user.kind == Kind::steps && detailed_)
                    text(join(i + 1), path.from.x - 30, path.from.x - 7, path.from.y - 9, palette::of(Carries::action),
                         1);
            }
        }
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

    void node(Id id, bool selected) {
        const Node& node = board_[id];
        const Card& face = card(id);
        const Glow& glow = scene_.glows[id];
        const Badge marks = badge(id);
        const Box box = face.box(node.at);
        const Box title{box.min, {box.max.x, box.min.y + Card::title_height}};
        if (fine_)
            fill({{box.min.x - 1, box.min.y - 1}, {box.max.x + 1, box.max.y + 3}}, palette::faded(palette::edge, 170),
                 rounding + 1);
        fill(box, palette::body, rounding);
        const bool off = marks.unused || !node.option.enabled;
        fill(title, palette::faded(palette::of(face.family), off ? 105 : 255), rounding,
             face.height == Card::title_height ? 0 : ImDrawFlags_RoundCornersTop);
        if (glow.verdict == Verdict::chosen) outline(box, 1, palette::good, 2);
        if (marks.problem || marks.problem_inside)
            outline(box, 1, marks.problem ? palette::bad : palette::faded(palette::bad, 130), 2);
        if (selected) outline(box, 3.5F, palette::selected, 2);
        if (!detailed_) return;

        const float middle = box.min.y + Card::title_height / 2;
        float right = box.max.x - Card::margin;
        if (glow.value && face.output != Carries::nothing)
            right -=
                text(brief(*glow.value, face.output), right - Card::value_width, right, middle, palette::value, 1) + 3;
        for (const Card::Row& row : face.rows)
            if (row.in_title)
                right -= text(row.label, box.min.x, right, middle, palette::faded(palette::ink, 150), 1) + 3;
        if (!node.note.empty()) // Hovering shows it.
            list_.AddTriangleFilled(view_.to_screen({box.min.x + 1, box.min.y + 1}),
                                    view_.to_screen({box.min.x + 9, box.min.y + 1}),
                                    view_.to_screen({box.min.x + 1, box.min.y + 9}), palette::value);
        text(face.title, box.min.x + Card::margin, right, middle, off ? palette::soft_ink : palette::ink);
        for (Index i = 0; i < face.rows.size(); ++i) row(id, i);
        if (face.output != Carries::nothing)
            pin(output_point(node, face), face.output, scene_.picture.census.users[id] != 0,
                scene_.hovered.node == id && scene_.hovered.part == Hit::Part::output);
        if (!marks.problem && !marks.problem_inside) return;
        const Point corner{box.max.x - 3, box.min.y - 3};
        list_.AddCircleFilled(view_.to_screen(corner), 8 * scale_, palette::bad, 12);
        text("!", corner.x - 8, corner.x + 8, corner.y, palette::edge, 0.5F);
    }

    void row(Id id, Index number) {
        using Type = Card::Row::Type;
        const Node& node = board_[id];
        const Card& face = card(id);
        const Card::Row& row = face.rows[number];
        const bool hovered = scene_.hovered.node == id && scene_.hovered.row == number;
        const Box box{{node.at.x + Card::margin, node.at.y + row.top + 1},
                      {node.at.x + face.width - Card::margin, node.at.y + row.top + row.height() - 1}};
        const float middle = (box.min.y + box.max.y) / 2;
        if (row.type == Type::verdict) return verdict(id, box);
        if (row.type == Type::curve) {
            fill(box, palette::well, 3);
            if (!scene_.glows[id].unsound)
                draw_curve_thumbnail(list_, node.formula, view_.to_screen(box.min), view_.to_screen(box.max),
                                     scene_.glows[id].operand);
            return;
        }
        if (row.type == Type::inside) fill(box, palette::faded(palette::of(Family::option), hovered ? 255 : 120), 3);
        if (row.type == Type::inside || row.type == Type::more) {
            text(row.label, box.min.x, box.max.x, middle,
                 hovered || row.type == Type::inside ? palette::ink : palette::faint_ink, 0.5F);
            return;
        }
        const Carries taken = row.port == no_index ? Carries::nothing : intake_of(node, row.port);
        if (!row.in_title)
            text(row.label, box.min.x, row.field ? box.min.x + face.label_width : box.max.x, middle,
                 row.type == Type::spare && !hovered ? palette::faint_ink : palette::soft_ink);
        if (row.field)
            field(*row.field, face.field_box(node.at, row), hovered && scene_.hovered.part == Hit::Part::field);
        if (row.port != no_index)
            pin(port_point(node, face, row.port), taken, row.type == Type::port && !node.ports[row.port].links.empty(),
                hovered && scene_.hovered.part == Hit::Part::port);
    }

    void field(const Field& field, Box box, bool hovered) {
        const bool editable = scene_.badges != nullptr;
        const float middle = (box.min.y + box.max.y) / 2;
        if (field.type == Field::Type::flag) box.min.x = box.max.x - (box.max.y - box.min.y);
        if (editable || field.type == Field::Type::flag) fill(box, hovered ? palette::lit_well : palette::well, 3);
        if (field.type == Field::Type::flag) {
            const ImVec2 tick[] = {view_.to_screen({box.min.x + 4, middle}),
                                   view_.to_screen({box.min.x + 7.5F, middle + 4}),
                                   view_.to_screen({box.max.x - 3.5F, middle - 4})};
            for (std::size_t i = 0; i < 2 && field.value == Value{true}; ++i)
                list_.AddLine(tick[i], tick[i + 1], palette::ink, 2 * scale_);
            return;
        }
        if (editable && field.has_menu()) {
            box.max.x -= 12;
            list_.AddTriangleFilled(view_.to_screen({box.max.x, middle - 2}),
                                    view_.to_screen({box.max.x + 7, middle - 2}),
                                    view_.to_screen({box.max.x + 3.5F, middle + 3}), palette::soft_ink);
        }
        text(face_of(field), box.min.x + 5, box.max.x - 5, middle,
             field.text.empty() ? palette::faint_ink : palette::ink, 1);
    }

    void verdict(Id id, const Box& box) {
        const Glow& glow = scene_.glows[id];
        const float middle = (box.min.y + box.max.y) / 2 - 2;
        if (const std::string_view standing = badge(id).standing; !standing.empty()) {
            fill(box, palette::faded(palette::of_standing(standing), 40), 3);
            text(standing, box.min.x, box.max.x, middle + 2, palette::of_standing(standing), 0.5F);
            return;
        }
        const bool chosen = glow.verdict == Verdict::chosen;
        const Box bar{{box.min.x, box.max.y - 3}, box.max};
        fill(bar, palette::well);
        float right = box.max.x;
        if (glow.value) {
            const float share = is_finite(*glow.value) ? hold(*glow.value / top_score_, 0.0F, 1.0F) : 0;
            fill({bar.min, {bar.min.x + share * (bar.max.x - bar.min.x), bar.max.y}},
                 chosen ? palette::good : palette::faint_ink);
            right -= text(brief(*glow.value, Carries::number), box.min.x, right, middle, palette::value, 1) + 3;
        }
        text(glow.verdict ? words_for(*glow.verdict) : "not scored", box.min.x, right, middle,
             chosen ? palette::good : palette::faint_ink);
    }

    const Viewport& view_;
    const Scene& scene_;
    const Board& board_;
    ImDrawList& list_;
    float scale_;
    bool limited_;
    bool detailed_ = true; ///< Text and ports are large enough to draw.
    bool fine_ = true; ///< Few enough nodes are in view for shadows and round corners, which take most of the vertices.
    float top_score_ = 1;
};

} // namespace urge::detail::editing
