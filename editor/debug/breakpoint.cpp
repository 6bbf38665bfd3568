#include "debug/breakpoint.hpp"

#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

bool fits(const Breakpoint& breakpoint, const std::string& a, const std::string& b) {
  return (breakpoint.body.empty() || breakpoint.body == a) &&
         (breakpoint.other.empty() || breakpoint.other == b);
}

std::optional<BreakHit> check_events(const Breakpoint& breakpoint, const scene::Runner& runner,
                                     EventType type) {
  for (const Event& event : runner.world().events()) {
    if (event.type != type) continue;
    const std::string& a = runner.name(event.a);
    const std::string& b = runner.name(event.b);
    const bool crush = type == EventType::crush;
    if (!fits(breakpoint, a, b) && (crush || !fits(breakpoint, b, a))) continue;
    std::string reason = a;
    reason.append(crush ? " is crushed by " : " and ").append(b);
    if (!crush) reason += type == EventType::begin ? " touch" : " part";
    return BreakHit{reason, {a, b}};
  }
  return std::nullopt;
}

std::optional<BreakHit> check_overlap(const Breakpoint& breakpoint, const scene::Runner& runner) {
  std::optional<Overlap> worst;
  for (const Overlap& overlap : runner.world().overlaps()) {
    if (overlap.separation.depth() <= (worst ? worst->separation.depth() : breakpoint.limit)) {
      continue;
    }
    const std::string& a = runner.name(overlap.a);
    const std::string& b = runner.name(overlap.b);
    if (fits(breakpoint, a, b) || fits(breakpoint, b, a)) worst = overlap;
  }
  if (!worst) return std::nullopt;
  std::string a = runner.name(worst->a);
  std::string b = runner.name(worst->b);
  if (!fits(breakpoint, a, b)) a.swap(b);
  return BreakHit{a + " and " + b + " overlap by " + brief(worst->separation.depth()), {a, b}};
}

std::optional<BreakHit> check_move(const Breakpoint& breakpoint, const scene::Runner& runner) {
  const World& world = runner.world();
  BodyId worst;
  float farthest = breakpoint.limit;
  for (const BodyId id :
       breakpoint.body.empty() ? world.bodies() : std::vector{runner.find(breakpoint.body)}) {
    if (!world.contains(id)) continue;
    if (const float distance = length(world.last_motion(id).actual); distance > farthest) {
      farthest = distance;
      worst = id;
    }
  }
  if (!worst) return std::nullopt;
  return BreakHit{runner.name(worst) + " moved " + brief(farthest), {runner.name(worst)}};
}

}  // namespace

std::optional<BreakHit> check(const Breakpoint& breakpoint, const scene::Runner& runner) {
  if (!breakpoint.enabled || runner.step_index() == 0) return std::nullopt;
  switch (breakpoint.kind) {
    case BreakOn::begin:
      return check_events(breakpoint, runner, EventType::begin);
    case BreakOn::end:
      return check_events(breakpoint, runner, EventType::end);
    case BreakOn::crush:
      return check_events(breakpoint, runner, EventType::crush);
    case BreakOn::overlap:
      return check_overlap(breakpoint, runner);
    case BreakOn::move:
      return check_move(breakpoint, runner);
  }
  return std::nullopt;
}

}  // namespace shove::editor
