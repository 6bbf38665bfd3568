#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <shove/trace.hpp>

namespace shove::editor {

enum class Phase { move, sweep, test, push, events };
inline constexpr int phase_count = 5;

[[nodiscard]] const char* name_of(Phase phase);

/// A place inside a step. `item` indexes the trace's bodies, pairs or pushes, as the phase has it.
struct Moment {
  Phase phase = Phase::move;
  std::size_t item = 0;

  bool operator==(const Moment&) const = default;
};

/// How far one move through a step goes.
enum class Stride { moment, phase, iteration, push, body_push };

/// Why the sweep kept or dropped a pair whose intervals overlap.
enum class SweepVerdict { kept, apart_on_y, both_at_rest, cannot_push };

struct SweepCandidate {
  BodyId id;
  SweepVerdict verdict = SweepVerdict::kept;
};

[[nodiscard]] const char* name_of(SweepVerdict verdict);

/// The number of moments in a phase, which may be 0.
[[nodiscard]] std::size_t moments_in(const Trace& trace, Phase phase);

/// The next stop in `direction` (1 or -1), or none past the step's end. With no `from` it starts
/// outside the step. Only Stride::body_push looks at `body`.
[[nodiscard]] std::optional<Moment> next_stop(const Trace& trace, std::optional<Moment> from,
                                              Stride stride, int direction, BodyId body = {});

/// Where the bodies are once the moment has happened, in the order of Trace::bodies.
/// Loads act at once and mean nothing one by one, so from the first of them on all have acted.
[[nodiscard]] std::vector<Pose> poses_at(const Trace& trace, Moment moment);
/// The push, with the moves that its two bodies make in that moment: for a load, those of all
/// loads.
[[nodiscard]] TracePush net_effect(const Trace& trace, std::size_t item);

/// The bodies that the sweep pairs with trace.bodies[index], and what became of each pair.
[[nodiscard]] std::vector<SweepCandidate> sweep_candidates(const Trace& trace, std::size_t index);

/// True if the push displaces the body.
[[nodiscard]] bool moves(const TracePush& push, BodyId body);

}  // namespace shove::editor
