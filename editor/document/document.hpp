#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include <shove/scene/scene.hpp>

#include "document/map_source.hpp"

namespace shove::editor {

using ScenePtr = std::shared_ptr<const scene::Scene>;

/// A scene, its file and its undo history. The scene is always valid.
class Document {
 public:
  /// The oldest undo steps are forgotten when the history outgrows this.
  static constexpr std::size_t default_budget = std::size_t{128} << 20U;

  /// Throws Error for an invalid scene.
  explicit Document(scene::Scene scene = {}, std::string path = {},
                    std::size_t budget = default_budget);

  /// A scene taken from a map. It has no path, so that no save can replace the map.
  Document(scene::Scene scene, MapSource map);

  /// A game's run, which its owner keeps valid and may go on changing. It has no path.
  Document(ScenePtr run, std::string title);

  /// Whether its file, or the game that it came from, holds a recording. An edit ends a scene's
  /// being one.
  [[nodiscard]] bool is_of_recording() const { return of_recording_; }
  /// Whether the scene is only a part of what its file holds. It follows undo and redo.
  [[nodiscard]] bool is_excerpt() const { return versions_[current_].excerpt; }
  void mark_as_excerpt() { versions_[current_].excerpt = true; }
  /// Whether only a save that names the file may replace it.
  [[nodiscard]] bool spares_file() const { return of_recording_ || is_excerpt(); }
  /// Empty unless it came from a game.
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const ScenePtr& scene() const;
  /// The scene as an undo would leave it. Needs can_undo().
  [[nodiscard]] const ScenePtr& scene_before() const { return versions_[current_ - 1].scene; }
  /// Null unless the scene came from a map. It follows undo and redo.
  [[nodiscard]] const MapSource* map() const { return versions_[current_].map.get(); }
  /// Takes another import of the map, as an undo step: see exchange_map. Throws Error for an
  /// invalid result, and changes nothing.
  void exchange_map(MapSource next);
  /// Empty until the scene has a file.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool modified() const { return scene() != saved_; }
  /// Atomic. Throws Error and changes nothing if the file cannot be written.
  void save(const std::string& path);
  /// For a scene that its file does not hold.
  void mark_unsaved() { saved_.reset(); }
  /// For a scene that began from an older version of its file.
  void mark_changed_on_disk() { stamp_.clear(); }

  /// True if something else has written or removed the file since it was read or saved.
  [[nodiscard]] bool changed_on_disk() const;
  /// Takes the file's scene, as an undo step. Throws Error and changes nothing if it is bad.
  void reload(int step = 0);
  /// Keeps this scene, as unsaved, and stops reporting the file's present change.
  void overrule_disk();

  /// Makes `next` the scene, as one undo step made at `step` of the run. An edit that changes
  /// nothing is dropped. Throws Error for an invalid scene, and changes nothing.
  void commit(scene::Scene next, std::string label, int step = 0);

  /// Of the edit just made: see lost_with_bodies.
  [[nodiscard]] const std::string& lost() const { return lost_; }

  /// The commits from here to end_gesture() become one undo step.
  void begin_gesture();
  void end_gesture();
  void cancel_gesture();
  [[nodiscard]] bool in_gesture() const { return in_gesture_; }

  [[nodiscard]] bool can_undo() const { return current_ > 0; }
  [[nodiscard]] bool can_redo() const { return current_ + 1 < versions_.size(); }
  /// Empty when there is nothing to undo or redo.
  [[nodiscard]] std::string undo_label() const;
  [[nodiscard]] std::string redo_label() const;
  /// Each needs its can_ function to hold, and returns the step at which the edit was made.
  int undo();
  int redo();

 private:
  struct Version {
    ScenePtr scene;
    std::string label;
    int step = 0;
    std::shared_ptr<const MapSource> map;  ///< push() carries it on from the version before.
    bool excerpt = false;                  ///< Likewise.
  };

  void push(Version version);

  std::vector<Version> versions_;
  std::size_t current_ = 0;
  Version draft_;  ///< What the gesture has made so far.
  bool in_gesture_ = false;
  ScenePtr saved_;
  std::string path_;
  std::string title_;
  std::string lost_;
  bool of_recording_ = false;
  std::string stamp_;  ///< The file's time and size.
  std::size_t budget_ = default_budget;
};

/// Its file, or else the map that it came from, or else empty.
[[nodiscard]] const std::string& origin_of(const Document& document);
/// That file's name without its folder, or else its title, or "Untitled".
[[nodiscard]] std::string file_name(const Document& document);

}  // namespace shove::editor
