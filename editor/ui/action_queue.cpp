#include "ui/action_queue.hpp"

#include <utility>

namespace shove::editor {

void ActionQueue::run_deferred() {
  while (pending()) {
    for (const auto& action : std::exchange(deferred_, {})) attempt(action);
  }
}

void ActionQueue::attempt(const std::function<void()>& action) {
  try {
    const ScenePtr before = bench_.document().scene();
    action();
    const Document& document = bench_.document();
    if (document.scene() == before) return;
    // An edit that works shows that the user has moved on.
    error.clear();
    loss = document.lost().empty() ? ""
                                   : document.undo_label() + " also dropped " + document.lost() +
                                         ", of bodies that are gone. Ctrl+Z brings all back.";
  } catch (const std::exception& failure) {
    (dialog_.kind == DialogKind::none ? error : dialog_.error) = failure.what();
  }
}

}  // namespace shove::editor
