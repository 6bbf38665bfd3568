#pragma once

#include <optional>
#include <string>

#include "document/document.hpp"
#include "platform/folder_lock.hpp"

namespace shove::editor {

/// Keeps a copy of unsaved work, and finds the copies of editors that died.
///
/// Each editor locks a folder of its own below `root`. The system lifts the lock when it ends.
class Recovery {
 public:
  /// What an editor left behind.
  struct Orphan {
    std::string original_path;  ///< Empty if it was untitled.
    bool of_game = false;       ///< It is the run of a game that was watched.
  };

  /// The copy outlives this object: only forget() removes it.
  explicit Recovery(std::string root) : root_(std::move(root)) {}
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;
  ~Recovery() = default;

  /// Writes the copy if it is out of date, or removes it once the work is saved. Throws Error.
  void keep(const Document& document);
  /// Writes a game's run as the copy. Throws Error.
  void keep_run(const scene::Scene& run);
  void forget();
  /// Empty while there is no copy.
  [[nodiscard]] const std::string& own_folder() const { return own_.path; }

  /// Claims the newest orphan, so that no other editor offers it too. Removes what a kill left
  /// of a copy that was never finished.
  [[nodiscard]] std::optional<Orphan> find_orphan();
  /// The claimed orphan as a modified document, whose copy it becomes. Throws Error.
  [[nodiscard]] Document recover();
  void discard_orphan();

 private:
  struct Folder {
    std::string path;
    platform::FolderLock lock;
  };

  void make_own_folder();
  static void remove(Folder& folder);

  std::string root_;
  Folder own_;
  Folder orphan_;
  ScenePtr kept_;
};

}  // namespace shove::editor
