#include "record/history.hpp"

#include <algorithm>

#include "play/digests.hpp"

// A snapshot does not say how many of its step's calls came before it. Finding that out takes a
// replay, which is too dear for a game that rolls back in every frame, so it waits until here.

namespace shove::scene::record {
namespace {

std::uint64_t body_digest(BodyId id, const BodyDef& body) {
  return digest(body, std::uint64_t{id.generation} << 32U | id.index);
}

std::uint64_t values_digest(const WorldImage& image) {
  std::uint64_t sum = digest(image.settings);
  for (std::size_t i = 0; i < image.bodies.size(); ++i) {
    sum += body_digest(image.memory.bodies[i].id, image.bodies[i]);
  }
  return sum;
}

/// Returns what the call adds to values_digest().
std::uint64_t repeat(const Call& call, World& world) {
  if (const auto* added = std::get_if<Added>(&call))
    return body_digest(world.add(added->body), added->body);
  if (const auto* changed = std::get_if<Changed>(&call)) {
    world.set_body(changed->id, changed->after);
    return body_digest(changed->id, changed->after) - body_digest(changed->id, changed->before);
  }
  if (const auto* removed = std::get_if<Removed>(&call)) {
    const std::uint64_t before = body_digest(removed->id, world.body(removed->id));
    world.remove(removed->id);
    return 0 - before;
  }
  if (const auto* pair = std::get_if<RuledPair>(&call)) {
    world.set_pair_rule(pair->a, pair->b, pair->rule);
    return 0;
  }
  if (std::holds_alternative<Queried>(call)) return 0;
  const std::uint64_t before = digest(world.settings());
  world.set_settings(std::get<Settings>(call));
  return digest(world.settings()) - before;
}

/// Repeats `calls` until the world is in the state that was restored, and drops the rest. False
/// if it never is.
bool cut_at(const Rewound& target, std::vector<const Call*>& calls, World& world) {
  std::uint64_t values = values_digest(image_of(world));
  for (std::size_t done = 0;; values += repeat(*calls[done++], world)) {
    if (values == target.values && digest(detail::remember(world)) == target.memory &&
        digest(world.pair_rules()) == target.rules) {
      calls.resize(done);
      return true;
    }
    if (done == calls.size()) return false;
  }
}

bool is_rewind(const Call& call) { return std::holds_alternative<Rewound>(call); }

/// Follows the history from a keyframe.
class Walk {
 public:
  Walk(const History& history, const Keyframe& start) : history_(history), step_(start.step) {
    path.start = &start;
  }

  /// False if it came to a restore that leads elsewhere.
  bool to_present() {
    for (call_ = path.start->calls_before; step_ <= history_.last_step(); ++step_, call_ = 0) {
      const std::vector<Call>& calls = history_.frame(step_).calls;
      path.calls.emplace_back();
      for (; call_ < calls.size(); ++call_) {
        if (!is_rewind(calls[call_])) {
          path.calls.back().push_back(&calls[call_]);
        } else if (!rewind(std::get<Rewound>(calls[call_]))) {
          return false;
        }
      }
    }
    return true;
  }

  [[nodiscard]] bool ended_before(const Keyframe& keyframe) const {
    return std::pair(step_, call_) < std::pair(keyframe.step, keyframe.calls_before);
  }

  Path path;

 private:
  bool rewind(const Rewound& target) {
    const WorldImage& image = path.start->image;
    if (!world_) world_ = detail::recall(image.settings, image.bodies, image.memory, image.rules);
    for (; replayed_ + 1 < path.calls.size(); ++replayed_) {
      for (const Call* call : path.calls[replayed_]) repeat(*call, *world_);
      world_->step();
    }
    world_->save(before_calls_);
    const bool found = cut_at(target, path.calls.back(), *world_);
    world_->restore(before_calls_);
    return found;
  }

  const History& history_;
  std::uint64_t step_;
  std::size_t call_ = 0;
  std::optional<World> world_;  ///< Made at the first restore. It stands at `replayed_` steps.
  std::size_t replayed_ = 0;
  Snapshot before_calls_;
};

}  // namespace

Rewound rewound_to(const WorldImage& image) {
  return {values_digest(image), digest(image.memory), digest(image.rules)};
}

Path path_to_present(const History& history) {
  // The last restore has a keyframe after it, so this ends.
  for (auto start = history.keyframes.begin();;) {
    Walk walk(history, *start);
    if (walk.to_present()) return std::move(walk.path);
    start = std::find_if(start, history.keyframes.end(),
                         [&](const Keyframe& keyframe) { return walk.ended_before(keyframe); });
  }
}

}  // namespace shove::scene::record
