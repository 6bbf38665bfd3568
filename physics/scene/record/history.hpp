#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include <shove/scene/scene.hpp>

#include "play/state.hpp"

// What a Recorder holds. Steps are the world's own: World::step_count.

namespace shove::scene::record {

struct Added {
  BodyId id;
  BodyDef body;
};

struct Changed {
  BodyId id;
  BodyDef before;
  BodyDef after;
};

struct Removed {
  BodyId id;
};

struct Queried {
  Query query;    ///< Without the name to ignore, which is given out only when saving.
  BodyId ignore;  ///< Null unless the body existed.
};

/// World::restore went back to some point among this step's calls; the digests tell which.
struct Rewound {
  std::uint64_t values = 0;  ///< The sum of the digests of the settings and of each body.
  std::uint64_t memory = 0;
  std::uint64_t rules = 0;
};

using Call = std::variant<Added, Changed, Removed, Settings, RuledPair, Queried, Rewound>;

/// The state after one step, and the calls made before the next.
struct Frame {
  std::uint64_t hash = 0;
  std::vector<Call> calls;
  std::vector<BodyId> broken;  ///< In the step that led here.
  std::size_t bytes = sizeof(Frame);
  std::size_t query_bytes = 0;
};

/// A point from which a recording can start.
struct Keyframe {
  std::uint64_t step = 0;
  std::size_t calls_before = 0;  ///< How many of that step's calls it includes.
  std::uint64_t hash = 0;
  WorldImage image;
  std::size_t bytes = 0;
  bool provisional = false;  ///< Taken at the latest restore, in case that broke the history.
};

struct History {
  std::deque<Keyframe> keyframes;  ///< In order of time; never empty.
  std::deque<Frame> frames;        ///< From the first keyframe's step to the present.
  std::unordered_map<BodyId, std::string> names;

  [[nodiscard]] std::uint64_t first_step() const { return keyframes.front().step; }
  [[nodiscard]] std::uint64_t last_step() const { return first_step() + frames.size() - 1; }
  [[nodiscard]] const Frame& frame(std::uint64_t step) const { return frames[step - first_step()]; }
};

[[nodiscard]] Rewound rewound_to(const WorldImage& image);

/// The calls that lead from a keyframe to the present, without those that a restore undid.
struct Path {
  const Keyframe* start = nullptr;
  std::vector<std::vector<const Call*>> calls;  ///< For each step from the start's.
};

/// From the earliest keyframe that leads to the present.
[[nodiscard]] Path path_to_present(const History& history);

}  // namespace shove::scene::record
