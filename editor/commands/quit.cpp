#include "platform/host.hpp"
#include "ui/files.hpp"
#include "ui/parts.hpp"

namespace shove::editor {

void add_quit_commands(Parts& parts) {
  if (platform::in_browser) return;  // The tab asks before it closes.
  parts.add_commands({
      {"quit", "File/quit", "Quit", "Ctrl+Q", "",
       [](Files& files) { files.unless_work_is_lost([&] { files.quit(); }); }},
  });
}

}  // namespace shove::editor
