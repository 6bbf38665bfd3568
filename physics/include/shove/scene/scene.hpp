#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <shove/body.hpp>
#include <shove/contact.hpp>
#include <shove/query.hpp>
#include <shove/settings.hpp>

/// @file
/// A scene file as plain values. docs/scene-format.md gives the meaning of each field.

namespace shove::scene {

/// The name by which contacts, events and expectations refer to the world's bounds.
inline constexpr const char* bounds_name = "bounds";

/// Just before each step, a Runner points the body's velocity at a target. It does not overshoot.
struct Chase {
  /// A point in the world, or a body's name. While no body has it, the velocity is left alone.
  std::variant<Vec2, std::string> to{Vec2{0, 0}};
  float speed = 0;  ///< Units a second, 0 or more.

  bool operator==(const Chase&) const = default;
};

/// A body with what only files and tools need. Texts are UTF-8, here and throughout.
struct Body {
  std::string name;                    ///< Unique among the bodies that exist together.
  BodyDef def;                         ///< All that the engine knows of it.
  std::string label;                   ///< For display.
  std::optional<std::uint32_t> color;  ///< 0xrrggbb
  std::string user;                    ///< The JSON text of its `user` field, or empty.
  /// Where `def.attach` is set, the name of that body. The id in `def.attach` is null.
  std::string attached_to{};
  std::optional<Chase> chase{};

  bool operator==(const Body&) const = default;
};

/// The rule between two different bodies. Only its anchors depend on their order.
struct Pair {
  std::string a;
  std::string b;
  PairRule rule;

  bool operator==(const Pair&) const = default;
};

/// Sets the named fields of the body `values.name` to those in `values`.
struct SetBody {
  Body values;
  std::vector<std::string> fields;  ///< As the file spells them: "position", "velocity", ...

  bool operator==(const SetBody&) const = default;
};

/// Adds a body, under a name that is free at that time.
struct AddBody {
  Body body;

  bool operator==(const AddBody&) const = default;
};

/// Removes a body, and frees its name.
struct RemoveBody {
  std::string name;

  bool operator==(const RemoveBody&) const = default;
};

/// Replaces all the settings.
struct SetSettings {
  Settings settings;
  Vec2 shift_origin{0, 0};  ///< For World::shift_origin, which comes first.

  bool operator==(const SetSettings&) const = default;
};

/// Replaces the pair's whole rule; the default rule clears it.
struct SetPair {
  Pair pair;

  bool operator==(const SetPair&) const = default;
};

/// A question that a game asked of its world. Playing it changes nothing; see run_query.
struct Query {
  /// As World::bodies_at, bodies_overlapping, the two kinds of cast, free_place and nearest.
  enum class Kind { point, overlap, cast_first, cast_all, free_place, nearest };

  /// A QueryFilter that knows its body by name.
  struct Filter {
    std::uint32_t mask = all_layers;
    std::string ignore;  ///< Empty for none.
    bool sensors = false;
    bool bounds = true;

    bool operator==(const Filter&) const = default;
  };

  Kind kind = Kind::point;
  std::optional<Shape> shape;  ///< None for a point or a ray. A region is a box.
  Pose pose;                   ///< Of the shape, the point or the start of the ray.
  Vec2 move{0, 0};             ///< Of a cast, in units.
  float max_distance = 0;      ///< Of a free place or the nearest: how far to look, in units.
  Filter filter;
  StartInside inside = StartInside::ignore;  ///< Of a cast.

  bool operator==(const Query&) const = default;
};

/// What one entry of a script does.
using Action = std::variant<SetBody, AddBody, RemoveBody, SetSettings, SetPair, Query>;

/// Applies to the state after `step` steps, just before the next one. An entry that changes a
/// body that has broken is skipped.
struct ScriptEntry {
  int step = 0;  ///< From 0 to max_steps.
  Action action;

  bool operator==(const ScriptEntry&) const = default;
};

/// Each value that is present is checked, and one must be. It fails if the body is gone.
struct ExpectBody {
  std::string body;
  std::optional<Vec2> position;  ///< In the world.
  std::optional<Vec2> velocity;  ///< Units a second.
  std::optional<float> angle;    ///< Degrees, modulo 360.

  bool operator==(const ExpectBody&) const = default;
};

/// How two bodies overlap. Either may be bounds_name.
struct ExpectPair {
  std::string a;
  std::string b;
  float depth = 0;             ///< In units. 0: they do not.
  std::optional<Vec2> normal;  ///< A unit vector from a to b.

  bool operator==(const ExpectPair&) const = default;
};

/// From step `from` on, no two bodies that push each other overlap by more.
struct ExpectMaxOverlap {
  float max_overlap = 0;  ///< In units.
  int from = 1;           ///< From 0 to the expectation's step.

  bool operator==(const ExpectMaxOverlap&) const = default;
};

/// How often an event has happened so far. Either name may be bounds_name.
struct ExpectEvent {
  EventType type = EventType::begin;
  std::string a;
  std::string b;  ///< Empty: `a` with any other body; in a crush or a break, `a` as the victim.
  int count = 0;
  bool at_least = false;  ///< Whether more than `count` passes too.

  bool operator==(const ExpectEvent&) const = default;
};

// Each of the next four holds in every step from `from` to the expectation's, or without `from` in
// that step alone. It fails if a body is gone.

/// The body's position is in the box.
struct ExpectInside {
  std::string body;
  Aabb inside;
  std::optional<int> from{};

  bool operator==(const ExpectInside&) const = default;
};

/// The body's real move, pushes included, is no faster. With 0, it is at rest.
struct ExpectMaxSpeed {
  std::string body;
  float max_speed = 0;  ///< Units a second.
  std::optional<int> from{};

  bool operator==(const ExpectMaxSpeed&) const = default;
};

/// The two bodies' positions are no further apart.
struct ExpectMaxDistance {
  std::string a;
  std::string b;
  float max_distance = 0;
  std::optional<int> from{};

  bool operator==(const ExpectMaxDistance&) const = default;
};

/// Where the body can get to: see find_reach.
struct ExpectReach {
  std::string body;
  std::string reaches;  ///< A body that it can touch. Empty: it is enclosed, and has no leak.
  std::optional<int> from{};

  bool operator==(const ExpectReach&) const = default;
};

/// What must hold after `step` steps, before that step's script.
struct Expectation {
  int step = 0;  ///< From 0 to max_steps.
  std::variant<ExpectBody, ExpectPair, ExpectMaxOverlap, ExpectEvent, ExpectInside, ExpectMaxSpeed,
               ExpectMaxDistance, ExpectReach>
      check;
  /// The tolerance, in the unit of each value. A limit on overlap, a count and a reach ignore it.
  float within = 0.001F;

  bool operator==(const Expectation&) const = default;
};

/// A note that a game left on its timeline, such as "hero took damage".
struct Mark {
  int step = 0;  ///< From 0 to max_steps.
  std::string text;
  std::string body;  ///< What it is about, or empty. The body need not exist.

  bool operator==(const Mark&) const = default;
};

/// What a compact recording holds for many bodies at once, too bulky for `script`: the velocities
/// that the game set, and keyframes of what it saw. A Runner plays them, and copies share them.
struct Tracks {
  struct Data;

  /// Null if there are none.
  std::shared_ptr<const Data> data;

  bool operator==(const Tracks& other) const;
};

/// One file. validate tells whether it can be played.
struct Scene {
  std::string description;
  Settings settings;
  std::vector<Body> bodies;
  std::vector<Pair> pairs;          ///< At most one for any two bodies.
  std::vector<ScriptEntry> script;  ///< By step; entries of one step apply in order.
  std::vector<Expectation> expect;  ///< In any order.
  /// Opaque: what a scene saved in mid-run needs to go on exactly. Clear it after editing `bodies`
  /// or `pairs`.
  std::string state;
  /// A recording's World::hash at step 0, 1, 2 and so on. Clear it after any edit.
  std::vector<std::uint64_t> hashes;
  std::string user;         ///< The JSON text of its `user` field, or empty.
  std::vector<Mark> marks;  ///< In any order.
  /// What whoever opens it should know: that a recording is not whole, or a shrunk test not sure.
  std::string caveat;
  Tracks tracks;
  /// The JSON text of the editor's groups, locks and breakpoints, or empty. No run depends on it.
  std::string editor;

  bool operator==(const Scene&) const = default;
};

/// The change that turns `from` into `to`; its `fields` are empty when they are equal.
[[nodiscard]] SetBody difference(const Body& from, const Body& to);
/// Copies the change's fields into the body. For an unknown field it throws Error, and copies none.
void apply(const SetBody& change, Body& body);

/// As a file spells it: "begin", "end", "crush" or "break". Throws Error for any other value.
[[nodiscard]] std::string_view event_name(EventType type);

/// The last step that an expectation, a script entry, a track or a hash speaks of; 0 if there is
/// none.
[[nodiscard]] int last_step(const Scene& scene);

/// Throws Error for a bad value, a duplicate name or a reference to no body, naming its place as a
/// file does: `bodies[2].mass`. It leaves `state` to the Runner.
void validate(const Scene& scene);

}  // namespace shove::scene
