#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <shove/body.hpp>
#include <shove/contact.hpp>
#include <shove/debug_draw.hpp>
#include <shove/query.hpp>
#include <shove/settings.hpp>
#include <shove/trace.hpp>

namespace shove {

namespace detail {
struct Engine;
struct SavedWorld;
struct WorldAccess;
}  // namespace detail

/// A whole world at one moment, ids, contacts and callbacks included. Copies are cheap.
class Snapshot {
 public:
  /// The limits of to_bytes and from_bytes. Ids are the most bodies that the world had at once.
  static constexpr std::size_t max_bytes = std::size_t{256} << 20U;
  static constexpr std::size_t max_ids = 1'000'000;

  /// The memory it holds, apart from walls that it shares with other snapshots. 0 until World::save
  /// fills it.
  [[nodiscard]] std::size_t bytes() const;

  /// All but the callbacks, for a saved game or another machine: any platform and any later release
  /// reads them. Throws Error if it is empty or over a limit.
  [[nodiscard]] std::vector<std::byte> to_bytes() const;
  /// Throws Error for bytes that are damaged, of a later version or over a limit.
  [[nodiscard]] static Snapshot from_bytes(std::span<const std::byte> bytes);

 private:
  friend class World;
  std::shared_ptr<detail::SavedWorld> saved_;
};

/// Holds the bodies and steps them. Use it from one thread at a time, for queries too.
///
/// A call with a null or stale id, or a value out of its range, throws Error and changes nothing.
/// An id from another world may pass for one of this world's.
///
/// Queries see the bodies as they stand, and count touching as overlapping. Each that gives a list
/// has a twin that replaces the items of `found`. Once that and the world's own scratch have room,
/// no query allocates.
class World {
 public:
  /// An empty world.
  World() : World(Settings{}) {}
  /// An empty world with these settings.
  explicit World(const Settings& settings);
  /// Ids, handles and recorders follow the bodies. The old world may only be assigned or destroyed.
  World(World&&) noexcept = default;
  World& operator=(World&&) noexcept = default;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() = default;

  /// As last set or restored.
  [[nodiscard]] const Settings& settings() const;
  /// Switching `events` off ends each contact, and switching it on begins each.
  void set_settings(const Settings& settings);
  /// With Settings::threads above 1, steps use this in place of threads of their own. An empty one
  /// brings those back. Snapshots do not carry it.
  void set_job_runner(JobRunner runner);
  /// Makes `origin` the new (0, 0), for a world too large for floats: it is taken from every
  /// position, the bounds too. Contacts stay.
  void shift_origin(Vec2 origin);

  /// The body may overlap others: the next step pushes it out. Queries see it at once.
  BodyId add(const BodyDef& body);
  /// False for a stale id. The body's contacts end, with their events in the next step. The sensors
  /// that are attached to it go too.
  bool remove(BodyId id);
  /// False for a null or stale id, and for bounds_id.
  [[nodiscard]] bool contains(BodyId id) const;
  /// Those that are switched off count too.
  [[nodiscard]] std::size_t body_count() const;
  /// In order of index.
  [[nodiscard]] std::vector<BodyId> bodies() const;

  /// The body as it is now.
  [[nodiscard]] BodyDef body(BodyId id) const;
  /// Changes any of its fields. A new pose is a teleport: nothing on the way is touched.
  void set_body(BodyId id, const BodyDef& body);

  /// Of its shape's origin, in the world.
  [[nodiscard]] Vec2 position(BodyId id) const;
  /// Degrees, counter-clockwise.
  [[nodiscard]] float angle(BodyId id) const;
  /// Its position and its angle.
  [[nodiscard]] Pose pose(BodyId id) const { return {position(id), angle(id)}; }
  /// Units a second, as it means to move. last_motion tells how it did.
  [[nodiscard]] Vec2 velocity(BodyId id) const;
  /// Its BodyDef::user.
  [[nodiscard]] std::uint64_t user(BodyId id) const;
  /// The smallest upright box that holds it.
  [[nodiscard]] Aabb bounding_box(BodyId id) const;
  /// All zero for a body that is new, or was just teleported.
  [[nodiscard]] Motion last_motion(BodyId id) const;
  /// Where to draw it: 0 is before the last step and 1 is now. See FixedStep::alpha. Throws Error
  /// beyond 1,000 either way.
  [[nodiscard]] Pose interpolated_pose(BodyId id, float alpha) const;
  /// A teleport.
  void set_position(BodyId id, Vec2 position);
  /// A teleport, which sweeps nothing aside.
  void set_angle(BodyId id, float degrees);
  /// Units a second. It holds until set again, but for `bounce` and `floor_friction`.
  void set_velocity(BodyId id, Vec2 velocity);
  /// One velocity for each id. Throws Error if the two differ in length.
  void set_velocities(std::span<const BodyId> ids, std::span<const Vec2> velocities);
  /// Writes each one's interpolated_pose to `poses`, which must be as long.
  void read_poses(std::span<const BodyId> ids, std::span<Pose> poses, float alpha = 1) const;
  /// Changes BodyDef::layers alone.
  void set_layers(BodyId id, std::uint32_t layers);
  /// Changes BodyDef::mask alone.
  void set_mask(BodyId id, std::uint32_t mask);
  /// Changes BodyDef::mass alone.
  void set_mass(BodyId id, float mass);
  /// Changes BodyDef::enabled alone.
  void set_enabled(BodyId id, bool enabled);
  /// On another body, the sensor takes its place at once. To a new place on the same body it sweeps
  /// in the next step: that swings a sword.
  void set_attachment(BodyId id, const std::optional<Attachment>& attach);
  /// Replaces all three. `{}` clears them.
  void set_callbacks(BodyId id, Callbacks callbacks);

  /// The default rule clears it. Throws Error if the two are one body.
  void set_pair_rule(BodyId a, BodyId b, PairRule rule);
  /// In either order, which its anchors follow. The default rule where none was set.
  [[nodiscard]] PairRule pair_rule(BodyId a, BodyId b) const;
  /// Those that are not the default, ordered by id.
  [[nodiscard]] std::vector<RuledPair> pair_rules() const;
  /// Whether two bodies would meet; if not, the first reason.
  [[nodiscard]] PairRole pair_role(BodyId a, BodyId b) const;

  /// The bodies that hold the point. They are ordered by id, as in bodies_in and
  /// bodies_overlapping.
  [[nodiscard]] std::vector<BodyId> bodies_at(Vec2 point, const QueryFilter& filter = {}) const;
  /// The same, into `found`.
  void bodies_at(Vec2 point, std::vector<BodyId>& found, const QueryFilter& filter = {}) const;
  /// The bodies whose shapes, not just their bounding boxes, reach into the region. Throws Error if
  /// its `max` is below its `min`.
  [[nodiscard]] std::vector<BodyId> bodies_in(const Aabb& region,
                                              const QueryFilter& filter = {}) const;
  /// The same, into `found`.
  void bodies_in(const Aabb& region, std::vector<BodyId>& found,
                 const QueryFilter& filter = {}) const;
  /// The bodies that the shape would overlap at that pose.
  [[nodiscard]] std::vector<BodyId> bodies_overlapping(const Shape& shape, Pose pose,
                                                       const QueryFilter& filter = {}) const;
  /// The same, into `found`.
  void bodies_overlapping(const Shape& shape, Pose pose, std::vector<BodyId>& found,
                          const QueryFilter& filter = {}) const;
  /// The body whose outline is nearest, within `max_distance`, which may be infinite. Ties go to
  /// the lower id. Throws Error for a negative distance.
  [[nodiscard]] std::optional<Nearby> nearest(Vec2 point, float max_distance,
                                              const QueryFilter& filter = {}) const;
  /// Fills `found` with the nearest ones, nearest first, and returns how many it wrote.
  std::size_t nearest(Vec2 point, float max_distance, std::span<Nearby> found,
                      const QueryFilter& filter = {}) const;
  /// The first hit from `from` to `from + move`.
  [[nodiscard]] std::optional<Hit> cast_ray(Vec2 from, Vec2 move, const QueryFilter& filter = {},
                                            StartInside inside = StartInside::ignore) const;
  /// One hit a body, nearest first.
  [[nodiscard]] std::vector<Hit> cast_ray_all(Vec2 from, Vec2 move, const QueryFilter& filter = {},
                                              StartInside inside = StartInside::ignore) const;
  /// The same, into `found`.
  void cast_ray_all(Vec2 from, Vec2 move, std::vector<Hit>& found, const QueryFilter& filter = {},
                    StartInside inside = StartInside::ignore) const;
  /// The first hit of a shape that slides by `move` without turning.
  [[nodiscard]] std::optional<Hit> cast_shape(const Shape& shape, Pose from, Vec2 move,
                                              const QueryFilter& filter = {},
                                              StartInside inside = StartInside::ignore) const;
  /// One hit a body, nearest first.
  [[nodiscard]] std::vector<Hit> cast_shape_all(const Shape& shape, Pose from, Vec2 move,
                                                const QueryFilter& filter = {},
                                                StartInside inside = StartInside::ignore) const;
  /// The same, into `found`.
  void cast_shape_all(const Shape& shape, Pose from, Vec2 move, std::vector<Hit>& found,
                      const QueryFilter& filter = {},
                      StartInside inside = StartInside::ignore) const;
  /// The distance between two bodies, or their overlap, whatever their filters.
  [[nodiscard]] Separation separation(BodyId a, BodyId b) const;
  /// The nearest position within `max_distance` where the shape overlaps nothing, to within half a
  /// percent of the sizes involved. None if there is no room. Throws Error for a negative distance.
  [[nodiscard]] std::optional<Vec2> free_place(const Shape& shape, Pose wanted, float max_distance,
                                               const QueryFilter& filter = {}) const;

  /// Advances by one fixed step, then runs the callbacks. Throws Error from inside a callback.
  void step();
  /// The same step to the bit, written down.
  void step(Trace& trace);
  /// The steps taken so far. A restore winds it back.
  [[nodiscard]] std::uint64_t step_count() const;
  /// Of the last step.
  [[nodiscard]] const StepStats& stats() const;

  /// The events of the last step. Valid until the next step or restore.
  [[nodiscard]] std::span<const Event> events() const;
  /// The live contacts, ordered by id. Valid until the world changes and this is called again.
  [[nodiscard]] std::span<const Contact> contacts() const;
  /// Those of one body, with it as `a`, in order of the other's id. The cost follows their number.
  [[nodiscard]] std::vector<Contact> contacts_of(BodyId id) const;
  /// The same, into `found`.
  void contacts_of(BodyId id, std::vector<Contact>& found) const;
  /// Every overlap as the bodies stand now, ordered by id, among the pairs that push each other.
  [[nodiscard]] std::vector<Overlap> overlaps() const;
  /// The same, into `found`.
  void overlaps(std::vector<Overlap>& found) const;
  /// Traces the sweep and the narrow phase on the bodies as they stand, without a step. Each
  /// `reach` is the plain bounding box, and sleep is ignored.
  void survey(Trace& trace) const;
  /// Draws the bodies that are switched on, in order of id, and then what the options ask for.
  void draw(const DebugDraw& draw) const;

  /// Reuses the memory of `snapshot` unless a copy shares it. Where most bodies are walls, the
  /// first save copies them, and later ones share that copy until about a thousand have changed.
  void save(Snapshot& snapshot) const;
  /// Any world can take any snapshot, and goes on to the same bits and events. Ids handed out after
  /// the save are handed out again. Throws Error for an empty snapshot, or from inside a callback.
  void restore(const Snapshot& snapshot);
  /// Of the bodies' ids, poses and velocities and the contacts. The same on every platform.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  friend struct detail::WorldAccess;
  explicit World(std::shared_ptr<detail::Engine> engine);

  std::shared_ptr<detail::Engine> engine_;
};

}  // namespace shove
