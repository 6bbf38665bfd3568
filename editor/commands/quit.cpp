#include "ui/files.hpp"
#include "ui/parts.hpp"

namespace shove::editor {

void add_quit_commands(Parts& parts) {
  parts.add_commands({
      {"quit", "File/quit", "Quit", "Ctrl+Q", "",
       [](Files& files) { files.unless_work_is_lost([&] { files.quit(); }); }},
  });
}

}  // namespace shove::editor
