#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/query.hpp>

#include "debug/step_walk.hpp"
#include "workbench/selection.hpp"

namespace shove::editor {

struct ShownBody {
  BodyId id;
  Aabb box;
  Aabb reach;  ///< What the sweep sees: the box, or inside a step the trace's reach.
  const scene::Body* look = nullptr;  ///< Its name, label and colour.
  bool selected = false;
  bool locked = false;
  bool hidden = false;
  BodyDef def;  ///< Last, so that what most loops read shares a cache line.

  /// Whether the mouse can take it in the viewport.
  [[nodiscard]] bool reachable() const { return !locked && !hidden; }
};

/// An overlap, and how a push splits it.
struct ShownMtv {
  BodyId a;
  BodyId b;
  Vec2 point{0, 0};
  Vec2 mtv{0, 0};
  float share_a = 0;
  float share_b = 0;
};

/// Where a body was before the moment.
struct Ghost {
  BodyId id;
  Pose pose;
};

/// The pair under study, posed as the solver found it.
struct FocusPair {
  BodyId a;
  BodyId b;
  BodyDef def_a;
  BodyDef def_b;
  Separation separation;
  RoundedPolygon difference;  ///< Of the two pieces that decided the separation.
};

/// How the broad phase narrows the pairs down.
struct Funnel {
  std::uint64_t all_pairs = 0;
  std::optional<std::uint64_t> x_overlaps;  ///< Not counted while a large scene plays.
  std::uint64_t candidates = 0;
  std::uint64_t contacts = 0;
};

/// Everything that the views show of one instant. It points into `runner`.
struct Frame {
  const scene::Runner* runner = nullptr;
  std::vector<ShownBody> bodies;
  std::vector<BodyId> selected;  ///< Those of the selection that exist now, in its order.
  std::vector<ShownMtv> mtvs;
  std::vector<Ghost> ghosts;
  std::optional<FocusPair> focus;
  std::vector<scene::AnsweredQuery> queries;  ///< Those that the script asks at this step.
  Funnel funnel;
  BodyId swept;  ///< During the sweep, the body whose turn it is.
  std::vector<SweepCandidate> candidates;
  std::vector<std::uint32_t> slots;  ///< From an id's index to its place in `bodies`.

  /// What the overlay of each contact needs of its bodies, packed so that it stays in the cache.
  struct Digest {
    float mass = infinite_mass;
    float size = max_magnitude;  ///< The shorter side of its box.
    bool sensor = false;
  };
  std::vector<Digest> digests;  ///< By an id's index.

  [[nodiscard]] Digest digest_of(BodyId id) const {
    return id.index < digests.size() ? digests[id.index] : Digest{};
  }
  /// Null for the bounds and for bodies that do not exist now.
  [[nodiscard]] const ShownBody* find(BodyId id) const;
  [[nodiscard]] const std::string& name(BodyId id) const { return runner->name(id); }
  [[nodiscard]] bool hides(BodyId id) const { return find(id) && find(id)->hidden; }
  [[nodiscard]] bool in_focus(BodyId id) const {
    return focus && (id == focus->a || id == focus->b);
  }
  /// The smallest body that holds the point, or failing that the nearest within `tolerance`.
  [[nodiscard]] const ShownBody* pick(Vec2 point, float tolerance) const;
};

/// The part of an MTV by which a body of `mass` gives way to `other_mass`.
[[nodiscard]] float share_of(float mass, float other_mass);

/// Above this many bodies, what needs a trace or a survey waits for a pause.
inline constexpr std::size_t live_trace_limit = 2000;

/// Which bodies the user has singled out.
struct Choices {
  const Selection& selected;
  const Selection& locked;
  const Selection& hidden;
};

/// The state between steps. While `playing`, MTVs are those found before solving.
void show_state(Frame& frame, const scene::Runner& runner, const Choices& choices, bool playing,
                Trace& scratch);
/// A moment inside the step that `trace` describes and `runner` has just taken.
void show_moment(Frame& frame, const scene::Runner& runner, const Choices& choices,
                 const Trace& trace, Moment moment);

}  // namespace shove::editor
