#include "debug/breakpoint.hpp"

#include "debug/text.hpp"

namespace shove::editor {

std::optional<BreakHit> check(const Breakpoint& breakpoint, const scene::Runner& runner) {
  if (!breakpoint.enabled || runner.step_index() == 0) return std::nullopt;
  const auto named = [&](const std::string& name) {
    return [&](BodyId id) { return name.empty() || runner.name(id) == name; };
  };
  const auto hit = trip(runner.world(), breakpoint.kind, breakpoint.limit, named(breakpoint.body),
                        named(breakpoint.other));
  if (!hit) return std::nullopt;
  const std::string& a = runner.name(hit->body);
  const std::string& b = runner.name(hit->other);
  switch (breakpoint.kind) {
    case BreakOn::begin:
      return BreakHit{a + " and " + b + " touch", {a, b}};
    case BreakOn::end:
      return BreakHit{a + " and " + b + " part", {a, b}};
    case BreakOn::crush:
      return BreakHit{a + " is crushed by " + b, {a, b}};
    case BreakOn::overlap:
      return BreakHit{a + " and " + b + " overlap by " + brief(hit->amount), {a, b}};
    case BreakOn::move:
      break;
  }
  return BreakHit{a + " moved " + brief(hit->amount), {a}};
}

}  // namespace shove::editor
