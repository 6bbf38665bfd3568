#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace shove::editor {

/// A file's time and size, which change when it is written. Empty if there is no such file.
[[nodiscard]] inline std::string stamp_of(const std::string& path) {
  std::error_code failure;
  const auto time = std::filesystem::last_write_time(path, failure).time_since_epoch().count();
  const auto size = std::filesystem::file_size(path, failure);
  return failure ? ""
                 : std::to_string(static_cast<std::int64_t>(time)) + " " + std::to_string(size);
}

}  // namespace shove::editor
