#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "live/orders.hpp"
#include "live/playback.hpp"

namespace shove::scene::live {

/// An editor's side of the link: where a game's chunks come from. No call waits.
class Feed {
 public:
  virtual ~Feed() = default;

  /// Passes on what has come, up to `most` bytes. True if anything did, or has_game() changed.
  /// Throws Error for bad bytes; a listener then drops that game, and a follower waits for another
  /// file.
  virtual bool poll(Playback& playback, std::size_t most) = 0;
  [[nodiscard]] virtual bool has_game() const = 0;
  /// Whether what it passes on stays in a file.
  [[nodiscard]] virtual bool has_file() const { return false; }
  /// Only a game that has said it is controllable heeds it.
  virtual void send(const Order& order) = 0;
  /// "port 40123", or the file's name.
  [[nodiscard]] virtual std::string source() const = 0;
};

/// Takes one game at a time, and only one that shows the token which it leaves in `folder`. Port 0
/// is any free one. Throws Error if it cannot listen.
[[nodiscard]] std::unique_ptr<Feed> listen(const std::filesystem::path& folder, std::uint16_t port);
/// Reads a file that a game appends to, from near its end. It need not exist yet, and may be
/// replaced.
[[nodiscard]] std::unique_ptr<Feed> follow(const std::filesystem::path& path);

}  // namespace shove::scene::live
