#pragma once

#include <filesystem>
#include <string_view>

#include "system/files.hpp"

namespace shove::scene::system {

// These throw std::system_error.

/// Writes and flushes. A null file throws the errno that opening it left.
void write_all(std::FILE* file, std::string_view bytes);
/// Also syncs and closes.
void write_to_disk(File file, std::string_view bytes);

/// A hidden file that gets its real name only once it is whole. Otherwise it is removed: by the
/// destructor, or after a kill by the next draft in its folder. Calls throw std::system_error.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& folder);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Gives it the permissions of that file, and its owner. False if it cannot have the owner.
  [[nodiscard]] bool take_access_of(const std::filesystem::path& model);
  /// All of its content, to the disk.
  void write(std::string_view bytes);
  /// Replaces any file of that name, which must be in the same folder.
  void publish(const std::filesystem::path& target);

 private:
  std::filesystem::path path_;  ///< Empty once it is published.
  File file_;
  File claim_;
};

/// The folder that holds the file: "." for a bare name.
[[nodiscard]] std::filesystem::path folder_of(const std::filesystem::path& file);

}  // namespace shove::scene::system
