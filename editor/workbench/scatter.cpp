#include "workbench/scatter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <shove/error.hpp>

#include "debug/vectors.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

constexpr int tries_beside_each = 24;

}  // namespace

Scatter::Scatter(const World& world, const Brush& brush, std::uint32_t seed)
    : brush_(brush), random_(seed) {
  Snapshot present;
  world.save(present);
  world_.restore(present);
}

float Scatter::chance() { return std::ldexp(static_cast<float>(random_() >> 8U), -24); }

bool Scatter::try_beside(Vec2 from, float gap, Vec2 centre, float radius) {
  if (std::ssize(bodies_) >= brush_.count) return false;
  const auto within = [rank = chance()](Vec2 range) {
    const float low = std::min(range.x, range.y);
    const float high = std::max(range.x, range.y);
    return std::clamp(tidied(std::lerp(low, high, rank), low / 20), low, high);
  };
  const float width = within(brush_.width);
  const float distance = (gap + width / 2) * (1.03F + chance() * (brush_.boxes ? 0.45F : 0.25F));
  const BodyDef body{brush_.boxes ? Shape{Box{Vec2{width}}} : Shape{Disk{width / 2}},
                     tidied(from + rotated({distance, 0}, 360 * chance()), width / 50), 0,
                     within(brush_.mass)};
  if (length(body.position - centre) > radius || !is_valid(body)) return false;
  const auto& bounds = world_.settings().bounds;
  if (bounds && merged(*bounds, bounding_box(body.shape, body.pose())) != *bounds) return false;
  if (!world_.bodies_overlapping(body.shape, body.pose()).empty()) return false;
  for (const Hit& hit : world_.cast_ray_all(from, body.position - from, {.bounds = false})) {
    const BodyDef met = world_.body(hit.body);
    if (met.mass == infinite_mass || met.hinge) return false;
  }
  world_.add(body);
  bodies_.push_back(body);
  return true;
}

// Bridson's Poisson-disk sampling, oldest first, so that the crowd grows outwards evenly.
void Scatter::dab(Vec2 at, float radius) {
  if (!in_range(at)) return;
  std::size_t next = bodies_.size();
  const float widest = std::max(brush_.width.x, brush_.width.y);
  for (int tries = 0; tries < tries_beside_each; ++tries) {
    if (try_beside(at, static_cast<float>(tries) * widest / 8, at, radius)) break;
  }
  for (; next < bodies_.size(); ++next) {
    const Vec2 from = bodies_[next].position;
    const float gap = shorter_side(bounding_box(bodies_[next].shape, {})) / 2;
    for (int tries = 0; tries < tries_beside_each; ++tries) try_beside(from, gap, at, radius);
  }
}

void Scatter::add_to(Workbench& bench) const {
  if (bodies_.empty()) throw Error("Brush: there is no room there for a body of that width.");
  // They are numbered on from this name.
  const std::string name = "mob1";
  scene::Scene part;
  for (const BodyDef& body : bodies_) part.bodies.push_back({name, body});
  part.editor = scene::to_text({.group_of = {{name, bench.notes().unused_group("crowd")}}});
  add_copies(bench, "Scatter", part, std::array{RigidMove{}});
}

}  // namespace shove::editor
