#include "physics/soak.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "physics/soak_parts.hpp"
#include "world/continuation.hpp"

namespace shove::test {
namespace {

constexpr float pressing_speed = 4;
constexpr std::size_t most_paddles = 2;
constexpr int watched_steps = 60;  ///< At the end of a run.

void add_character_fields(BodyDef& body, Random& random, float unit) {
  body.layers = 1U << random.below(3);
  if (random.chance(0.2F)) body.pushed_by = static_cast<std::uint32_t>(random.below(7));
  if (!body.hinge && random.chance(0.1F))
    body.axis = random.chance(0.5F) ? BodyAxis(random.heading(1)) : GridAxis{};
  if (random.chance(0.15F)) body.corner_slip = random.between(0, 0.5F) * unit;
  if (random.chance(0.4F)) body.softness = random.between(0, 0.9F);
  if (random.chance(0.2F)) body.separation_speed = random.between(0.01F, 9) * unit;
}

class Room {
 public:
  Room(std::uint64_t seed, const SoakPlan& plan)
      : random_(seed),
        unit_(random_.chance(0.3F) ? 32 : 1),
        radius_(random_.between(5, 8) * unit_ * std::sqrt(static_cast<float>(plan.bodies) / 50)),
        enclosure_(random_, radius_, unit_),
        furnished_(seed % 2 == 1),
        characters_(plan.characters),
        games_ranges_(plan.games_ranges),
        most_bodies_(plan.bodies) {
    for (BodyDef piece : enclosure_.walls) {
      if (!furnished_) piece.friction = 0;
      add(piece);
    }
    for (std::size_t pillars = random_.below(4); pillars > 0; --pillars) {
      add({random_shape(random_, 1.5F * unit_), enclosure_.centre + random_.point(radius_ / 2),
           random_.between(0, 360), infinite_mass});
    }
    for (std::size_t paddles = random_.below(most_paddles + 1); paddles > 0; --paddles)
      try_to_place(paddle());
    const std::size_t count = plan.bodies / 10 + random_.below(plan.bodies * 9 / 10);
    for (std::size_t tries = 0; tries < 10 * plan.bodies && members_.size() < count; ++tries)
      try_to_place(any_body());
    for (std::size_t i = 1; furnished_ && i < members_.size(); ++i) try_to_link(i);
    for (std::size_t chains = furnished_ ? random_.below(plan.bodies / 50 + 2) : 0; chains > 0;
         --chains)
      add_chain();
    for (std::size_t belts = characters_ ? random_.below(3) : 0; belts > 0; --belts) add_carrier();
  }

  void steer() {
    if (world_.step_count() % 120 == 0) rally_ = random_.heading(1);
    if (members_.size() > most_paddles && random_.chance(0.03F))
      remove(most_paddles + random_.below(members_.size() - most_paddles));
    if (members_.size() < most_bodies_ && random_.chance(0.1F)) try_to_place(any_body());
    for (const Member& member : members_) {
      if (!random_.chance(0.02F)) continue;
      float speed = random_.chance(0.05F) ? random_.between(20, 300) : random_.between(1, 8);
      if (games_ranges_) speed = std::min(speed, 60 * width_of(member.before.shape) / unit_);
      const Vec2 heading = random_.chance(0.5F) ? rally_ : random_.heading(1);
      set_velocity(member, random_.chance(0.4F) ? Vec2(0) : heading * speed * unit_);
    }
  }

  /// From here on the input is steady.
  void press() {
    for (const Member& member : members_) {
      BodyDef body = world_.body(member.id);
      body.velocity = rally_ * pressing_speed * unit_;
      body.bounce = body.angular_velocity = 0;
      world_.set_body(member.id, body);
      twin_.set_body(member.twin, body);
    }
  }

  /// Enough to cross the room three times.
  [[nodiscard]] int steps_to_rest() const {
    return static_cast<int>(6 * radius_ / unit_ / pressing_speed * 60);
  }

  /// Whether the moves since the last call were those of a heap that gives way. Exact pushes make
  /// each step's headway, weighted by mass, equal to its squared moves. Shaking makes no headway.
  bool was_giving_way() { return std::exchange(spare_headway_, 0) > 0; }

  void step(SoakResult& result, bool steady) {
    for (Member& member : members_) member.before = world_.body(member.id);
    buried_ = doors_in_frames();
    note_who_may_pass();
    const auto start = std::chrono::steady_clock::now();
    world_.step();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    result.slowest_step_ms = std::max(result.slowest_step_ms, time.count());
    twin_.step(trace_);
    if (world_.step_count() % 16 == 0) detail::validate_state(world_);

    std::set<BodyId> touched;
    for (const Contact& contact : twin_.contacts()) touched.insert({contact.a, contact.b});
    for (const Event& event : twin_.events()) touched.insert({event.a, event.b});
    bool same = true;
    int flipping = 0;
    float travel = 0;
    float change = 0;
    for (Member& member : members_) {
      same = same && world_.pose(member.id) == twin_.pose(member.twin);
      check(member, member.linked || touched.contains(member.twin), result);
      travel += length(world_.last_motion(member.id).actual);
      change += length(world_.last_motion(member.id).actual - Vec2(member.last_move) * unit_);
      flipping += flips(member) && steady ? 1 : 0;
      if (steady) note_headway(member);
    }
    result.twin_differences += same ? 0 : 1;
    result.flipping_bodies = std::max(result.flipping_bodies, flipping);
    const float asked = pressing_speed * unit_ / 60 * static_cast<float>(members_.size());
    if (steady) result.steady_speed = std::max(result.steady_speed, travel / asked);
    if (steady) result.unrest += change / asked / watched_steps;
    note_overlaps(world_, unit_, result, buried_);
    for (const auto& [a, b, rule] : links_) {
      const float spare =
          0.01F * std::min(width_of(world_.body(a).shape), width_of(world_.body(b).shape));
      const float span = length(anchor_of(a, rule.anchors[0]) - anchor_of(b, rule.anchors[1]));
      result.link_stretch = std::max(result.link_stretch, (span - spare - rule.max_distance) /
                                                              std::max(rule.max_distance, spare));
    }
    for (const BodyId id : attached_) {
      const Attachment attach = world_.body(id).attach.value();
      const Pose owner = world_.pose(attach.to);
      result.derailed_bodies +=
          world_.position(id) != owner.position + rotated(attach.position, owner.angle) ? 1 : 0;
    }
  }

 private:
  struct Member {
    BodyId id;
    BodyId twin;
    BodyDef before;
    bool linked = false;
    glm::vec3 last_move{0, 0, 0};
    int reversals = 0;
  };

  [[nodiscard]] Vec2 anchor_of(BodyId id, Vec2 anchor) const {
    return world_.position(id) + rotated(anchor, world_.angle(id));
  }

  void remove(std::size_t index) {
    const Member member = members_[index];
    std::erase_if(attached_,
                  [&](BodyId id) { return world_.body(id).attach.value().to == member.id; });
    std::erase_if(
        links_, [&](const RuledPair& link) { return link.a == member.id || link.b == member.id; });
    world_.remove(member.id);
    twin_.remove(member.twin);
    members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  Member add(const BodyDef& body) {
    const Member member{world_.add(body), twin_.add(body), body};
    if (!random_.chance(0.05F)) return member;
    BodyDef sensor = any_body();
    sensor.sensor = true;
    if (random_.chance(0.2F)) sensor.shape = Disk{radius_};
    if (random_.chance(0.5F)) sensor.velocity = random_.heading(unit_);
    sensor.senses_sensors = characters_ && random_.chance(0.5F);
    if (characters_ && !sensor.hinge && random_.chance(0.5F))
      sensor.attach = Attachment{member.id, random_.point(unit_), random_.between(0, 360)};
    const BodyId id = world_.add(sensor);
    if (sensor.attach) attached_.push_back(id);
    return member;
  }

  void add_carrier() {
    BodyDef belt{Box{Vec2(radius_, radius_ / 3)}, enclosure_.centre + random_.point(radius_ / 2),
                 random_.between(0, 360)};
    belt.sensor = belt.carries = true;
    belt.surface_velocity = random_.point(6 * unit_);
    if (random_.chance(0.5F)) belt.angular_velocity = random_.between(-60, 60);
    world_.add(belt);
    twin_.add(belt);
  }

  void set_velocity(const Member& member, Vec2 velocity) {
    world_.set_velocity(member.id, velocity);
    twin_.set_velocity(member.twin, velocity);
  }

  /// A thin wall that moves, and may turn.
  BodyDef paddle() {
    const float angle = random_.between(0, 360);
    BodyDef body =
        wall({radius_ * 0.6F, 0.1F * unit_}, enclosure_.centre + random_.point(radius_ / 3), angle);
    body.velocity = random_.heading(random_.chance(0.5F) ? 0.001F * unit_ : unit_);
    if (furnished_ && random_.chance(0.7F)) body.angular_velocity = random_.between(-90, 90);
    if (characters_ && random_.chance(0.5F)) body.one_way = Vec2(0, 1);
    return body;
  }

  BodyDef any_body() {
    BodyDef body{random_shape(random_, random_.between(0.4F, 2.2F) * unit_),
                 enclosure_.centre + random_.point(radius_), random_.between(0, 360)};
    for (std::size_t power = random_.below(games_ranges_ ? 5 : 7); power > 0; --power)
      body.mass *= 10;
    if (random_.chance(0.05F)) body.mass = infinite_mass;
    if (random_.chance(0.1F)) body.bounce = random_.between(0.2F, 1);
    if (!furnished_) return body;
    add_features(body, random_);
    if (!random_.chance(0.08F)) return body;
    body.shape = Box{Vec2(2, 0.2F) * unit_};
    body.mass = std::min(body.mass, games_ranges_ ? 1e4F : 1e6F);
    body.hinge = Hinge{
        body.position - rotated({unit_, 0}, body.angle), {}, body.angle, random_.between(0, 90)};
    if (random_.chance(0.5F)) body.hinge->limits = body.angle + Vec2(-80, 80);
    return body;
  }

  void try_to_place(BodyDef body) {
    if (characters_) add_character_fields(body, random_, unit_);
    if (!enclosure_.holds(heart_of(body))) return;
    if (!twin_.bodies_overlapping(body.shape, body.pose()).empty()) return;
    members_.push_back(add(body));
  }

  void link(Member& a, Member& b, const PairRule& rule) {
    world_.set_pair_rule(a.id, b.id, rule);
    twin_.set_pair_rule(a.twin, b.twin, rule);
    a.linked = b.linked = true;
    // Nothing can pull either of two infinite masses.
    if (std::min(a.before.mass, b.before.mass) < infinite_mass)
      links_.push_back({a.id, b.id, rule});
  }

  void try_to_link(std::size_t index) {
    Member& a = members_[index];
    Member& b = members_[random_.below(index)];
    const Vec2 apart = b.before.position - a.before.position;
    if (length(apart) > 4 * unit_ || !random_.chance(0.5F)) return;
    PairRule rule;
    if (random_.chance(0.5F)) rule.anchors = {random_.point(unit_ / 2), random_.point(unit_ / 2)};
    rule.max_distance =
        length(anchor_of(a.id, rule.anchors[0]) - anchor_of(b.id, rule.anchors[1])) *
        random_.between(1.01F, 1.3F);
    if (random_.chance(0.2F))
      rule = {true,
              0,
              {rotated(apart / 2.0F, -a.before.angle), rotated(apart / -2.0F, -b.before.angle)}};
    link(a, b, rule);
  }

  /// Light beads, from a body on for as far as there is room.
  void add_chain() {
    if (members_.empty()) return;
    std::size_t last = random_.below(members_.size());
    const float mass = random_.chance(0.5F) ? 1 : 10;
    float reach = 1.5F * unit_;
    for (int tries = 0; tries < 60 && members_.size() < most_bodies_; ++tries) {
      const std::size_t count = members_.size();
      try_to_place(
          {Disk{0.15F * unit_}, members_[last].before.position + random_.heading(reach), 0, mass});
      if (members_.size() == count) continue;
      link(members_[std::exchange(last, count)], members_.back(), {.max_distance = reach});
      reach = 0.4F * unit_;
      if (random_.chance(0.05F)) return;
    }
  }

  /// An infinite mass that stands at a door is its frame, until it first moves.
  [[nodiscard]] std::set<std::pair<BodyId, BodyId>> doors_in_frames() const {
    std::set<std::pair<BodyId, BodyId>> pairs;
    for (const Member& door : members_) {
      if (!door.before.hinge) continue;
      for (const BodyId other : world_.bodies_in(world_.bounding_box(door.id))) {
        if (world_.body(other).mass == infinite_mass &&
            world_.separation(door.id, other).depth() > 0.01F * width_of(door.before.shape))
          pairs.insert(std::minmax(door.id, other));
      }
    }
    return pairs;
  }

  /// Those that a one-way paddle lets through, or that are only now coming out of it.
  void note_who_may_pass() {
    for (const Member& paddle : members_) {
      if (!paddle.before.one_way) continue;
      for (const Member& other : members_) {
        if (other.id != paddle.id && (world_.pair_role(paddle.id, other.id) == PairRole::one_way ||
                                      world_.separation(paddle.id, other.id).depth() >
                                          0.005F * width_of(other.before.shape)))
          buried_.insert(std::minmax(paddle.id, other.id));
      }
    }
  }

  [[nodiscard]] bool left_its_axis(const BodyDef& before, Vec2 move) const {
    const Vec2 own = rotated(move, -before.angle);
    const auto* axis = std::get_if<Vec2>(&before.axis.value());
    const float off = axis == nullptr ? std::min(std::abs(own.x), std::abs(own.y))
                                      : std::abs(own.x * axis->y - own.y * axis->x);
    return off > 1e-4F * unit_;
  }

  /// Whether it went from one long side of a thin infinite box to the other, far from its ends.
  [[nodiscard]] bool passed_through(const Member& member, const Member& paddle) const {
    const auto* box = std::get_if<Box>(&paddle.before.shape);
    if (box == nullptr || box->size.x < 10 * box->size.y || member.before.one_way) return false;
    const auto seen_from = [](Pose pose, Vec2 point) {
      return rotated(point - pose.position, -pose.angle);
    };
    const Vec2 from = seen_from(paddle.before.pose(), heart_of(member.before));
    const Vec2 to = seen_from(world_.pose(paddle.id), heart_of(world_.body(member.id)));
    const bool allowed =
        paddle.before.one_way && buried_.contains(std::minmax(member.id, paddle.id));
    // A fast body's path is folded, and may be long enough to lead round an end.
    const Vec2 end{std::copysign(box->size.x / 2, from.x + to.x), 0};
    const bool round_end =
        length(from - end) + length(to - end) < length(member.before.velocity) / 60;
    return !allowed && !round_end && from.y * to.y < 0 &&
           std::max(std::abs(from.x), std::abs(to.x)) < box->size.x / 2;
  }

  void check(const Member& member, bool touched, SoakResult& result) const {
    const BodyDef& before = member.before;
    const BodyDef after = world_.body(member.id);
    if (before.bounce == 0 && after.velocity != before.velocity) ++result.changed_velocities;
    if (before.hinge) return;  // It may swing through its frame.
    if (before.axis && left_its_axis(before, after.position - before.position))
      ++result.derailed_bodies;
    // A position is rounded, and takes on what the last step's rounding left out.
    const Vec2 miss = glm::abs(after.position - before.position - before.velocity / 60.0F);
    const Vec2 rounding = 1.2e-7F * (glm::abs(before.position) + glm::abs(after.position));
    if (!touched && !before.axis && before.corner_slip == 0 &&
        (miss.x > rounding.x || miss.y > rounding.y))
      ++result.hindered_free_bodies;
    result.escapes += enclosure_.holds(heart_of(after)) ? 0 : 1;
    if (before.mass == infinite_mass) note_infinite_overlaps(world_, member.id, result);
    // A ricochet can take a body round a wall's end.
    for (std::size_t i = 0; before.bounce == 0 && i < std::min(members_.size(), most_paddles);
         ++i) {
      const Member& other = members_[i];
      if (other.id != member.id && other.before.mass == infinite_mass)
        result.escapes += passed_through(member, other) ? 1 : 0;
    }
  }

  void note_headway(const Member& member) {
    const Vec2 move = world_.last_motion(member.id).actual;
    if (member.before.hinge) return;
    spare_headway_ += double{std::min(member.before.mass, 1e6F)} *
                      dot(member.before.velocity / 60.0F - move / 2.0F, move);
  }

  bool flips(Member& member) const {
    const float turn = std::remainder(world_.angle(member.id) - member.before.angle, 360.0F);
    const glm::vec3 move{world_.last_motion(member.id).actual / unit_, turn / 100};
    const glm::vec3 product = move * std::exchange(member.last_move, move);
    member.reversals = product.x + product.y + product.z < -1e-6F ? member.reversals + 1 : 0;
    return member.reversals >= 20;
  }

  Random random_;
  float unit_;
  float radius_;
  Enclosure enclosure_;
  bool furnished_;  ///< With turning bodies, doors, links and friction.
  bool characters_;
  bool games_ranges_;
  std::size_t most_bodies_;
  Vec2 rally_{1, 0};
  double spare_headway_ = 0;
  World world_;
  World twin_{{.threads = 2, .simd = false}};
  Trace trace_;
  std::vector<Member> members_;  ///< Any paddles come first.
  std::vector<BodyId> attached_;
  std::vector<RuledPair> links_;
  std::set<std::pair<BodyId, BodyId>> buried_;  ///< At the start of the step.
};

}  // namespace

SoakResult soak_room(std::uint64_t seed, const SoakPlan& plan) {
  Room room(seed, plan);
  SoakResult result;
  for (int step = 0; step < plan.steps; ++step) {
    room.steer();
    room.step(result, false);
  }
  room.press();
  for (int left = plan.games_ranges ? room.steps_to_rest() : plan.steps / 2; left > 0; --left)
    room.step(result, left <= watched_steps);
  // A heap can creep for a long time and then collapse. It is watched again once that is over.
  for (int left = room.steps_to_rest();
       plan.games_ranges && left > 0 && result.unrest > most_unrest && room.was_giving_way();
       left -= watched_steps) {
    result.unrest = result.steady_speed = 0;
    for (int step = 0; step < watched_steps; ++step) room.step(result, true);
  }
  return result;
}

}  // namespace shove::test
