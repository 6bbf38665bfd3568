#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "debug/breakpoint.hpp"
#include "debug/step_walk.hpp"
#include "document/document.hpp"
#include "document/notes.hpp"
#include "document/placing.hpp"
#include "timeline/timeline.hpp"
#include "workbench/frame.hpp"
#include "workbench/rehearsal.hpp"
#include "workbench/selection.hpp"

namespace shove::editor {

/// A running game, as the workbench that shows it sees it. Both throw Error if it takes no orders.
class Game {
 public:
  virtual ~Game() = default;
  virtual void edit(const scene::Action& action) = 0;
  /// An empty name lets go.
  virtual void pull(const std::string& name, Vec2 target) = 0;
};

/// The editor without its window: a document, a place in its run, and a selection.
///
/// A call that throws Error leaves the document as it was.
class Workbench {
 public:
  explicit Workbench(Document document = Document{});
  /// The frame points into the timeline.
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  void open(Document document);
  /// How often open() has been called.
  [[nodiscard]] int openings() const { return openings_; }
  void save(const std::string& path);
  [[nodiscard]] const Document& document() const { return document_; }
  /// See Document::reload.
  void reload();
  /// See Document::exchange_map.
  void exchange_map(MapSource next);
  /// See Document::overrule_disk.
  void overrule_disk() { document_.overrule_disk(); }
  /// The document's scene, or the take if there is one.
  [[nodiscard]] const ScenePtr& running_scene() const { return take_ ? take_ : document_.scene(); }
  [[nodiscard]] const scene::Scene& scene() const { return *running_scene(); }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }

  /// Until it is given null or another document, the document is this game's growing run: time
  /// ends at the game's last step, and edits go to the game.
  void set_game(Game* game);
  [[nodiscard]] bool shows_game() const { return game_ != nullptr; }
  /// See Timeline::take_in_growth.
  void take_in_growth(int unchanged_step);
  /// Goes to the game's last step, and keeps up with it until paused.
  void follow_game();
  [[nodiscard]] bool follows_game() const { return following_; }

  /// What to draw. Valid until the next call that changes anything.
  [[nodiscard]] const Frame& frame();
  [[nodiscard]] const FrameFilter& filter() const { return filter_; }
  void set_filter(const FrameFilter& filter) {
    filter_ = filter;
    framed_trace_ = 0;
    changed();
  }
  /// Grows whenever the frame or the log may have changed.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Of the step that led to step().
  [[nodiscard]] const Trace& trace() { return timeline_.trace(); }
  /// The same, or null at step 0 and while time runs in a scene of over live_trace_limit bodies.
  [[nodiscard]] const Trace* trace_if_cheap();

  [[nodiscard]] const Selection& selection() const { return selection_; }
  void select(Selection selection);
  [[nodiscard]] const Notes& notes() const { return notes_; }
  /// One undo step, which leaves the run, a take and a recording as they are. Those of a game's run
  /// join it only when it is saved.
  void edit_notes(const std::string& label, const std::function<void(Notes&)>& change);
  /// Throws Error if the body is locked.
  void refuse_locked(const std::string& name) const;

  /// Lets time pass, and goes on with long jobs until the deadline.
  void update(double seconds, Deadline deadline = {});
  /// True while update() has work to do.
  [[nodiscard]] bool busy() const;

  /// The step that is shown, or that a seek is on its way to.
  [[nodiscard]] int step() const { return target_; }
  [[nodiscard]] bool seeking() const { return timeline_.step() != target_; }
  /// 1 plays forwards, -1 backwards, and 0 pauses.
  void play(int direction);
  [[nodiscard]] int direction() const { return direction_; }
  /// Pauses, and leaves the journey to update().
  void go_to(int step);
  /// Also selects these bodies.
  void go_to(int step, const std::vector<std::string>& bodies);
  /// Goes to the deepest overlap of the steps so far, and selects its pair. False if there is none.
  bool go_to_deepest_overlap();
  /// To the next whole step in `direction`.
  void step_by(int direction);

  /// Set while inside the step that leads to step().
  [[nodiscard]] std::optional<Moment> moment() const { return moment_; }
  /// Does nothing if the step has no such moment.
  void show(Moment moment);
  /// Moves through the inside of steps. False if no such stop is near; then nothing changes.
  bool walk(Stride stride, int direction);

  /// The breakpoint that stopped the run here, if any.
  [[nodiscard]] const std::optional<BreakHit>& hit() const { return hit_; }

  /// One undo step: `change` gets a copy of the scene and the present step.
  void edit(const std::string& label, const std::function<void(scene::Scene&, int)>& change);
  /// Replaces the scene with a part of it, as one undo step. See Document::is_excerpt.
  void cut_down_to(const std::string& label, const scene::Scene& part);
  /// Changes each selected body as it is now. During a gesture in a scene of more than
  /// live_trace_limit bodies only the frame shows it at first; the scene follows at the end.
  /// A hinge that the change leaves alone follows its body, unless it `places_hinges`.
  void edit_selection(const std::string& label, const std::function<void(scene::Body&)>& change,
                      bool places_hinges = false);
  /// Gives the body a name that begins with `stem`, and selects it.
  void add(const std::string& stem, const BodyDef& def);
  /// Adds a copy of the bodies, their pair rules and their groups for each move, and selects them.
  void add_copies(const std::string& label, const scene::Scene& part,
                  std::span<const RigidMove> moves);
  /// The selected bodies as they are now, with their groups and the rules among them. It is a valid
  /// scene unless one chases a body outside it.
  [[nodiscard]] scene::Scene selected_part();
  /// Moves the second of two selected bodies to overlap the first by `depth`.
  void set_overlap(float depth);
  /// Turns the selected hinged bodies about their pivots, to this angle.
  void swing_selection(float angle);
  /// To that body, where they stand. An empty name detaches them.
  void attach_selection(const std::string& owner);
  /// The run as an edit finds it, with the rehearsed edit if there is one.
  [[nodiscard]] const scene::Runner& present();
  /// Those that exist now, as they are now.
  [[nodiscard]] std::vector<scene::Body> selected_bodies();
  void remove_selection();
  void rename(Renames renames);
  /// Keeps the take, whose entries are counted too. See editor::move_script.
  void move_script(std::size_t first, std::size_t count, int step);
  [[nodiscard]] bool can_undo() const { return take_ || document_.can_undo(); }
  [[nodiscard]] std::string undo_label() const;
  /// A take goes first.
  void undo();
  void redo();
  /// See Document::begin_gesture.
  void begin_gesture();
  void end_gesture();
  void cancel_gesture();
  /// Until the gesture ends, each step drives the body towards `target` by scripting its velocity.
  void pull(const std::string& name, Vec2 target);
  /// While playing, drives the first selected body this way. Zero stops it, and ends the undo step.
  void steer(Vec2 direction);
  /// A take is steering and drags that play, but are no part of the document.
  [[nodiscard]] bool has_take() const { return take_ != nullptr; }
  void keep_take();
  void drop_take();

  bool keep_driving = true;  ///< Off: steering and drags make a take.
  float speed = 1;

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

  void arrive();
  [[nodiscard]] const scene::Runner& shown_runner();
  void commit_rehearsal();
  void edit_game(const std::function<void(scene::Scene&, int)>& change);
  /// How far time can go.
  [[nodiscard]] int horizon() const {
    return game_ ? timeline_.length() : std::numeric_limits<int>::max();
  }
  /// From the document, if they have changed there.
  void read_notes();
  void scene_changed();
  void play_forwards(int steps, Deadline deadline);
  void script_velocity(const char* label, const std::string& name, Vec2 velocity,
                       const std::optional<scene::Chase>& chase = {});
  void apply_pull();

  Document document_;
  Timeline timeline_;
  Selection selection_;
  FrameFilter filter_;
  Notes notes_;
  std::string notes_text_;  ///< The document's, as last read.
  Game* game_ = nullptr;
  bool following_ = false;
  int openings_ = 0;
  int target_ = 0;
  int direction_ = 0;
  double owed_steps_ = 0;
  bool settled_ = false;
  std::optional<Moment> moment_;
  std::optional<BreakHit> hit_;
  std::optional<Pull> pull_;
  std::optional<Steering> steering_;
  std::optional<Rehearsal> rehearsal_;
  ScenePtr take_;
  ScenePtr take_before_gesture_;
  int take_step_ = 0;  ///< The first step that the take changes.
  std::uint64_t revision_ = 1;
  bool frame_is_stale_ = true;
  Frame frame_;
  std::uint64_t framed_trace_ = 0;  ///< The serial of the trace whose moment it shows, or 0.
  Trace survey_;

  void changed() {
    ++revision_;
    frame_is_stale_ = true;
    settled_ = false;
  }
};

}  // namespace shove::editor
