#include "ui/panes.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include <glm/common.hpp>

#include "debug/vectors.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

constexpr std::array<std::pair<Pane, const char*>, 4> destinations{
    {{Pane::side, "Move to the left"},
     {Pane::study, "Move to the upper right"},
     {Pane::debug, "Move to the lower right"},
     {Pane::floating, "Float"}}};
/// A tab that is pulled this many points comes loose.
constexpr float loosening = 14;

}  // namespace

Panes::Panes(Services& services, const Parts& parts) : services_(services), parts_(parts) {
  reset();
}

bool Panes::takes_tabs(Pane pane) {
  return std::ranges::count(destinations, pane, &std::pair<Pane, const char*>::first) > 0;
}

void Panes::reset() {
  layout = {};
  for (const Panel& panel : parts_.panels) {
    if (*panel.id != 0) places[panel.id] = panel.pane;
  }
}

void Panes::show(std::string_view id) {
  if (!places.contains(id)) return;
  std::erase(shown_, id);
  shown_.emplace_back(id);
}

void Panes::move(std::string_view id, Pane to) {
  places.find(id)->second = to;
  show(id);
}

std::vector<const Panel*> Panes::panels_in(Pane pane) const {
  std::vector<const Panel*> panels;
  for (const Panel& panel : parts_.panels) {
    if ((*panel.id != 0 ? places.at(panel.id) : panel.pane) == pane &&
        (!panel.offered || panel.offered(services_)))
      panels.push_back(&panel);
  }
  return panels;
}

const Panel* Panes::front_of(const std::vector<const Panel*>& panels) const {
  for (const auto& id : std::views::reverse(shown_)) {
    const auto found = std::ranges::find(panels, id, &Panel::id);
    if (found != panels.end()) return *found;
  }
  return panels.empty() ? nullptr : panels.front();
}

bool Panes::shows(std::string_view id) const {
  const Pane pane = places.find(id)->second;
  const Panel* front = front_of(panels_in(pane));
  return pane == Pane::floating || (front && front->id == id);
}

void Panes::draw(Pane pane) {
  const std::vector<const Panel*> panels = panels_in(pane);
  if (panels.empty()) return;
  if (!takes_tabs(pane)) return panels.front()->draw(services_);
  const Vec2 corner = vec(ImGui::GetWindowPos());
  areas_[pane] = {corner, corner + vec(ImGui::GetWindowSize())};
  draw_tabs(panels);
  const Panel& front = *front_of(panels);
  ImGui::BeginChild(front.id);
  front.draw(services_);
  ImGui::EndChild();
}

void Panes::draw_tabs(const std::vector<const Panel*>& panels) {
  std::vector<const char*> labels;
  labels.reserve(panels.size());
  for (const Panel* panel : panels) labels.push_back(panel->label);
  const auto before =
      static_cast<int>(std::ranges::find(panels, front_of(panels)) - panels.begin());
  int front = before;
  tabs(labels, front, [&](int index) {
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(loosening)))
      dragged_ = panels[index];
    ImGui::OpenPopupOnItemClick(panels[index]->id, ImGuiPopupFlags_MouseButtonRight);
  });
  if (front != before) show(panels[front]->id);
  for (const Panel* panel : panels) {
    if (!ImGui::BeginPopup(panel->id)) continue;
    for (const auto& [to, words] : destinations) {
      if (to != places[panel->id] && ImGui::MenuItem(words)) move(panel->id, to);
    }
    ImGui::EndPopup();
  }
}

void Panes::draw_window(const Panel& panel) {
  const Vec2 screen = vec(ImGui::GetIO().DisplaySize);
  const Vec2 size = glm::min(Vec2{px(380), px(360)}, screen);
  const float cascade =
      px(24) * static_cast<float>(std::distance(places.begin(), places.find(panel.id)) % 6);
  ImGui::SetNextWindowPos(im((screen - size) * 0.4F + cascade), ImGuiCond_FirstUseEver);
  if (const auto drop = drops_.extract(panel.id)) ImGui::SetNextWindowPos(im(drop.mapped()));
  ImGui::SetNextWindowSize(im(size), ImGuiCond_FirstUseEver);
  ImGui::SetNextWindowSizeConstraints(im(glm::min(Vec2{px(300), px(140)}, screen)), im(screen));
  bool stays = true;
  ImGui::Begin(panel.label, &stays, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoScrollbar);
  const Vec2 room = glm::max(screen - vec(ImGui::GetWindowSize()), Vec2{0, 0});
  ImGui::BeginChild(panel.id);
  panel.draw(services_);
  ImGui::EndChild();
  const Vec2 place = vec(ImGui::GetWindowPos());
  if (const Vec2 inside = glm::clamp(place, {0, 0}, room);
      inside != place && !ImGui::IsAnyMouseDown())
    drops_[panel.id] = inside;
  ImGui::End();
  if (!stays) move(panel.id, panel.pane);
}

void Panes::drag_tab() {
  const Vec2 mouse = vec(ImGui::GetMousePos());
  Pane to = Pane::floating;
  for (const auto& [pane, area] : areas_) {
    if (!holds(area, mouse)) continue;
    to = pane;
    ImGui::GetForegroundDrawList()->AddRectFilled(im(area.min), im(area.max),
                                                  faded(palette::accent, 0.25F));
  }
  ImGui::SetTooltip(to == Pane::floating ? "Float %s here" : "Move %s here", dragged_->label);
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  if (to == Pane::floating) drops_[dragged_->id] = mouse - Vec2{px(40), px(12)};
  move(std::exchange(dragged_, nullptr)->id, to);
}

void Panes::draw_floating() {
  for (const Panel* panel : panels_in(Pane::floating)) draw_window(*panel);
  if (dragged_) drag_tab();
  areas_.clear();
}

}  // namespace shove::editor
