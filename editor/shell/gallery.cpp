#include "shell/gallery.hpp"

#include <utility>

#include <shove/scene/file.hpp>

#include "assets.hpp"
#include "debug/text.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

std::string_view take_field(std::string_view& rest) {
  const std::string_view field = rest.substr(0, rest.find('\0'));
  rest.remove_prefix(field.size() + 1);
  return field;
}

void open_later(ActionQueue& actions, Files& files, const GalleryScene& shown) {
  actions.defer([&files, &shown] {
    files.dialog.kind = DialogKind::none;
    files.unless_work_is_lost(
        [&files, &shown] { files.open(Document(scene::parse(shown.json, shown.name))); });
  });
}

}  // namespace

const std::vector<GalleryScene>& gallery() {
  static const std::vector<GalleryScene> scenes = [] {
    std::vector<GalleryScene> all{{"demo/dungeon", "", assets::demo_scene()}};
    for (std::string_view rest = assets::gallery_scenes(); !rest.empty();) {
      const std::string_view name = take_field(rest);
      all.push_back({std::string(name), "", take_field(rest)});
    }
    for (GalleryScene& each : all) {
      try {
        each.description = scene::parse(each.json, each.name).description;
      } catch (const Error& error) {
        each.description = error.what();
      }
    }
    return all;
  }();
  return scenes;
}

void draw_gallery(Dialog& dialog, ActionQueue& actions, Files& files) {
  heading("Gallery");
  if (std::exchange(dialog.wants_focus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  bool entered = live_field("##search", dialog.name, "Search; Enter opens the first");
  dialog.wants_focus = entered;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::canvas);
  compat::begin_padded_child("scenes", {0, std::min(px(560), ImGui::GetIO().DisplaySize.y * 0.6F)},
                             0);
  ImGui::PopStyleColor();
  int shown = 0;
  for (const GalleryScene& each : gallery()) {
    if (!matches(each.name, dialog.name) && !matches(each.description, dialog.name)) continue;
    const Aabb area = free_area();
    const float line = ImGui::GetFontSize();
    const char* words = each.description.c_str();
    const float height =
        ImGui::CalcTextSize(words, nullptr, false, size_of(area).x).y + line + px(4);
    ImGui::PushID(shown++);
    if (ImGui::Selectable("##scene", false, ImGuiSelectableFlags_None, {0, height}) ||
        std::exchange(entered, false)) {
      open_later(actions, files, each);
    }
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(bold_font(), line, im(area.min), palette::text, each.name.c_str());
    list.AddText(nullptr, 0, im(area.min + Vec2{0, line}), palette::dim, words, nullptr,
                 size_of(area).x);
  }
  if (shown == 0) paragraph("No scene matches.");
  ImGui::EndChild();
}

}  // namespace shove::editor
