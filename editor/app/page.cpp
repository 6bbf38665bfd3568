// The editor in a browser. The page's script has the loop, and calls what is exported here.

#include <optional>
#include <ranges>

#include <emscripten.h>
#include <emscripten/html5.h>

#include "app/frames.hpp"
#include "platform/page_calls.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/files.hpp"
#include "ui/opener.hpp"
#include "ui/persistence.hpp"
#include "ui/watch.hpp"

namespace shove::editor {
namespace {

using platform::take_page_text;

/// How the page was opened. program.ts has the same numbers.
enum class Opened { plainly, again, on_bug, by_game };

struct Page {
  Editor editor{Document{}};
  Input input;
  std::optional<Frames> frames;  ///< None while there is no WebGL context.
};

/// It lasts as long as the tab.
Page* page = nullptr;

template <class Service>
Service& service() {
  return page->editor.get<Service>();
}

const char* page_clipboard() {
  page_give_clipboard();
  return from_clipboard(take_page_text());
}

void set_page_clipboard(const char* text) { page_copy(for_clipboard(text).c_str()); }

void open_bug_text(const std::string& text) {
  service<Files>().open_bug(bug_from_text(text, "The shared scene"));
}

}  // namespace

extern "C" {

/// The text is the bug, if there is one. False without WebGL 2.
EMSCRIPTEN_KEEPALIVE bool shove_start(Opened opened) {
  const std::string bug = take_page_text();
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.antialias = attributes.depth = false;
  const auto context = emscripten_webgl_create_context("canvas", &attributes);
  if (context == 0) return false;
  emscripten_webgl_make_context_current(context);

  page = new Page;
  if (opened != Opened::by_game) service<Files>().open_demo();
  auto& persistence = service<Persistence>();
  persistence.restore_from("/state");
  // Whoever came for a bug or a game is not asked about older work. The File menu still has it.
  if (opened == Opened::on_bug || opened == Opened::by_game)
    service<Dialog>().kind = DialogKind::none;
  service<ActionQueue>().attempt([&] {
    if (opened == Opened::again) persistence.recover();
    if (opened == Opened::on_bug) open_bug_text(bug);
    if (opened == Opened::by_game) service<Watch>().start(listen_to_opener());
  });
  return true;
}

/// At the start, and whenever the browser takes the context away or gives it back.
EMSCRIPTEN_KEEPALIVE void shove_set_context(bool usable, float scale) {
  page->frames.reset();
  if (!usable) return;
  page->frames.emplace(page->editor, page->input, scale);
  compat::set_clipboard<page_clipboard, set_page_clipboard>();
  page->input.owe_frames();
}

/// Between frames. True if one is wanted.
EMSCRIPTEN_KEEPALIVE bool shove_attend() {
  if (!page->frames) return false;
  page->frames->attend();
  return page->frames->wanted();
}

EMSCRIPTEN_KEEPALIVE void shove_frame(int width, int height, float scale) {
  page->frames->make(width, height, scale);
  const ActionQueue& actions = service<ActionQueue>();
  const Dialog& dialog = service<Dialog>();
  const bool refuses = dialog.kind != DialogKind::none && !dialog.error.empty();
  const std::string& message = refuses                 ? dialog.error
                               : actions.error.empty() ? actions.notice
                                                       : actions.error;
  page_show(page->editor.title().c_str(), message.c_str(), ImGui::GetMouseCursor(),
            ImGui::GetIO().WantTextInput);
}

/// See InputEvent, whose text is the text. True if that makes a shortcut.
EMSCRIPTEN_KEEPALIVE bool shove_input(InputEvent::Kind kind, float x, float y, int code, bool down,
                                      bool repeats, bool ctrl, bool shift, bool other_modifier) {
  const InputEvent event{kind,           {x, y},          code, down, repeats, ctrl, shift,
                         other_modifier, take_page_text()};
  page->input.push(event);
  return kind == InputEvent::Kind::key && service<Commands>().with_shortcut(event.shortcut());
}

/// The text is their paths, parted by zero bytes. A `purpose` below 0 is a drop.
EMSCRIPTEN_KEEPALIVE void shove_take_files(int purpose) {
  std::vector<std::string> paths;
  for (const auto path : std::views::split(take_page_text(), '\0'))
    paths.emplace_back(path.begin(), path.end());
  const auto kind = purpose < 0 ? DialogKind::open : static_cast<DialogKind>(purpose);
  service<ActionQueue>().defer([kind, paths] { service<Files>().open_picked(kind, paths); });
}

// Each of these three acts on the text.

EMSCRIPTEN_KEEPALIVE void shove_open_bug() {
  service<ActionQueue>().defer([text = take_page_text()] { open_bug_text(text); });
}

EMSCRIPTEN_KEEPALIVE void shove_run_command() { service<Commands>().run(take_page_text()); }

EMSCRIPTEN_KEEPALIVE void shove_show_error() {
  service<ActionQueue>().defer([text = take_page_text()] { throw Error(text); });
}

EMSCRIPTEN_KEEPALIVE const char* shove_own_copy() {
  return service<Persistence>().own_copy().c_str();
}

/// Brings the copy of the document up to date, and those of a game's runs if the tab is `leaving`.
/// True if there is unsaved work.
EMSCRIPTEN_KEEPALIVE bool shove_keep_work(bool leaving) {
  service<ActionQueue>().attempt([&] {
    service<Persistence>().keep_work();
    if (leaving) service<GameRuns>().finish_copies();
  });
  return service<Workbench>().document().modified() || !service<GameRuns>().unsaved().empty();
}

}  // extern "C"

}  // namespace shove::editor
