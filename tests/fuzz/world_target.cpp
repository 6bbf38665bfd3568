#include <algorithm>
#include <utility>
#include <vector>

#include <shove/shove.hpp>

#include "choices.hpp"
#include "targets.hpp"
#include "world/continuation.hpp"

namespace shove::fuzz {
namespace {

constexpr std::size_t most_fuzzed_bodies = 24;
constexpr int most_fuzzed_calls = 200;

void check_world(const World& world) {
  try {
    detail::validate_state(world);
  } catch (const Error& fault) {
    promise(false, fault.what());
  }
  const std::vector<BodyId> ids = world.bodies();
  promise(ids.size() == world.body_count(), "the count is that of the bodies");
  for (const BodyId id : ids) {
    const Aabb box = world.bounding_box(id);
    const Motion motion = world.last_motion(id);
    promise(is_finite(world.position(id)) && std::isfinite(world.angle(id)) &&
                is_finite(world.velocity(id)) && is_finite(box.min) && is_finite(box.max) &&
                is_finite(motion.actual) && std::isfinite(motion.blocked),
            "a body's state is finite");
  }
  for (const Contact& contact : world.contacts()) {
    promise(is_finite(contact.point) && is_finite(contact.normal) && is_finite(contact.mtv) &&
                std::isfinite(contact.depth),
            "a contact is finite");
  }
  for (const Event& event : world.events()) {
    promise(is_finite(event.point) && is_finite(event.normal), "an event is finite");
  }
}

void check_hit(const Hit& hit) {
  promise(hit.fraction >= 0 && hit.fraction <= 1 && is_finite(hit.point) && is_finite(hit.normal),
          "a hit is finite, and within the move");
}

/// Makes the calls that its bytes choose, as a careless game would.
class Caller {
 public:
  explicit Caller(std::string_view bytes) : choose_(bytes) {}

  /// False if the world refused every call.
  bool play() {
    bool worked = false;
    for (int call = 0; call < most_fuzzed_calls && !choose_.used_up(); ++call) {
      worked = attempt([&] { call_any(); }) || worked;
      check_world(world_);
    }
    return worked;
  }

 private:
  template <class Call>
  bool attempt(Call call) {
    const std::uint64_t before = world_.hash();
    try {
      call();
      return true;
    } catch (const Error&) {
      promise(world_.hash() == before, "a refused call changes nothing");
      return false;
    }
  }

  /// It may be stale, null or the bounds'.
  BodyId any_id() {
    const unsigned pick = choose_.below(ids_.size() + 1);
    return pick < ids_.size() ? ids_[pick] : BodyId{0, choose_.below(2)};
  }

  void add() {
    if (world_.body_count() < most_fuzzed_bodies) ids_.push_back(world_.add(choose_.body()));
  }

  void call_any() {
    switch (choose_.below(12)) {
      case 0:
      case 1:
      case 2:
        return add();
      case 3:
      case 4:
        return change();
      case 5:
        return ask();
      case 6:
        return give_callbacks();
      case 7:
        return choose_.one_in(2) ? world_.restore(snapshot_) : world_.save(snapshot_);
      case 8:
        return step_beside_a_copy();
      default:
        for (unsigned steps = 1 + choose_.below(4); steps > 0; --steps) step(nullptr);
    }
  }

  void step(Trace* trace) {
    try {
      trace != nullptr ? world_.step(*trace) : world_.step();
    } catch (const Error& error) {
      throw std::logic_error(std::string("a step was refused: ") + error.what());
    }
  }

  void step_beside_a_copy() {
    Snapshot now;
    world_.save(now);
    World copy;
    copy.restore(now);
    Trace trace;
    const bool was_muted = std::exchange(muted_, true);
    copy.step();
    step(&trace);
    muted_ = was_muted;
    promise(copy.hash() == world_.hash() && std::ranges::equal(copy.events(), world_.events()),
            "a restored world goes on as a traced one does");
  }

  void change_one_field(BodyId id) {
    const Attachment attach{any_id(), choose_.point(2), choose_.angle()};
    switch (choose_.below(9)) {
      case 0:
        return world_.set_layers(id, choose_.below(4));
      case 1:
        return world_.set_mask(id, choose_.below(4));
      case 2:
        return world_.set_mass(id, choose_.number(0.1F, 100));
      case 3:
        return world_.set_enabled(id, choose_.one_in(2));
      case 4:
        return world_.shift_origin(choose_.point(2));
      case 5:
        return world_.set_velocities(std::array{id, attach.to},
                                     std::array{choose_.point(62), choose_.point(62)});
      case 6:
        return world_.set_attachment(id, choose_.one_in(4) ? std::nullopt : std::optional(attach));
      default:
        if (world_.body_count() >= most_fuzzed_bodies) return;
        ids_.push_back(world_.add({.shape = choose_.shape(), .sensor = true, .attach = attach}));
    }
  }

  void change() {
    const BodyId id = any_id();
    const unsigned pick = choose_.byte();
    if (choose_.characters && pick >= 128) return change_one_field(id);
    switch (pick % 8) {
      case 0:
        return static_cast<void>(world_.remove(id));
      case 1:
        return world_.set_body(id, choose_.body());
      case 2:
        return world_.set_position(id, choose_.point(3.875F));
      case 3:
        return world_.set_angle(id, choose_.angle());
      case 4:
        return world_.set_velocity(id, choose_.point(62));
      case 5:
        return world_.set_settings(choose_.settings());
      case 6:
        return static_cast<void>(handle_ = BodyHandle(world_, choose_.body()));
      default:
        PairRule rule{choose_.one_in(2)};
        if (!choose_.one_in(4)) rule.max_distance = choose_.number(0, 4);
        if (choose_.one_in(2)) rule.anchors = {choose_.point(1), choose_.point(1)};
        world_.set_pair_rule(id, any_id(), rule);
    }
  }

  void ask() {
    const QueryFilter filter{choose_.one_in(4) ? 2 : all_layers, any_id(), choose_.one_in(2),
                             choose_.one_in(2)};
    const Pose pose = choose_.pose();
    const Vec2 move = choose_.point(8);
    const auto inside = static_cast<StartInside>(choose_.below(3));
    const Shape shape = choose_.shape();
    std::vector<BodyId> found;
    std::vector<Hit> hits;
    std::optional<Hit> hit;
    Trace trace;
    switch (choose_.below(11)) {
      case 0:
        found = world_.bodies_at(pose.position, filter);
        break;
      case 1:
        found = world_.bodies_in({pose.position, pose.position + move}, filter);
        break;
      case 2:
        found = world_.bodies_overlapping(shape, pose, filter);
        break;
      case 3:
        hit = world_.cast_ray(pose.position, move, filter, inside);
        break;
      case 4:
        hits = world_.cast_ray_all(pose.position, move, filter, inside);
        break;
      case 5:
        hit = world_.cast_shape(shape, pose, move, filter, inside);
        break;
      case 6:
        hits = world_.cast_shape_all(shape, pose, move, filter, inside);
        break;
      case 7:
        promise(is_finite(world_.free_place(shape, pose, move.x, filter).value_or(Vec2{0, 0})),
                "a free place is finite");
        break;
      case 8:
        promise(std::isfinite(world_.separation(filter.ignore, any_id()).distance),
                "a separation is finite");
        break;
      case 9:
        promise(is_finite(world_.interpolated_pose(filter.ignore, choose_.number(0, 1)).position),
                "a drawn pose is finite");
        break;
      default:
        world_.draw({.line =
                         [](Vec2 from, Vec2 to, DrawKind) {
                           promise(is_finite(from) && is_finite(to), "a drawn line is finite");
                         },
                     .view = Aabb{pose.position, pose.position + move},
                     .mtvs = true,
                     .intervals = true});
        world_.survey(trace);
        for (const Overlap& overlap : world_.overlaps()) found.push_back(overlap.b);
    }
    if (hit) check_hit(*hit);
    std::ranges::for_each(hits, check_hit);
    for (const BodyId id : found)
      promise(id == bounds_id || world_.contains(id), "a query finds live bodies");
  }

  void give_callbacks() {
    const auto callback = [this](const Contact& contact) {
      if (muted_) return;
      promise(world_.contains(contact.a), "a removed body is not called");
      attempt([&] { react(contact); });
    };
    world_.set_callbacks(any_id(), {callback, callback, callback});
  }

  void react(const Contact& contact) {
    switch (choose_.below(10)) {
      case 1:
        return add();
      case 2:
        return static_cast<void>(world_.remove(contact.a));
      case 3:
        return static_cast<void>(world_.remove(contact.b));
      case 4:
        return change();
      case 5:
        return ask();
      case 6:
        return give_callbacks();
      case 7:
        return world_.save(snapshot_);
      case 8:
        choose_.one_in(2) ? world_.step() : world_.restore(snapshot_);
        return promise(false, "a callback can neither step nor restore");
      default:
        return;
    }
  }

  Choices choose_;
  World world_;
  Snapshot snapshot_;
  BodyHandle handle_;
  std::vector<BodyId> ids_;
  bool muted_ = false;  ///< A copy has the same callbacks, which would act on the original.
};

}  // namespace

bool try_world(std::string_view bytes) { return Caller(bytes).play(); }

}  // namespace shove::fuzz
