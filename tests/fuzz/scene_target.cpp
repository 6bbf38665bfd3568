#include <optional>

#include <shove/scene/file.hpp>
#include <shove/scene/runner.hpp>

#include "targets.hpp"

namespace shove::fuzz {
namespace {

/// The state block is read only when a scene starts to play.
void start_playing(scene::Scene scene) {
  constexpr int steps = 2;
  bool quick = scene.settings.iterations <= 16 && scene.settings.threads == 1;
  for (const scene::ScriptEntry& entry : scene.script) {
    quick =
        quick && (entry.step >= steps || !std::holds_alternative<scene::SetSettings>(entry.action));
  }
  scene::Runner runner(std::move(scene));
  while (quick && runner.step_index() < steps) runner.step();
}

}  // namespace

bool try_scene(std::string_view bytes) {
  scene::Scene scene;
  try {
    scene = scene::parse(bytes, "input");
  } catch (const Error& error) {
    const std::string_view message = error.what();
    promise(message.starts_with("input:") && message[6] >= '1' && message[6] <= '9',
            "a refusal names the file and the line");
    return false;
  }
  const std::string saved = to_json(scene);
  const scene::Scene again = scene::parse(saved);
  promise(again == scene, "a saved scene reads back the same");
  promise(to_json(again) == saved, "saving is stable");
  start_playing(std::move(scene));
  return true;
}

}  // namespace shove::fuzz
