#pragma once

#include <future>
#include <limits>
#include <string>

#include <shove/scene/recorder.hpp>

#include "world.hpp"

/// The recorder, and what C is lent of it.
struct shove_recorder {
  shove_recorder(shove_world* world, const shove_recorder_options& options)
      : recorder(shove::c::engine(world), options.seconds,
                 static_cast<std::size_t>(std::min<std::uint64_t>(
                     options.max_bytes, std::numeric_limits<std::size_t>::max()))) {
    shove::c::check_reserved(options, "options");
  }

  shove::scene::Recorder recorder;
  std::future<void> saving;
  bool paused = false;  ///< Its `while_paused` is running.
  mutable shove::scene::RecorderStatus status;
  mutable std::string bytes;
};
