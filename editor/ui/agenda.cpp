#include "ui/agenda.hpp"

#include <utility>

namespace shove::editor {

void Agenda::run_deferred() {
  while (pending()) {
    for (const auto& action : std::exchange(deferred_, {})) attempt(action);
  }
}

void Agenda::attempt(const std::function<void()>& action) {
  try {
    const ScenePtr before = bench_.document().scene();
    action();
    // An edit that works shows that the user has moved on.
    if (bench_.document().scene() != before) error.clear();
  } catch (const std::exception& failure) {
    (dialog_.kind == DialogKind::none ? error : dialog_.error) = failure.what();
  }
}

}  // namespace shove::editor
