#include "testing/live_sweep.hpp"

#include <algorithm>
#include <utility>

#include <shove/error.hpp>
#include <shove/scene/numbers.hpp>

namespace shove::editor {

void LiveSweep::start(const ScenePtr& scene, const scene::Variation& variation) {
  if (scene->expect.empty())
    throw Error("A sweep needs a test. Pin or expect something first, in the Expectations tab.");
  (void)varied(*scene, variation, variation.low);
  forget();
  variation_ = variation;
  update(scene);
}

void LiveSweep::forget() {
  job_.cancel();
  variation_.reset();
  seen_ = swept_ = nullptr;
  result_ = {};
  pointed_at.reset();
}

void LiveSweep::update(const ScenePtr& scene) {
  try {
    job_.poll();
  } catch (const Error& error) {
    forget();
    throw Error(std::string("Sweep: ") + error.what());
  }
  if (!variation_ || std::exchange(seen_, scene) == scene) return;
  scene::Scene next = *scene;
  scene::Body* body = first_body_named(next, variation_->body);
  if (!body || next.expect.empty()) return forget();
  const std::vector<scene::NamedNumber> numbers = named_numbers(*body);
  const auto number = std::ranges::find(numbers, variation_->field, &scene::NamedNumber::name);
  if (number == numbers.end()) return forget();
  value_ = *number->value;
  next = varied(std::move(next), *variation_, variation_->low);
  next.editor.clear();
  if (swept_ && *swept_ == next) return;
  swept_ = std::make_shared<const scene::Scene>(std::move(next));
  result_ = {};
  job_.start([this, swept = swept_, variation = *variation_](const scene::Progress& progress) {
    return [this, found = sweep(*swept, variation, progress)] { result_ = found; };
  });
}

}  // namespace shove::editor
