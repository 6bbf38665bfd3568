#pragma once

#include <string>

#include "document/document.hpp"
#include "timeline/deadline.hpp"
#include "ui/services.hpp"

namespace shove::editor {

/// The whole interface, with no window and no GL. It owns the parts and their services, which know
/// nothing of it.
class Editor {
 public:
  explicit Editor(Document document);

  /// Runs what was deferred, then lets time pass.
  void update(double seconds, Deadline deadline = {});
  /// Takes in what a watched game has sent, as update() does too. True if there was anything.
  bool attend_to_game();
  /// Between ImGui::NewFrame and ImGui::Render.
  void draw();
  /// Runs the command with this shortcut, such as "Ctrl+Z", unless a field or dialog has the keys.
  /// Those of the File menu work in a field too. Any shortcut closes an open menu, and Escape then
  /// does nothing else.
  void press_keys(const std::string& shortcut);
  /// Runs the command once a field that is being typed in has been applied, and not if that fails.
  void run_after_typing(const std::string& id);
  /// The way that the held keys point.
  void steer(Vec2 direction) { steering_ = direction; }
  /// True while more frames are needed without input.
  [[nodiscard]] bool busy();
  /// True while a check, a suite, a comparison, a sweep, a reach or a shrink runs on its thread.
  [[nodiscard]] bool testing();
  [[nodiscard]] std::string title();

  template <class Service>
  [[nodiscard]] Service& get() {
    return services_.get<Service>();
  }

 private:
  void run_waiting_command();

  Services services_;
  Vec2 steering_{0, 0};
  std::string after_typing_;  ///< The id of a command that waits for the next frame.
  int opening_ = 0;
  bool closes_menus_ = false;
  bool drawn_ = false;
};

}  // namespace shove::editor
