#pragma once

#include <cstdint>

#include "view/imgui_compat.hpp"

namespace shove::editor {

[[nodiscard]] constexpr ImU32 rgb(std::uint32_t hex) {
  return IM_COL32((hex >> 16U) & 0xffU, (hex >> 8U) & 0xffU, hex & 0xffU, 0xffU);
}

[[nodiscard]] constexpr ImU32 faded(ImU32 color, float opacity) {
  return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(opacity * 255) << IM_COL32_A_SHIFT;
}

/// Greys, a violet, and the Okabe-Ito hues, which stay apart under every common colour blindness.
/// Each hue has one meaning everywhere.
namespace palette {

inline constexpr ImU32 backdrop = rgb(0x0e1014);
inline constexpr ImU32 canvas = rgb(0x14171c);
inline constexpr ImU32 panel = rgb(0x1c2027);
inline constexpr ImU32 control = rgb(0x2a303a);
inline constexpr ImU32 line = rgb(0x39414e);
inline constexpr ImU32 text = rgb(0xe4e8ee);
inline constexpr ImU32 dim = rgb(0x939dad);
inline constexpr ImU32 accent = rgb(0x1f6fa8);

inline constexpr ImU32 body = rgb(0xaebbcd);
inline constexpr ImU32 wall = rgb(0x697485);
inline constexpr ImU32 a = rgb(0x56b4e9);
inline constexpr ImU32 b = rgb(0xe69f00);
inline constexpr ImU32 mtv = rgb(0xf0e442);
inline constexpr ImU32 minkowski = rgb(0xcc79a7);
inline constexpr ImU32 contact = rgb(0x1fb98c);
inline constexpr ImU32 load = rgb(0xa78bfa);
inline constexpr ImU32 alarm = rgb(0xf0742a);

}  // namespace palette

/// Sets the style and loads the fonts for a display with this many pixels to the point.
void apply_theme(float scale);

/// Points to pixels.
[[nodiscard]] float px(float points);
[[nodiscard]] ImFont* bold_font();

}  // namespace shove::editor
