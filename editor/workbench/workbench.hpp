#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "workbench/viewer.hpp"

namespace shove::editor {

/// A running game, as the workbench that shows it sees it. Both throw Error if it takes no orders.
class Game {
 public:
  virtual ~Game() = default;
  virtual void edit(const scene::Action& action) = 0;
  /// An empty name lets go.
  virtual void pull(const std::string& name, Vec2 target) = 0;
};

/// A change of bodies that became script.
struct ScriptedEdit {
  std::string label;
  int step = 0;
  std::vector<scene::SetBody> fit_for_start;
  std::weak_ptr<const scene::Scene> result;
};

/// The editor without its window: a Viewer that can change its document. A part that only looks,
/// or only moves in time, names one of the two bases instead.
///
/// A call that throws Error leaves the document as it was.
class Workbench final : public Viewer {
 public:
  explicit Workbench(Document document = Document{}) : Viewer(std::move(document)) {}

  void open(Document document);
  void save(const std::string& path);
  /// See Document::reload.
  void reload();
  /// See Document::exchange_map.
  void exchange_map(MapSource next);
  /// See Document::overrule_disk.
  void overrule_disk() { document_.overrule_disk(); }
  /// Until it is given null or another document, the document is this game's growing run, and edits
  /// go to the game.
  void set_game(Game* game);
  [[nodiscard]] bool shows_game() const override { return game_ != nullptr; }

  /// One undo step: `change` gets a copy of the scene and the present step.
  void edit(const std::string& label, const std::function<void(scene::Scene&, int)>& change);
  /// One undo step, which leaves the run, unkept driving and a recording as they are. Those of a
  /// game's run join it only when it is saved.
  void edit_notes(const std::string& label, const std::function<void(scene::Notes&)>& change);
  /// Replaces the scene with a part of it, as one undo step. See Document::is_excerpt.
  void cut_down_to(const std::string& label, const scene::Scene& part);
  /// Changes each selected body as it is now. During a gesture in a scene of more than
  /// live_trace_limit bodies only the frame shows it at first; the scene follows at the end.
  /// A hinge that the change leaves alone follows its body, unless it `places_hinges`.
  void edit_selection(const std::string& label, const std::function<void(scene::Body&)>& change,
                      bool places_hinges = false);
  /// One undo step, from the start or from this step: see edits_from_start. The anchors of a body
  /// that is resized go with its outline.
  void change_bodies(const std::string& label, const std::vector<scene::SetBody>& changes);
  /// Null unless the last edit joined the script of this step, and either could be made from the
  /// start instead or was meant to be.
  [[nodiscard]] const ScriptedEdit* scripted_edit() const;

  [[nodiscard]] bool can_undo() const { return unkept_driving_ || document_.can_undo(); }
  [[nodiscard]] std::string undo_label() const;
  /// Unkept driving goes first.
  void undo();
  void redo();
  /// See Document::begin_gesture.
  void begin_gesture();
  void end_gesture();
  void cancel_gesture();

  /// Until the gesture ends, each step drives the body towards `target` by scripting its velocity.
  void pull(const std::string& name, Vec2 target);
  /// While playing, drives the first selected body this way. Zero stops it, and ends the undo step.
  void steer(Vec2 way);
  void commit_driving();
  void discard_driving();

  bool edits_from_start = false;  ///< Changes of bodies go to the start, if they are fit for it.
  bool keep_driving = true;       ///< Off: steering and drags stay out of the document.

 private:
  struct Pull {
    std::string name;
    Vec2 target;
    Vec2 own_velocity;  ///< Given back on release, with the chase.
    std::optional<scene::Chase> own_chase;
  };

  struct Steering {
    std::string name;
    float speed = 0;
    Vec2 velocity{0, 0};
  };

  void before_moving() override { commit_preview(); }
  void before_step() override;
  void commit_preview();
  void edit_game(const std::function<void(scene::Scene&, int)>& change);
  void script_velocity(const char* label, const std::string& name, Vec2 velocity,
                       const std::optional<scene::Chase>& chase = {});
  void apply_pull();

  Game* game_ = nullptr;
  std::optional<Pull> pull_;
  std::optional<Steering> steering_;
  ScriptedEdit scripted_;
  ScenePtr driving_before_gesture_;
  int driving_step_ = 0;  ///< The first step that unkept driving changes.
};

}  // namespace shove::editor
