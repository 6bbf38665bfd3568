#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include <shove/world.hpp>

// What shove::scene needs of the engine beyond its public API: saving in mid-run, and recording.

namespace shove::detail {

struct State;

/// What a body carries from step to step besides its BodyDef.
struct BodyMemory {
  BodyId id;
  Vec2 last_move{0, 0};
  bool awake = true;
  std::uint32_t crush_steps = 0;  ///< Steps until its crush episode ends.
  Vec2 last_intended{0, 0};
  bool has_moved = false;  ///< As an infinite mass.
  std::uint32_t relaxation = 0;
  float last_turn = 0;
  std::uint32_t rank = 0;  ///< See State::ranks.
  float load = 0;
  float core = 0;
  Vec2 remainder{0, 0};  ///< See Leftover.
};

struct ContactMemory {
  std::uint32_t a = 0;  ///< BodyId::index; 0 to 3 are the sides of the bounds.
  std::uint32_t b = 0;
  float load = 0;     ///< The last step's. A pair that has no constraint starts from it.
  Vec2 normal{1, 0};  ///< With the depth, what an `end` before the next step would report.
  float depth = 0;
  float correction = 0;  ///< See ContactRecord.
};

/// A lane of the table, with the impulses from which the next step starts.
struct ConstraintMemory {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t part_a = 0;
  std::uint32_t part_b = 0;
  bool link = false;
  std::uint32_t colour = 0;
  float push = 0;
  float second_push = 0;
  float friction = 0;
  float correction = 0;
};

/// With the settings, each body's BodyDef and the pair rules, all that an exact continuation needs.
struct WorldMemory {
  std::vector<BodyMemory> bodies;  ///< In order of index.
  std::vector<BodyId> free_ids;    ///< The next ids to hand out, last first.
  std::vector<ContactMemory> contacts;
  std::vector<Event> pending_events;  ///< Due in the next step, such as a removed body's `end`.
  std::vector<ConstraintMemory> constraints;  ///< Those that are missing are admitted afresh.
  std::uint32_t last_rank = 0;  ///< 0 if the bodies are to be ranked in order of index.
  std::uint32_t solver_steps = 0;
};

/// A whole world as plain values, without its callbacks.
struct WorldImage {
  Settings settings;
  std::vector<BodyDef> bodies;  ///< One for each of memory.bodies.
  WorldMemory memory;
  std::vector<RuledPair> rules;
};

[[nodiscard]] WorldImage image_of(const World& world);
[[nodiscard]] WorldImage image_of(const State& state);

/// Throws Error if the image is inconsistent, or as limit_pairs says.
[[nodiscard]] World recall(const WorldImage& image, std::size_t max_pairs);

/// One body's value, among those of many.
template <class Value>
struct Sample {
  std::uint32_t body = 0;
  Value value{};
};

struct PoseAndVelocity {
  Pose pose;
  Vec2 velocity{0, 0};
};

/// Of each body that is no wall at rest, by BodyId::index.
[[nodiscard]] std::vector<Sample<PoseAndVelocity>> sample_bodies(const World& world);

/// Bounds the world's memory: once it keeps more pairs than this, a call that could add to them
/// throws Error. A step that throws has changed nothing.
void limit_pairs(World& world, std::size_t max_pairs);

/// Audits the world's inner structures between steps, and throws Error for the first fault.
void validate_state(const World& world);

/// As a save and a restore, with one copy instead of two. `to` must be new.
void copy_state(const World& from, World& to);

/// About the memory that a snapshot would take.
[[nodiscard]] std::size_t state_bytes(const World& world);

/// A query's arguments. A ray has no shape; a region is a box.
struct QueryCall {
  enum class Kind { point, overlap, cast_first, cast_all, free_place, nearest };

  Kind kind = Kind::point;
  const Shape* shape = nullptr;
  Pose pose;
  Vec2 move{0, 0};
  float max_distance = 0;
  QueryFilter filter;
  StartInside inside = StartInside::ignore;
};

/// Hears of each call that changed a world, just after it. Calls that change nothing are silent.
class Journal {
 public:
  virtual ~Journal() = default;
  /// Takes `steering`, and empties it.
  virtual void steered(const World& world) = 0;
  virtual void added(const World& world, BodyId id) = 0;
  /// World::set_body with the new values has the same effect as the call had.
  virtual void changed(const World& world, BodyId id, const BodyDef& before) = 0;
  virtual void removed(const World& world, BodyId id) = 0;
  virtual void rule_changed(const World& world, const RuledPair& pair) = 0;
  virtual void queried(const World& world, const QueryCall& call) = 0;
  /// `origin` is not zero for World::shift_origin.
  virtual void settings_changed(const World& world, Vec2 origin) = 0;
  /// Bodies that broke are gone by now, with no call to `removed`; the events name them.
  /// Before the step's callbacks, so their calls belong to the script of the new step.
  virtual void stepped(const World& world) = 0;
  virtual void saved(const World& world) = 0;
  virtual void restored(const World& world) = 0;
  /// It may change the world, and may take its time.
  virtual void about_to_step(World& world) = 0;

  /// Games set most velocities in each step, so those of finite masses gather here, by
  /// BodyId::index. They come before any call that the journal hears of next.
  std::vector<Sample<Vec2>> steering;
  static constexpr std::size_t max_steering = 4096;
};

/// The world holds the journal weakly, so either may go first. Snapshots do not carry it.
void attach(World& world, const std::shared_ptr<Journal>& journal);

}  // namespace shove::detail
