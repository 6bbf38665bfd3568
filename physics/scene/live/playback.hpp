#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "tape/chunks.hpp"
#include "tape/transcriber.hpp"

namespace shove::scene::live {

/// Turns the chunks of a game, in pieces of any size, into its latest run.
class Playback {
 public:
  /// At the first checkpoint beyond either, a new run begins, so that watching can go on for ever.
  static constexpr std::size_t max_run_weight = std::size_t{256} << 20U;
  static constexpr int max_run_steps = 30'000;

  /// Throws Error for bad bytes. The run then stays as far as it had come.
  void take(std::string_view bytes);
  /// Forgets any piece of a chunk, and waits for a start.
  void interrupt();

  /// Its scene is null until there is a run.
  [[nodiscard]] tape::Transcriber& run() { return run_; }
  [[nodiscard]] const tape::Transcriber& run() const { return run_; }

  tape::GameStatus status;
  bool ended = false;  ///< The game has said so.

 private:
  void take_chunk(const tape::ChunkHeader& header, std::string_view packed);

  std::string unread_;
  bool interrupted_ = true;
  tape::Transcriber run_{tape::Transcriber::Mode::live};
};

}  // namespace shove::scene::live
