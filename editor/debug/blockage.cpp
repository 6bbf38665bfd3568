#include "debug/blockage.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// A body that loses more of its own motion than this is held back.
constexpr float least_loss = 0.1F;
/// A contact that takes over less of a load than this is not what bears it.
constexpr float least_relayed = 0.25F;

/// What acts on a body: an impulse, and its moment about the point that the body turns about.
struct Effort {
  Vec2 push{0, 0};
  float moment = 0;
  bool turning = false;  ///< Only the moment counts.
};

/// On b. Contacts whose load has no measure all count alike, and less than any other.
Vec2 impulse_of(const TraceLoad& load) {
  return load.normal * std::max(load.load, 1e-15F) + turned_left(load.normal) * load.friction;
}

class LoadPaths {
 public:
  LoadPaths(const Trace& trace, const World& world) : trace_(trace), world_(world) {
    for (const TraceLoad& load : trace.loads) {
      for (const BodyId id : {load.a, load.b}) loads_.emplace(id, &load);
    }
  }

  /// The heaviest load that the body takes.
  [[nodiscard]] std::optional<TraceLoad> heaviest_on(BodyId body) const {
    std::optional<TraceLoad> heaviest;
    for (const TraceLoad& load : given(body)) {
      if (!heaviest || load.load > heaviest->load) heaviest = given_by(load, load.b);
    }
    return heaviest;
  }

  [[nodiscard]] Effort effort_of(const TraceLoad& load) const {
    const Vec2 push = impulse_of(load);
    const std::optional<Hinge> hinge = def_of(load.b).hinge;
    return {push, hinge ? cross(load.point - hinge->pivot, push) : 0, hinge.has_value()};
  }

  /// Follows an effort on `body`, through whichever contact takes most of it each time.
  [[nodiscard]] Blockage follow(BodyId body, Effort effort, BodyId pusher) const {
    Blockage found{.bearer = body, .pusher = pusher};
    std::unordered_set<BodyId> passed{pusher};
    // An own motion is no impulse, and any infinite mass can have one.
    float least = pusher ? least_relayed : 0;
    while (passed.insert(found.bearer).second) {
      const bool must_go_on = !pusher && found.chain.empty();
      const BodyId from = found.chain.empty() ? pusher : found.chain.back().a;
      if (const auto support = support_of(found.bearer, effort, from); support && !must_go_on) {
        found.support = *support;
        return found;
      }
      const std::optional<TraceLoad> next = best_relay(found.bearer, effort, passed, least);
      if (!next) break;
      found.chain.push_back(*next);
      found.bearer = next->b;
      effort = effort_of(*next);
      least = least_relayed;
    }
    settle_on_mover(found, body, effort);
    return found;
  }

 private:
  [[nodiscard]] BodyDef def_of(BodyId id) const { return def_or_wall(world_, id); }

  /// In the trace's order.
  [[nodiscard]] std::vector<TraceLoad> given(BodyId body) const {
    std::vector<const TraceLoad*> own;
    for (auto [entry, end] = loads_.equal_range(body); entry != end; ++entry)
      own.push_back(entry->second);
    std::ranges::sort(own);
    std::vector<TraceLoad> loads(own.size());
    std::ranges::transform(own, loads.begin(),
                           [&](const TraceLoad* load) { return given_by(*load, body); });
    return loads;
  }

  /// If the body passes none of the effort on, however large it is.
  [[nodiscard]] std::optional<Support> support_of(BodyId id, const Effort& effort,
                                                  BodyId from) const {
    const BodyDef def = def_of(id);
    if (def.hinge && def.hinge->locked) return Support::locked_door;
    if (def.mass == infinite_mass) return opposes(id, effort) ? Support::opponent : Support::wall;
    if (world_.contains(from) && (def.pushed_by & def_of(from).layers) == 0) return Support::guard;
    if (const Vec2* rail = def.axis ? std::get_if<Vec2>(&*def.axis) : nullptr) {
      const float along = std::abs(dot(rotated(*rail, def.angle), effort.push));
      if (along <= least_loss * length(*rail) * length(effort.push)) return Support::axis;
    }
    if (!def.hinge) return std::nullopt;
    if (find_traced(trace_, id)->turn_room[effort.moment > 0 ? 1 : 0] <= at_limit)
      return Support::hinge_limit;
    const float arm = length(def.position - def.hinge->pivot);
    if (std::abs(effort.moment) <= least_loss * arm * length(effort.push)) return Support::hinge;
    return std::nullopt;
  }

  [[nodiscard]] bool opposes(BodyId id, const Effort& effort) const {
    const TraceBody* body = find_traced(trace_, id);
    if (!body) return false;
    if (effort.turning) return (body->moved.angle - body->start.angle) * effort.moment < 0;
    return dot(body->moved.position - body->start.position, effort.push) < 0;
  }

  [[nodiscard]] std::optional<TraceLoad> best_relay(BodyId id, const Effort& effort,
                                                    const std::unordered_set<BodyId>& passed,
                                                    float least) const {
    const BodyDef def = def_of(id);
    const Vec2 centre = def.hinge ? def.hinge->pivot : def.position;
    std::optional<TraceLoad> best;
    for (const TraceLoad& load : given(id)) {
      const Vec2 push = impulse_of(load);
      const float part = effort.turning ? cross(load.point - centre, push) / effort.moment
                                        : dot(push, effort.push) / dot(effort.push, effort.push);
      if (passed.contains(load.b) || !(part > least)) continue;
      least = part;
      best = load;
    }
    return best;
  }

  /// A chain that reaches nothing fixed ends at the first body that pushes back, or else at the
  /// heaviest.
  void settle_on_mover(Blockage& found, BodyId body, const Effort& last) const {
    auto& chain = found.chain;
    found.support = opposes(body, last) ? Support::opponent : Support::mass;
    if (chain.empty()) return;
    auto end = std::ranges::find_if(
        chain, [&](const TraceLoad& load) { return opposes(load.b, effort_of(load)); });
    found.support = end != chain.end() ? Support::opponent : Support::mass;
    if (end == chain.end())
      end = std::ranges::max_element(chain, {},
                                     [&](const TraceLoad& load) { return def_of(load.b).mass; });
    found.bearer = end->b;
    chain.erase(end + 1, chain.end());
  }

  const Trace& trace_;
  const World& world_;
  std::unordered_multimap<BodyId, const TraceLoad*> loads_;
};

/// The body's own motion, if enough of it was lost.
std::optional<Effort> lost_effort(const TraceBody& body, bool hinged) {
  const float turn = body.moved.angle - body.start.angle;
  if (turn != 0 && (body.moved.angle - body.end.angle) / turn > least_loss)
    return Effort{{0, 0}, turn, true};
  const Vec2 move = body.moved.position - body.start.position;
  const float lost = dot(body.moved.position - body.end.position, move);
  if (!hinged && lost > least_loss * dot(move, move)) return Effort{move};
  return std::nullopt;
}

/// Whether it went about as far as any body of its island meant to.
bool keeps_pace(const Trace& trace, const TraceBody& body) {
  float pace = 0;
  for (const TraceBody& other : trace.bodies) {
    if (other.island != body.island) continue;
    const float swing = std::abs(other.moved.angle - other.start.angle) / degrees_per_radian *
                        length(size_of(other.box)) / 2;
    pace = std::max(pace, length(other.moved.position - other.start.position) + swing);
  }
  return pace > 0 && length(body.end.position - body.start.position) > (1 - least_loss) * pace;
}

/// A door that closes by itself always loses that motion to whoever pushes it open. What stops it
/// is then on its other side. `closing` is what holds it open.
std::optional<Blockage> blockage_of_pushed_door(const LoadPaths& paths, const TraceBody& door,
                                                Blockage closing, const Trace& trace) {
  const TraceLoad push = given_by(closing.chain.front(), closing.chain.front().b);
  const Effort effort = paths.effort_of(push);
  Blockage onwards = paths.follow(door.id, effort, push.a);
  const bool borne = !onwards.chain.empty() || onwards.support == Support::hinge_limit ||
                     onwards.support == Support::hinge;
  if (borne) return keeps_pace(trace, door) ? std::nullopt : std::optional(std::move(onwards));
  const bool opens = (door.end.angle - door.start.angle) * effort.moment > 0;
  return opens ? std::nullopt : std::optional(std::move(closing));
}

std::string support_text(const Blockage& blockage, const scene::Runner& runner) {
  const std::string& name = runner.name(blockage.bearer);
  switch (blockage.support) {
    case Support::wall:
      return blockage.bearer == bounds_id ? "the world's bounds bear the load"
                                          : name + " bears the load, with its infinite mass";
    case Support::locked_door:
      return name + " is locked, and bears the load";
    case Support::hinge_limit:
      return name + " is at its hinge's limit, which bears the load";
    case Support::hinge:
      return "the load on " + name + " points at its hinge, and cannot turn it";
    case Support::guard:
      return name + " is not pushed by the layers of " +
             runner.name(blockage.chain.empty() ? blockage.pusher : blockage.chain.back().a);
    case Support::axis:
      return "the load on " + name + " lies across its axis";
    case Support::opponent:
      return name + " pushes back";
    case Support::mass:
      break;
  }
  return name + " bears the load, with its mass of " +
         brief(runner.world().body(blockage.bearer).mass);
}

}  // namespace

std::optional<Blockage> find_blockage(const Trace& trace, const World& world, BodyId body) {
  const TraceBody* traced = find_traced(trace, body);
  if (!traced || !world.contains(body)) return std::nullopt;
  const LoadPaths paths(trace, world);
  const BodyDef def = world.body(body);
  if (const std::optional<Effort> own = lost_effort(*traced, def.hinge.has_value())) {
    Blockage found = paths.follow(body, *own, {});
    const bool only_closes = def.hinge && def.angular_velocity == 0;
    if (only_closes && !found.chain.empty() && found.support == Support::opponent)
      return blockage_of_pushed_door(paths, *traced, std::move(found), trace);
    if (!found.chain.empty()) return found;
  }
  const std::optional<TraceLoad> heaviest = paths.heaviest_on(body);
  if (!heaviest || keeps_pace(trace, *traced)) return std::nullopt;
  // Loads are the same both ways. The pusher is on the side that leads to something that drives.
  Blockage onwards = paths.follow(body, paths.effort_of(*heaviest), heaviest->a);
  if (onwards.support == Support::opponent && !onwards.chain.empty()) {
    const TraceLoad back = given_by(*heaviest, body);
    Blockage other = paths.follow(back.b, paths.effort_of(back), body);
    other.chain.insert(other.chain.begin(), back);
    other.pusher = onwards.chain.front().b;
    if (other.support != Support::opponent) return other;
  }
  // One that ploughs on is not blocked, and nor is one that yields to a heavier pusher.
  const bool lighter = !world.contains(heaviest->a) || def.mass <= world.body(heaviest->a).mass;
  const bool moves_freely =
      onwards.chain.empty() &&
      (onwards.support == Support::opponent || (onwards.support == Support::mass && lighter));
  return moves_freely ? std::nullopt : std::optional(onwards);
}

BodyId jammed_infinite_mass(const Trace& trace, BodyId body) {
  std::unordered_map<BodyId, bool> held_back{{bounds_id, false}};
  for (const TraceBody& traced : trace.bodies) {
    if (traced.mass == infinite_mass) held_back[traced.id] = lost_effort(traced, false).has_value();
  }
  if (std::ranges::none_of(held_back, [](const auto& entry) { return entry.second; })) return {};
  std::unordered_multimap<BodyId, BodyId> pressing;
  for (const TraceLoad& load : trace.loads) {
    if (load.load == 0 || (held_back.contains(load.a) && held_back.contains(load.b))) continue;
    pressing.emplace(load.a, load.b);
    pressing.emplace(load.b, load.a);
  }
  if (held_back.contains(body) && held_back[body] && pressing.contains(body)) return body;
  std::unordered_set<BodyId> seen{body};
  for (std::vector pending{body}; !pending.empty();) {
    const BodyId from = pending.back();
    pending.pop_back();
    for (auto [entry, end] = pressing.equal_range(from); entry != end; ++entry) {
      const auto infinite = held_back.find(entry->second);
      if (infinite != held_back.end() && infinite->second) return infinite->first;
      if (infinite == held_back.end() && seen.insert(entry->second).second)
        pending.push_back(entry->second);
    }
  }
  return {};
}

std::string describe(const Blockage& blockage, const scene::Runner& runner) {
  std::string words =
      blockage.pusher ? runner.name(blockage.pusher) + " pushes it, but " : "It is held back: ";
  if (blockage.chain.size() > 1) {
    const TraceLoad& first = blockage.chain.front();
    words +=
        runner.name(first.b) + (first.link ? " is linked to it, and " : " is in the way, and ");
  }
  words += support_text(blockage, runner);
  const bool rubs =
      std::ranges::any_of(blockage.chain, [](const TraceLoad& load) { return load.friction != 0; });
  return words + (rubs ? ". Friction takes part." : ".");
}

std::string why_at_rest(const BodyDef& def, Activity activity) {
  if (!def.enabled) return "It is switched off.";
  if (def.attach) return "The body that it is attached to did not move.";
  if (def.hinge && def.hinge->locked) return "It is locked.";
  if (def.hinge) return "Nothing turned it, and a hinged body ignores its velocity.";
  if (def.velocity != Vec2{0, 0})
    return "Its move is too small to change a position this far from the origin.";
  if (def.sensor) return "It has no velocity, and nothing pushes a sensor.";
  if (def.mass == infinite_mass) return "It has no velocity, and nothing pushes an infinite mass.";
  return std::string("It has no velocity, and nothing pushed it.") +
         (activity == Activity::asleep ? " It sleeps." : "");
}

std::string steering_of(const Explanation& why, const scene::Runner& runner) {
  std::string words;
  for (const Total& total : why.by_stage) {
    const Cause& most = *std::ranges::max_element(
        total.causes, {}, [](const Cause& cause) { return length(cause.move); });
    const std::string other = most.other ? runner.name(most.other) : "its neighbours";
    if (total.stage == Stage::soft) words += "It is soft, and gives way to " + other + ". ";
    if (total.stage == Stage::slip) words += "It slips round the corner of " + other + ". ";
    if (total.stage == Stage::carry) words += "It goes with " + other + ". ";
    if (total.stage == Stage::axis) words += "It keeps to its axis. ";
  }
  if (!words.empty()) words.pop_back();
  return words;
}

}  // namespace shove::editor
