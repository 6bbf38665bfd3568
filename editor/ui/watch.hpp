#pragma once

#include <memory>
#include <string>
#include <vector>

#include <shove/scene/live.hpp>

#include "ui/files.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// Takes in a running game, and shows its latest run on the workbench unless the user is busy
/// there.
class Watch final : public Game {
 public:
  Watch(Workbench& bench, Files& files, GameRuns& runs)
      : bench_(bench), files_(files), runs_(runs) {}

  /// Null stops. The run that is shown then becomes an ordinary recording.
  void start(std::unique_ptr<scene::live::Feed> feed);
  /// True if there is something new to show. Throws Error for what a game sent.
  bool update();

  [[nodiscard]] bool active() const { return feed_ != nullptr; }
  [[nodiscard]] bool has_game() const { return feed_ && feed_->has_game(); }
  [[nodiscard]] bool can_control() const { return feed_ && feed_->is_controllable(); }
  [[nodiscard]] bool holds_game() const { return feed_ && feed_->is_held(); }
  /// One line on how things stand.
  [[nodiscard]] std::string describe() const;

  [[nodiscard]] bool has_run() const { return runs_.latest() != nullptr; }
  [[nodiscard]] bool shows_latest() const { return bench_.document().scene() == runs_.latest(); }
  /// Shows the latest run, and follows it if it still grows.
  void show_latest();
  /// The run before the one that is shown, as after a restart of the game.
  [[nodiscard]] bool has_previous() const { return runs_.before(nullptr) != nullptr; }
  void show_previous() { show(runs_.before(bench_.document().scene())); }
  /// Stops watching, and offers to save the latest unsaved run. Then it goes on to quit.
  void save_before_quitting();

  /// See scene::live::Allow.
  void allow(std::optional<std::uint32_t> steps);
  void edit(const scene::Action& action) override;
  void pull(const std::string& name, Vec2 target) override;

 private:
  void show(ScenePtr run);
  void take_in(bool was_at_end, bool was_held);
  void send(const scene::live::Order& order);
  void send_breakpoints();
  [[nodiscard]] BodyId id_of(const std::string& name) const {
    return feed_ ? feed_->id_of(name) : BodyId{};
  }

  Workbench& bench_;
  Files& files_;
  GameRuns& runs_;
  std::unique_ptr<scene::live::Feed> feed_;
  bool grows_ = false;                             ///< A game still adds to the latest run.
  std::vector<scene::live::BreakAt> breakpoints_;  ///< As the game has them.
};

}  // namespace shove::editor
