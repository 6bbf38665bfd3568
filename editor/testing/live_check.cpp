#include "testing/live_check.hpp"

#include <utility>

namespace shove::editor {

void LiveCheck::update(const ScenePtr& scene) {
  job_.poll();
  if (std::exchange(asked_, scene) == scene) return;
  job_.cancel();
  if (scene->expect.empty()) return;
  job_.start([this, scene](const scene::Progress& progress) {
    return [this, scene, report = scene::check(*scene, progress)] {
      judged_ = scene;
      report_ = report;
    };
  });
}

const scene::Verdict* LiveCheck::verdict(const scene::Scene& scene, std::size_t index) const {
  const bool known =
      index < report_.verdicts.size() && judged_->expect[index] == scene.expect[index];
  return known ? &report_.verdicts[index] : nullptr;
}

}  // namespace shove::editor
