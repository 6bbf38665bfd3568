// Errors, warnings and questions, over the viewport.

#include <shove/scene/tracks.hpp>

#include "debug/text.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/files.hpp"
#include "ui/overlays.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "ui/watch.hpp"
#include "ui/widgets.hpp"
#include "view/camera.hpp"
#include "view/canvas.hpp"
#include "view/fonts.hpp"
#include "workbench/live_reach.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// Returns its height.
float draw_banner(const Canvas& canvas, float top, const std::string& words, ImU32 color) {
  const Aabb& screen = canvas.camera.screen;
  want_glyphs(words);
  const float wrap = std::max(size_of(screen).x - px(48), px(50));
  const Vec2 size = vec(ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap));
  const Vec2 min{screen.min.x + px(8), top};
  const Vec2 max = min + size + Vec2{px(24), px(10)};
  canvas.list->AddRectFilled(im(min), im(max), faded(palette::panel, 0.96F), px(4));
  canvas.list->AddRect(im(min), im(max), color, px(4));
  canvas.list->AddText(nullptr, 0, im(min + Vec2{px(12), px(5)}), palette::text, words.c_str(),
                       nullptr, wrap);
  return max.y - min.y + px(4);
}

struct Banners {
  Workbench& bench;
  ActionQueue& actions;
  Commands& commands;
  Files& files;
  const Overlays& overlays;
  Camera& camera;
  const Watch& watch;
  const LiveReach& reach;
  const Scenery& scenery;
};

/// A banner with a button for each command. Returns its height.
float draw_question(Banners& banners, float top, const std::string& words,
                    const std::vector<std::pair<const char*, const char*>>& answers) {
  const Aabb& screen = banners.camera.screen;
  // It wraps, so its height is that of the last frame.
  float& kept = *ImGui::GetStateStorage()->GetFloatRef(
      ImGui::GetID(answers.back().first),
      ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y);
  const float height = kept;
  float width = ImGui::CalcTextSize(words.c_str()).x + px(22);
  for (const auto& answer : answers) width += ImGui::CalcTextSize(answer.second).x + px(22);
  ImGui::SetCursorScreenPos({screen.min.x + px(8), top});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::backdrop);
  compat::begin_padded_child(answers.back().first,
                             {std::max(std::min(width, size_of(screen).x - px(16)), 1.0F), height},
                             ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleColor();
  ImGui::AlignTextToFramePadding();
  paragraph(words, palette::b);
  for (const auto& [id, label] : answers) {
    beside(label);
    banners.commands.button(id, label);
  }
  kept = ImGui::GetItemRectMax().y - top + ImGui::GetStyle().WindowPadding.y;
  ImGui::EndChild();
  return height + px(4);
}

float draw_game(Banners& banners, float top) {
  const Watch& watch = banners.watch;
  std::vector<std::pair<const char*, const char*>> answers;
  const bool at_end = banners.bench.step() >= banners.bench.timeline().length();
  if (watch.has_game() && watch.has_run() &&
      (!watch.shows_latest() || !(banners.bench.follows_game() || (at_end && watch.holds_game()))))
    answers.emplace_back("follow-game", "Follow");
  if (watch.can_control())
    answers.emplace_back("pause-game", watch.holds_game() ? "Resume it" : "Pause it");
  if (watch.holds_game()) answers.emplace_back("step-game", "Step it");
  if (watch.shows_latest()) answers.emplace_back("save-stretch", "Save a stretch…");
  answers.emplace_back("stop-watching", "Stop watching");
  return draw_question(banners, top, watch.describe(), answers);
}

void draw_banners(const Canvas& canvas, Banners& banners) {
  if (banners.scenery.animation) return;
  const Workbench& bench = banners.bench;
  float top = canvas.camera.screen.min.y + px(banners.overlays.is_on("legend") ? 38 : 8);
  const auto banner = [&](const std::string& words, ImU32 color) {
    top += draw_banner(canvas, top, words, color);
  };
  if (banners.watch.active()) top += draw_game(banners, top);
  if (banners.files.conflict) {
    top += draw_question(banners, top, file_name(bench.document()) + " has changed on disk.",
                         {{"reload", "Reload"}, {"keep-mine", "Keep mine"}});
  }
  if (bench.has_unkept_driving()) {
    top += draw_question(banners, top, "This driving is not in the script.",
                         {{"commit-driving", "Keep"}, {"discard-driving", "Forget"}});
  }
  if (const ScriptedEdit* edit = bench.scripted_edit()) {
    const std::string words = edit->label + " joined the script at step " + grouped(edit->step);
    if (edit->fit_for_start.empty()) {
      banner(words + ", since the run decides what it changed. Edit at step 0 to change the start.",
             palette::b);
    } else {
      top += draw_question(banners, top, words + ". Earlier steps are as they were.",
                           {{"move-to-start", "Make it from the start"}});
    }
  }
  if (banners.reach.result()) {
    top += draw_question(banners, top, banners.reach.describe(),
                         {{"next-finding", "Go to the next"},
                          {"expect-enclosed", "Expect it enclosed"},
                          {"reach", "Close"}});
  }
  if (const std::uint32_t hidden = bench.filter().hidden_layers) {
    top += draw_question(banners, top, "Hidden layers: " + layer_list(hidden) + ".",
                         {{"show-layers", "Show"}});
  }
  if (!banners.actions.loss.empty()) banner(banners.actions.loss, palette::b);
  if (!banners.actions.error.empty())
    banner(banners.actions.error + "\nEscape dismisses this.", palette::alarm);
  if (const std::string& warning = bench.timeline().arrived().warning(); !warning.empty()) {
    banner(warning, palette::b);
  }
  if (!bench.scene().caveat.empty()) banner(bench.scene().caveat, palette::b);
  if (const auto step = bench.timeline().log().divergence()) {
    const bool mended = has_keyframes(bench.scene());
    banner(
        "This replay differs from the recording from step " + std::to_string(*step) + " on." +
            (mended ? " Its keyframes keep putting the bodies back where the game saw them." : ""),
        palette::alarm);
  }
  if (bench.hit()) {
    banner("Breakpoint at step " + std::to_string(bench.step()) + ": " + bench.hit()->reason,
           palette::mtv);
  }
}

}  // namespace

void add_banners_overlay(Parts& parts) { parts.add_overlay({Layer::window, draw_banners}); }

}  // namespace shove::editor
