#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace support {

/// A run of letters on one line, in one colour, with no more than single spaces between them.
struct DrawnText {
    std::string text;
    ImVec2 min;
    ImVec2 max;
    ImU32 colour = 0;

    [[nodiscard]] ImVec2 centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
};

/// Reads text back from a frame's triangles, by where in the font's texture each letter comes from.
/// It therefore sees what a user would: text that is clipped away, or hidden after `##`, is not there.
class TextReader {
public:
    /// Call it inside a frame. ImGui's default font is expected, in which all letters are equally wide.
    void learn_font() {
        if (!glyphs_.empty()) return;
#if IMGUI_VERSION_NUM >= 19200
        const auto& glyphs = ImGui::GetFontBaked()->Glyphs;
#else
        const auto& glyphs = ImGui::GetFont()->Glyphs;
#endif
        for (const ImFontGlyph& glyph : glyphs)
            if (glyph.Visible) glyphs_.emplace(std::pair{glyph.U0, glyph.V0}, glyph);
        height_ = ImGui::GetFontSize();
    }

    [[nodiscard]] std::vector<DrawnText> read(const ImDrawData& frame) const {
        std::vector<DrawnText> pieces;
        for (int i = 0; i < frame.CmdListsCount; ++i) {
            const ImDrawList& list = *frame.CmdLists[i];
            for (const ImDrawCmd& command : list.CmdBuffer) {
                const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
                const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
                for (unsigned n = 0; n < command.ElemCount; n += 3)
                    read(vertices[indices[n]], vertices[indices[n + 2]], command.ClipRect, pieces);
            }
        }
        return pieces;
    }

private:
    /// The first triangle of a letter runs from its top left corner to its bottom right.
    void read(const ImDrawVert& first, const ImDrawVert& last, const ImVec4& clip,
              std::vector<DrawnText>& pieces) const {
        const auto found = glyphs_.find({first.uv.x, first.uv.y});
        if (found == glyphs_.end()) return;
        const ImFontGlyph& glyph = found->second;
        if (last.uv.x != glyph.U1 || last.uv.y != glyph.V1) return;
        const ImVec2 middle{(first.pos.x + last.pos.x) / 2, (first.pos.y + last.pos.y) / 2};
        if (middle.x < clip.x || middle.y < clip.y || middle.x > clip.z || middle.y > clip.w) return;

        const float scale = (last.pos.x - first.pos.x) / (glyph.X1 - glyph.X0);
        const float width = glyph.AdvanceX * scale;
        const ImVec2 pen{first.pos.x - glyph.X0 * scale, first.pos.y - glyph.Y0 * scale};
        const auto follows = [&](float gap) {
            return !pieces.empty() && pieces.back().colour == first.col &&
                   std::abs(pieces.back().min.y - pen.y) < 0.3F && std::abs(pieces.back().max.x + gap - pen.x) < 0.3F;
        };
        if (follows(width)) {
            pieces.back().text += ' ';
        } else if (!follows(0)) {
            pieces.push_back({"", pen, pen, first.col});
        }
        append(pieces.back().text, glyph.Codepoint);
        pieces.back().max = {pen.x + width, pen.y + height_ * scale};
    }

    /// The font holds only Latin-1.
    static void append(std::string& text, unsigned code) {
        if (code >= 0x80) text += static_cast<char>(0xC0U | code >> 6U);
        text += static_cast<char>(code >= 0x80 ? 0x80U | (code & 0x3FU) : code);
    }

    std::map<std::pair<float, float>, ImFontGlyph> glyphs_;
    float height_ = 0;
};

} // namespace support
