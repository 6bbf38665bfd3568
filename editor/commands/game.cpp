#include <shove/scene/paths.hpp>

#include "platform/host.hpp"
#include "ui/files.hpp"
#include "ui/opener.hpp"
#include "ui/parts.hpp"
#include "ui/watch.hpp"

namespace shove::editor {

void add_game_commands(Parts& parts) {
  const auto can_control = [](Watch& watch) { return watch.can_control(); };
  const auto listen = [](Watch& watch) {
    if constexpr (platform::in_browser) {
      watch.start(listen_to_opener());
    } else {
      watch.start(scene::live::listen(scene::state_folder(), 0));
    }
  };
  parts.add_commands({
      {"listen", "Game/watch", "Listen for a game", "",
       platform::in_browser ? "The one that opened this window."
                            : "One that has called recorder.stream().",
       listen, [](Watch& watch) { return !watch.active(); }},
      {"stop-watching", "Game/watch", "Stop watching", "",
       "The run stays, as a recording that can be edited.",
       [](Watch& watch) { watch.start(nullptr); }, [](Watch& watch) { return watch.active(); }},
      {"follow-game", "Game/runs", "Follow the game", "Ctrl+End",
       "Goes to its last step, and keeps up.",
       [](Watch& watch, Files& files) { files.unless_work_is_lost([&] { watch.show_latest(); }); },
       [](Watch& watch) { return watch.has_run(); }},
      {"previous-run", "Game/runs", "Show its previous run", "",
       "As it was before the game started again. Once more goes further back.",
       [](Watch& watch, Files& files) {
         files.unless_work_is_lost([&] { watch.show_previous(); });
       },
       [](Watch& watch) { return watch.has_previous(); }},
      {"pause-game", "Game/control", "Pause or resume the game", "Ctrl+Space",
       "The game must allow it.",
       [](Watch& watch) { watch.allow(watch.holds_game() ? std::nullopt : std::optional(0U)); },
       can_control, [](Watch& watch) { return watch.holds_game(); }},
      {"step-game", "Game/control", "Let the game take one step", "Ctrl+.", "",
       [](Watch& watch) { watch.allow(1); }, can_control},
  });
}

}  // namespace shove::editor
