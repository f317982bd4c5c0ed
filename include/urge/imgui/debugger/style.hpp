#pragma once

#include <urge/imgui/canvas/controls.hpp>
#include <urge/inspect/wording.hpp>

namespace urge {

/// The colour in which the debugger shows an option, for a game that paints its agents to match. An inner option has
/// a shade of the outermost one's. It is grey for an empty or unknown path.
[[nodiscard]] inline ImU32 option_colour(const Graph& graph, std::string_view path) {
    constexpr float hues[] = {0.36F, 0.115F, 0.59F, 0.0F, 0.77F, 0.48F, 0.06F, 0.89F, 0.2F, 0.68F};
    const Vector<Graph::Option>* siblings = &graph.options;
    float hue = 0;
    float spread = 0;
    std::size_t shade = 0;
    do {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix((std::min)(name.size() + 1, path.size()));
        const auto found = std::find_if(siblings->begin(), siblings->end(),
                                        [&](const Graph::Option& option) { return option.name == name; });
        if (found == siblings->end()) return IM_COL32(150, 150, 155, 255);
        const auto index = static_cast<std::size_t>(found - siblings->begin());
        const float share = (static_cast<float>(index) + 0.5F) / static_cast<float>(siblings->size());
        hue = spread == 0 ? hues[index % std::size(hues)] : hue + (share - 0.5F) * spread;
        shade += spread == 0 ? index / std::size(hues) : index;
        spread = spread == 0 ? 0.18F : spread / 2;
        siblings = &found->options;
    } while (!path.empty());
    constexpr float saturations[] = {0.6F, 0.28F, 0.8F};
    constexpr float values[] = {0.92F, 1, 0.78F};
    const ImVec4 pure = ImColor::HSV(hue < 0 ? hue + 1 : hue, saturations[shade % 3], values[shade % 3]);
    // Blues and reds are mixed with white until they can be read on a dark ground.
    const float brightness = 0.25F * pure.x + 0.65F * pure.y + 0.1F * pure.z;
    const float white = detail::greater(0.52F - brightness, 0) / (1 - brightness);
    const auto lighter = [&](float part) { return part + (1 - part) * white; };
    return ImColor{lighter(pure.x), lighter(pure.y), lighter(pure.z)};
}

// Users' names are only ever drawn through these, so that `%s` and `##` stay as typed.
namespace detail::debugging {

using editing::push_id;
using editing::say;
using editing::tell;
using editing::palette::faded;

inline constexpr ImU32 warning_colour = IM_COL32(255, 190, 90, 255);
inline constexpr ImU32 failure_colour = IM_COL32(255, 95, 85, 255);
inline constexpr ImU32 success_colour = IM_COL32(120, 230, 130, 255);

[[nodiscard]] inline ImU32 plain_colour() { return ImGui::GetColorU32(ImGuiCol_Text); }
[[nodiscard]] inline ImU32 faint_colour() { return ImGui::GetColorU32(ImGuiCol_TextDisabled); }

/// A tooltip for the last item.
inline void tip(const String& text) {
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", text.c_str());
}

/// A bar across the rest of the cell, `share` full, with a figure on it.
inline void draw_bar(double share, ImU32 colour, const String& figure) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const float width = greater(ImGui::GetContentRegionAvail().x, 1);
    const float bottom = min.y + ImGui::GetTextLineHeight();
    const float filled = is_finite(share) ? static_cast<float>(std::clamp(share, 0.0, 1.0)) * width : 0;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, {min.x + width, bottom}, IM_COL32(255, 255, 255, 14), 2);
    if (filled >= 1) list.AddRectFilled(min, {min.x + filled, bottom}, colour, 2);
    list.AddText({min.x + 4, min.y}, plain_colour(), figure.c_str());
    ImGui::Dummy({width, bottom - min.y});
}

/// The last part of an option's path.
[[nodiscard]] constexpr std::string_view leaf_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// The path of the option around it; empty for an outermost one.
[[nodiscard]] constexpr std::string_view outer_of(std::string_view path) {
    return path.substr(0, path.find('/') == path.npos ? 0 : path.rfind('/'));
}

[[nodiscard]] inline String clock_text(double seconds) {
    char digits[400];
    return join(
        std::string_view{digits, std::to_chars(digits, std::end(digits), seconds, std::chars_format::fixed, 2).ptr},
        " s");
}

} // namespace detail::debugging
} // namespace urge
