// The Workbench with a running game's recording as its document.

#include <algorithm>
#include <utility>

#include <shove/error.hpp>
#include <shove/scene/edit.hpp>

#include "workbench/workbench.hpp"

namespace shove::editor {

void Workbench::set_game(Game* game) {
  if (!game) {
    pull_.reset();
    steering_.reset();
  }
  if (!game && follows_game()) go_to(horizon());
  game_ = game;
}

void Workbench::edit_game(const std::function<void(scene::Scene&, int)>& change) {
  if (!follows_game() && step() < horizon())
    throw Error(
        "A game's past cannot be changed. Follow the game, or stop watching to edit its "
        "recording.");
  const scene::Runner& present = timeline_.present();
  // With a state block, each change of a body becomes a script entry.
  scene::Scene before{
      .settings = present.world().settings(), .pairs = present.pairs(), .state = "{}"};
  for (const BodyId id : present.world().bodies()) before.bodies.push_back(present.body(id));
  scene::Scene after = before;
  change(after, 0);
  std::vector<scene::ScriptEntry> entries = std::exchange(after.script, {});
  if (after.settings != before.settings) {
    validate(after.settings);
    entries.emplace_back().action =
        scene::SetSettings{std::exchange(after.settings, before.settings)};
  }
  const bool chases = std::ranges::any_of(entries, [](const scene::ScriptEntry& entry) {
    const scene::Body* body = scene::values_of(entry.action);
    return body && body->chase;
  });
  if (chases || after != before)
    throw Error("A game has no such thing to change. Stop watching to edit its recording.");
  for (const scene::ScriptEntry& entry : entries) game_->edit(entry.action);
}

}  // namespace shove::editor
