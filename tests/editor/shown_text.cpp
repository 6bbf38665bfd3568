#include "shown_text.hpp"

#include <map>
#include <utility>

#include "debug/vectors.hpp"
#include "view/imgui_compat.hpp"
#include "view/stand_ins.hpp"

namespace shove::editor {
namespace {

const ImVector<ImFontGlyph>& glyphs_of(ImFont& font) {
#if IMGUI_VERSION_NUM >= 19200
  return font.GetFontBaked(font.LegacySize)->Glyphs;
#else
  return font.Glyphs;
#endif
}

}  // namespace

std::vector<ShownText> shown_texts() {
  std::map<std::pair<float, float>, const ImFontGlyph*> by_corner;
  float space = 0;
  for (ImFont* font : ImGui::GetIO().Fonts->Fonts) {
    for (const ImFontGlyph& glyph : glyphs_of(*font)) {
      if (glyph.Visible) by_corner[{glyph.U0, glyph.V0}] = &glyph;
      if (glyph.Codepoint == ' ') space = glyph.AdvanceX;
    }
  }
  std::vector<ShownText> texts;
  Vec2 pen{0, 0};
  const auto read = [&](const ImDrawVert& first, const ImDrawVert& last, const Aabb& clip) {
    const auto found = by_corner.find({first.uv.x, first.uv.y});
    if (found == by_corner.end() || first.uv.y == last.uv.y) return;
    const ImFontGlyph& glyph = *found->second;
    const float scale = (last.pos.y - first.pos.y) / (glyph.Y1 - glyph.Y0);
    const Vec2 start = vec(first.pos) - Vec2{glyph.X0, glyph.Y0} * scale;
    const Vec2 gap = (start - pen) / space;
    const Aabb ink{vec(first.pos), vec(last.pos)};
    if (texts.empty() || std::abs(gap.y) > 0.3F || gap.x < -0.3F || gap.x > 1.3F) {
      texts.push_back({"", ink, clip});
    } else if (gap.x > 0.5F) {
      texts.back().words += ' ';
    }
    texts.back().words += utf8_of(glyph.Codepoint);
    texts.back().box = merged(texts.back().box, ink);
    texts.back().cut |= last.uv.x < glyph.U1;
    pen = start + Vec2{glyph.AdvanceX * scale, 0};
  };
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const auto corner = [&](unsigned at) -> const ImDrawVert& {
        const ImDrawIdx vertex = list.IdxBuffer[static_cast<int>(command.IdxOffset + at)];
        return list.VtxBuffer[static_cast<int>(command.VtxOffset + vertex)];
      };
      const ImVec4 clip = command.ClipRect;
      // A glyph is two triangles, and each runs from its first corner to the opposite one.
      for (unsigned at = 0; at + 5 < command.ElemCount; at += 3) {
        if (&corner(at) == &corner(at + 3) && &corner(at + 2) == &corner(at + 4))
          read(corner(at), corner(at + 2), {{clip.x, clip.y}, {clip.z, clip.w}});
      }
    }
  }
  return texts;
}

}  // namespace shove::editor
