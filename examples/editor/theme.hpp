#pragma once

#include <imgui.h>

#include <filesystem>
#include <initializer_list>

namespace editor {

inline void use_font(const char* file) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return;
    static constexpr ImWchar latin_greek_cyrillic[] = {0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
    ImFontConfig config;
    config.OversampleH = config.OversampleV = 3; // The canvas scales its text.
    ImGui::GetIO().Fonts->AddFontFromFileTTF(file, 15, &config, latin_greek_cyrillic);
}

/// Quiet greys, so that colour is left to mean an option or a value.
inline void use_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.FramePadding = {7, 4};
    style.ItemSpacing = {7, 5};
    style.CellPadding = {4, 3};
    style.ScrollbarSize = 11;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = style.ChildRounding = 4;
    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    paint(IM_COL32(226, 229, 235, 255), {ImGuiCol_Text});
    paint(IM_COL32(138, 145, 158, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(30, 32, 38, 255), {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    paint(IM_COL32(38, 41, 49, 252), {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg, ImGuiCol_Tab, ImGuiCol_TitleBg});
    paint(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(255, 255, 255, 7), {ImGuiCol_TableRowBgAlt});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
    paint(IM_COL32(47, 51, 61, 255), {ImGuiCol_FrameBg});
    paint(IM_COL32(57, 62, 75, 255), {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Border, ImGuiCol_Separator,
                                      ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong, ImGuiCol_FrameBgHovered});
    paint(IM_COL32(72, 80, 99, 255), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive});
    paint(IM_COL32(54, 94, 150, 255), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive,
                                       ImGuiCol_TabHovered, ImGuiCol_TitleBgActive, ImGuiCol_SliderGrab});
    paint(IM_COL32(110, 175, 255, 255), {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
}

} // namespace editor
