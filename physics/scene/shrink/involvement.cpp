#include "shrink/involvement.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_map>
#include <utility>

#include <glm/geometric.hpp>
#include <shove/scene/runner.hpp>

#include "geometry/vector_math.hpp"

namespace shove::scene {
namespace {

Aabb around_both(const Aabb& a, const Aabb& b) {
  return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

/// What a run shows of one name.
struct Career {
  std::string name;
  bool failing = false;
  bool passive = true;  ///< A wall at rest or a sensor, which passes nothing on.
  Aabb path;
  float nearest = max_magnitude;  ///< To a failing body.
  Vec2 last_position{0, 0};
  Aabb last_box;
  Vec2 diversion{0, 0};  ///< From where it is to where it would be, had nothing pushed it.
};

class Survey {
 public:
  explicit Survey(const Failure& failure) : failure_(failure) {}

  void observe(const Runner& runner) {
    const World& world = runner.world();
    std::vector<Vec2> failing;
    for (const std::string& name : failure_.bodies) {
      if (const BodyId id = runner.find(name); world.contains(id))
        failing.push_back(world.position(id));
    }
    std::vector<std::pair<BodyId, BodyId>> attached;
    for (const BodyId id : world.bodies()) {
      Career& career = careers[place_of(runner, id)];
      const BodyDef def = world.body(id);
      if (def.attach) attached.emplace_back(def.attach->to, id);
      career.passive = career.passive && is_passive(def);
      career.last_position = world.position(id);
      career.last_box = world.bounding_box(id);
      career.path = around_both(career.path, career.last_box);
      for (const Vec2 point : failing) {
        career.nearest = std::min(
            career.nearest,
            glm::distance(point, glm::clamp(point, career.last_box.min, career.last_box.max)));
      }
      if (!career.failing) continue;
      const Motion motion = world.last_motion(id);
      career.diversion += motion.intended - motion.actual;
      career.path = around_both(career.path, detail::shifted(career.last_box, career.diversion));
    }
    std::vector<Meeting>& met = meetings_.emplace_back();
    const auto meet = [&](BodyId a, BodyId b) {
      if (places_.contains(a) && places_.contains(b)) met.emplace_back(places_[a], places_[b]);
    };
    for (const Contact& contact : world.contacts()) meet(contact.a, contact.b);
    for (const Event& event : world.events()) meet(event.a, event.b);
    for (const RuledPair& pair : world.pair_rules()) meet(pair.a, pair.b);
    for (const auto& [owner, sensor] : attached) meet(owner, sensor);
  }

  /// Adds to `wanted` all that led to one of them, going back a step at a time.
  [[nodiscard]] std::vector<bool> with_causes(std::vector<bool> wanted) const {
    for (const std::vector<Meeting>& met : meetings_ | std::views::reverse) {
      for (bool grew = true; std::exchange(grew, false);) {
        for (const auto& [a, b] : met) {
          const Career& known = careers[wanted[a] ? a : b];
          if (wanted[a] != wanted[b] && (known.failing || !known.passive))
            wanted[a] = wanted[b] = grew = true;
        }
      }
    }
    return wanted;
  }

  /// The failing bodies, what lies on their ways, and what those could be pushed into.
  [[nodiscard]] std::vector<bool> in_the_way() const {
    std::vector<bool> found(careers.size());
    std::vector<Aabb> ways;
    float error = 0;
    for (const Career& career : careers) {
      if (!career.failing) continue;
      const auto* pinned = std::get_if<ExpectBody>(&failure_.expected.check);
      const Vec2 missed =
          pinned && pinned->position ? *pinned->position - career.last_position : career.diversion;
      error = std::max(error, glm::length(missed));
      const Aabb way = around_both(career.path, detail::shifted(career.last_box, missed));
      ways = {ways.empty() ? way : around_both(ways[0], way)};
    }
    while (!ways.empty()) {
      const Aabb way = ways.back();
      ways.pop_back();
      for (std::size_t place = 0; place < careers.size(); ++place) {
        const Career& career = careers[place];
        if (found[place] || !overlaps(way, career.path)) continue;
        found[place] = true;
        if (!career.passive) ways.push_back(detail::grown(career.path, error));
      }
    }
    return found;
  }

  std::vector<Career> careers;

 private:
  using Meeting = std::pair<std::uint32_t, std::uint32_t>;

  static bool is_passive(const BodyDef& def) {
    return (def.sensor && !def.carries) ||
           (!def.carries && def.mass == infinite_mass && def.velocity == Vec2{0, 0} &&
            def.angular_velocity == 0);
  }

  std::uint32_t place_of(const Runner& runner, BodyId id) {
    if (const auto known = places_.find(id); known != places_.end()) return known->second;
    const std::string& name = runner.name(id);
    const auto [entry, is_new] =
        by_name_.try_emplace(name, static_cast<std::uint32_t>(careers.size()));
    if (is_new)
      careers.push_back({name, std::ranges::binary_search(failure_.bodies, name), true,
                         runner.world().bounding_box(id)});
    return places_[id] = entry->second;
  }

  const Failure& failure_;
  std::unordered_map<BodyId, std::uint32_t> places_;
  std::unordered_map<std::string, std::uint32_t> by_name_;
  std::vector<std::vector<Meeting>> meetings_;  ///< For each step.
};

}  // namespace

Involvement find_involvement(const Scene& scene, const Failure& failure,
                             const std::function<bool()>& go_on) {
  Survey survey(failure);
  for (Runner runner(scene);; runner.step()) {
    if (!go_on()) return {};
    survey.observe(runner);
    if (runner.step_index() == scene.expect.front().step) break;
  }
  const std::vector<Career>& careers = survey.careers;
  std::vector<bool> failing(careers.size());
  for (std::size_t place = 0; place < careers.size(); ++place)
    failing[place] = careers[place].failing;
  const std::vector<bool> connected = survey.with_causes(failing);
  const std::vector<bool> in_the_way = survey.with_causes(survey.in_the_way());

  std::vector<std::size_t> order(careers.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t place) { return careers[place].nearest; });
  Involvement involvement;
  for (const std::size_t place : order) {
    if (failing[place]) continue;
    involvement.all.push_back(careers[place].name);
    if (!connected[place]) involvement.unconnected.push_back(careers[place].name);
    if (!in_the_way[place]) involvement.out_of_the_way.push_back(careers[place].name);
  }
  return involvement;
}

}  // namespace shove::scene
