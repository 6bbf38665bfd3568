#include "debug/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <shove/error.hpp>

#include "debug/inputs.hpp"
#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// Where the run of equal hashes that `later` starts with ends alike in `earlier`.
std::optional<int> start_within(const std::vector<std::uint64_t>& earlier,
                                const std::vector<std::uint64_t>& later) {
  const auto changes = [&](std::uint64_t hash) { return hash != later.front(); };
  const auto first = std::ranges::find(earlier, later.front());
  if (first == earlier.end()) return std::nullopt;
  const auto rest = std::find_if(first, earlier.end(), changes) - first;
  const auto later_rest = std::ranges::find_if(later, changes) - later.begin();
  return static_cast<int>(first - earlier.begin() + std::max<std::ptrdiff_t>(rest - later_rest, 0));
}

std::string pose_text(Pose pose) {
  return "(" + exact(pose.position.x) + ", " + exact(pose.position.y) + ")" +
         (pose.angle != 0 ? " at " + exact(pose.angle) + "°" : "");
}

/// The body that is furthest from its counterpart, and how far.
std::pair<float, Difference> furthest_body(const scene::Runner& a, const scene::Runner& b) {
  std::pair<float, Difference> worst{0, {a.step_index()}};
  for (const auto& [own, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    for (const BodyId id : own->world().bodies()) {
      const std::string& name = own->name(id);
      const BodyId twin = other->find(name);
      const bool lone = !other->world().contains(twin);
      if (!lone && own == &b) continue;
      const Pose pose = own->world().pose(id);
      const Pose twin_pose = lone ? pose : other->world().pose(twin);
      if (!lone && pose == twin_pose) continue;
      const float size = length(size_of(own->world().bounding_box(id)));
      const float turn = std::abs(std::remainder(pose.angle - twin_pose.angle, 360.0F));
      const float distance =
          lone ? size
               : length(pose.position - twin_pose.position) + turn / degrees_per_radian * size / 2;
      if (!(distance > worst.first)) continue;
      worst = {distance,
               {a.step_index(), name,
                lone ? lone_text(name, own == &a)
                     : name + " is at " + pose_text(pose) + " against " + pose_text(twin_pose)}};
    }
  }
  return worst;
}

int last_compared(const scene::Scene& a, const scene::Scene& b, int steps, int offset) {
  int last =
      steps >= 0
          ? steps
          : std::max({scene::last_step(a), scene::last_step(b) + offset, default_compared_steps});
  if (!a.hashes.empty()) last = std::min(last, static_cast<int>(a.hashes.size()) - 1);
  if (!b.hashes.empty()) last = std::min(last, static_cast<int>(b.hashes.size()) - 1 + offset);
  return last;
}

}  // namespace

int aligned_offset(const scene::Scene& a, const scene::Scene& b) {
  if (a.hashes.empty() || b.hashes.empty() || a.hashes.front() == b.hashes.front()) return 0;
  if (const std::optional<int> start = start_within(a.hashes, b.hashes)) return *start;
  return -start_within(b.hashes, a.hashes).value_or(0);
}

Comparison compare(std::shared_ptr<const scene::Scene> a, std::shared_ptr<const scene::Scene> b,
                   const CompareOptions& options, const scene::Progress& progress) {
  const int offset = options.offset.value_or(aligned_offset(*a, *b));
  const int last = last_compared(*a, *b, options.steps, offset);
  Comparison result{offset, std::max(offset, 0)};
  if (last < result.first_step) throw Error("the two runs have no step in common");
  scene::Runner own(std::move(a));
  scene::Runner other(std::move(b));
  const auto goes_on = [&] {
    return !progress ||
           progress(static_cast<float>(own.step_index()) / static_cast<float>(last + 1));
  };
  while (own.step_index() < offset && goes_on()) own.step();
  while (other.step_index() < -offset && goes_on()) other.step();

  Inputs inputs;
  while (goes_on()) {
    auto [distance, difference] = furthest_body(own, other);
    result.distances.push_back(distance);
    const bool first = result.distances.size() == 1;
    if (first) inputs.compare_all(own, other);
    if (!result.parting && distance > options.within) {
      result.inputs = inputs.reaching(difference.body);
      result.parting = std::move(difference);
    }
    if (own.step_index() == last) break;
    if (result.parting) {
      own.step();
      other.step();
    } else {
      inputs.step(own, other, distance > 0);
    }
  }
  result.divergences = {own.divergence(), other.divergence()};
  return result;
}

}  // namespace shove::editor
