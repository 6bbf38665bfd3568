#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/notes.hpp>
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
  bool placed = false;  ///< An edit or the script has moved or reshaped it since the last step.
  BodyDef def;          ///< Last, so that what most loops read shares a cache line.

  /// Whether the mouse can take it in the viewport.
  [[nodiscard]] bool reachable() const { return !locked && !hidden; }
};

/// A live contact, or an overlap that an edit has made since the last step.
struct ShownContact {
  BodyId a;
  BodyId b;
  Vec2 point{0, 0};
  float depth = 0;  ///< Of their overlap now.
  float load = 0;   ///< 0 where it has no measure, and once either body is placed.
  /// They met in the step and have parted, as after a bounce, so there is no point to draw.
  bool apart = false;
};

/// The shortest move that takes b clear of a, as the two are shown.
struct ShownMtv {
  BodyId a;
  BodyId b;
  Vec2 point{0, 0};
  Vec2 mtv{0, 0};
};

/// Where a body was before the moment.
struct Ghost {
  BodyId id;
  Pose pose;
};

/// The pair under study, posed as the solver found it. A selected body is `a`, or the second of two
/// is `b`, whichever way round the trace has them.
struct FocusPair {
  BodyId a;
  BodyId b;
  BodyDef def_a;
  BodyDef def_b;
  Separation separation;
  float share_a = 0;  ///< From the trace. Both are 0 if it has none for the pair.
  float share_b = 0;
  Vec2 gives_way{0, 0};       ///< The two shares with what turning adds to them.
  bool automatic = false;     ///< One body is selected, and the editor has chosen the other.
  RoundedPolygon difference;  ///< Of the two parts that decided the separation.
  std::vector<RoundedPolygon> other_differences;  ///< Of compounds' other parts, near the origin.
  /// Where the MTV would leave other parts overlapping: the shortest move of b that frees them all.
  std::optional<Vec2> way_out;
};

/// One push, turned as the pair under study is. A load has the moves of all the loads.
struct ShownPush : TracePush {
  bool is_mtv = false;  ///< Its `mtv` is the pair's own.
};

/// How the broad phase narrows the pairs down.
struct Funnel {
  std::uint64_t all_pairs = 0;
  std::optional<std::uint64_t> x_overlaps;  ///< Not counted while a large scene plays.
  std::uint64_t candidates = 0;
  std::uint64_t overlapping = 0;
};

/// Everything that the views show of one instant. It points into `runner`.
struct Frame {
  const scene::Runner* runner = nullptr;
  std::vector<ShownBody> bodies;
  std::vector<BodyId> selected;  ///< Those of the selection that exist now, in its order.
  /// Inside a step, these two are as the step left them.
  std::vector<ShownContact> contacts;
  float deepest_overlap = 0;  ///< Among pairs that push each other.
  float rounding = 0;         ///< An overlap up to this reads 0, whichever pair has it.
  std::vector<ShownMtv> mtvs;
  std::optional<ShownPush> push;
  std::vector<Ghost> ghosts;
  std::optional<FocusPair> focus;
  std::vector<scene::AnsweredQuery> queries;  ///< Those that the script asks at this step.
  Funnel funnel;
  BodyId swept;  ///< During the sweep, the body whose turn it is.
  std::vector<SweepCandidate> candidates;
  std::vector<std::uint32_t> slots;  ///< From an id's index to its place in `bodies`.

  /// What the overlay of each contact needs of its bodies, packed so that it stays in the cache.
  struct Digest {
    float size = max_magnitude;  ///< The shorter side of its box.
    bool immovable = true;
    bool sensor = false;
    bool disk = false;
  };
  std::vector<Digest> digests;  ///< By an id's index.

  [[nodiscard]] Digest digest_of(BodyId id) const {
    return id.index < digests.size() ? digests[id.index] : Digest{};
  }
  /// The most that rounding, and the solver's tolerance, leave between two bodies that just touch.
  [[nodiscard]] float noise_between(BodyId a, BodyId b, Vec2 point) const;
  /// Null for the bounds and for bodies that do not exist now.
  [[nodiscard]] const ShownBody* find(BodyId id) const;
  [[nodiscard]] const std::string& name(BodyId id) const { return runner->name(id); }
  [[nodiscard]] bool hides(BodyId id) const { return find(id) && find(id)->hidden; }
  [[nodiscard]] bool selects(BodyId id) const { return find(id) && find(id)->selected; }
  [[nodiscard]] bool was_placed(BodyId id) const { return find(id) && find(id)->placed; }
  /// Few enough for each to be named and marked.
  [[nodiscard]] bool has_small_selection() const { return selected.size() <= 8; }
  [[nodiscard]] bool in_focus(BodyId id) const {
    return focus && (id == focus->a || id == focus->b);
  }
  /// Round the selection, which must not be empty.
  [[nodiscard]] Aabb selection_box() const;
  /// The smallest body that holds the point, or failing that the nearest within `tolerance`.
  [[nodiscard]] const ShownBody* pick(Vec2 point, float tolerance) const;
};

/// Above this many bodies, what needs a trace or a survey waits for a pause.
inline constexpr std::size_t live_trace_limit = 2000;

/// What the user has left out of every view.
struct FrameFilter {
  std::uint32_t hidden_layers = 0;  ///< A body is hidden if all of its layers are.
  bool shows_rounding = false;      ///< Off: an overlap or a move that is only rounding reads 0.
};

/// Which bodies the user has singled out.
struct Choices {
  const Selection& selected;
  const scene::Notes& notes;
  const FrameFilter& filter;
};

/// The state between steps. A large scene is not surveyed while `playing`. `stepped` is the
/// world as the last step left it.
void show_state(Frame& frame, const scene::Runner& runner, const World& stepped,
                const Choices& choices, bool playing, Trace& scratch);
/// A moment inside the step that `trace` describes and `runner` has just taken. With
/// `same_step`, the frame already shows another of its moments, and keeps what they share.
void show_moment(Frame& frame, const scene::Runner& runner, const Choices& choices,
                 const Trace& trace, Moment moment, bool same_step);

}  // namespace shove::editor
