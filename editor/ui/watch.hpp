#pragma once

#include <memory>
#include <string>
#include <vector>

#include "live/feed.hpp"

#include "ui/files.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// Takes in a running game, and shows its latest run on the workbench unless the user is busy
/// there.
class Watch final : public Game {
 public:
  Watch(Workbench& bench, Files& files) : bench_(bench), files_(files) {}

  /// Null stops. The run that is shown then becomes an ordinary recording.
  void start(std::unique_ptr<scene::live::Feed> feed);
  /// True if there is something new to show. Throws Error for what a game sent.
  bool update();

  [[nodiscard]] bool active() const { return feed_ != nullptr; }
  [[nodiscard]] bool has_game() const { return feed_ && feed_->has_game(); }
  [[nodiscard]] bool can_control() const { return has_game() && playback_.status.controllable; }
  [[nodiscard]] bool holds_game() const { return has_game() && playback_.status.held; }
  /// One line on how things stand.
  [[nodiscard]] std::string describe() const;

  [[nodiscard]] bool has_run() const { return latest_ != nullptr; }
  [[nodiscard]] bool shows_latest() const { return bench_.document().scene() == latest_; }
  /// Shows the latest run, and follows it if it still grows.
  void show_latest();
  /// The one before, as after a restart of the game.
  [[nodiscard]] bool has_previous() const { return previous_ != nullptr; }
  void show_previous() { show(previous_, "The game's previous run"); }

  /// See scene::live::Allow.
  void allow(std::optional<std::uint32_t> steps);
  void edit(const scene::Action& action) override;
  void pull(const std::string& name, Vec2 target) override;

 private:
  void show(ScenePtr run, std::string title);
  void take_in(bool was_at_end, bool was_held);
  void send(const scene::live::Order& order);
  void send_breakpoints();
  [[nodiscard]] BodyId id_of(const std::string& name) { return playback_.run().id_of(name); }

  Workbench& bench_;

  Files& files_;
  std::unique_ptr<scene::live::Feed> feed_;
  scene::live::Playback playback_;
  ScenePtr latest_;
  ScenePtr previous_;
  bool grows_ = false;                             ///< A game still adds to `latest_`.
  std::vector<scene::live::BreakAt> breakpoints_;  ///< As the game has them.
};

}  // namespace shove::editor
