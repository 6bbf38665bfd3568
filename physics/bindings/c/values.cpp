#include "values.hpp"

#include <tuple>

#include "world/body_fields.hpp"

namespace shove::c {
namespace {

static_assert(std::tuple_size_v<decltype(detail::body_fields)> == 28,
              "A new body field takes reserved words of shove_body_def, and two lines here.");
static_assert(to_c(bounds_id) == SHOVE_BOUNDS_ID && all_layers == SHOVE_ALL_LAYERS);
static_assert(to_c(EventType::breakage) == SHOVE_EVENT_BREAKAGE);

void check_count(std::uint32_t count, std::size_t most, const char* name) {
  if (count > most)
    throw Error(std::string(name) + " is " + std::to_string(count) + ", and may be at most " +
                std::to_string(most));
}

void read_points(const shove_shape& shape, std::vector<Vec2>& points) {
  check_count(shape.point_count, max_outline_points, "shape.point_count");
  points.clear();
  for (const shove_vec2 point : array_of(shape.points, shape.point_count, "shape.points"))
    points.push_back(from_c(point));
}

/// The one that it holds, with its memory, or a new one.
template <class Kind>
Kind& reused(auto& shape) {
  Kind* const held = std::get_if<Kind>(&shape);
  return held != nullptr ? *held : shape.template emplace<Kind>();
}

void read_convex(const shove_shape& shape, auto& result) {
  check_reserved(shape, "shape");
  switch (shape.type) {
    case SHOVE_SHAPE_DISK:
      result = Disk{shape.radius};
      return;
    case SHOVE_SHAPE_BOX:
      result = Box{from_c(shape.size)};
      return;
    case SHOVE_SHAPE_CAPSULE:
      result = Capsule{shape.length, shape.radius};
      return;
    case SHOVE_SHAPE_POLYGON:
      return read_points(shape, reused<Polygon>(result).points);
    case SHOVE_SHAPE_COMPOUND:
    case SHOVE_SHAPE_OUTLINE:
      throw Error("a part must be a disk, a box, a capsule or a polygon");
    default:
      throw Error("shape.type has no value " + std::to_string(shape.type));
  }
}

Hinge hinge_of(const shove_hinge& hinge) {
  check_reserved(hinge, "hinge");
  return {from_c(hinge.pivot),
          hinge.has_limits ? std::optional(from_c(hinge.limits)) : std::nullopt, hinge.closed_angle,
          hinge.closing_speed, hinge.locked};
}

struct ShapeWriter {
  Store& store;

  shove_shape operator()(const Disk& disk) const {
    return {.type = SHOVE_SHAPE_DISK, .radius = disk.radius};
  }
  shove_shape operator()(const Box& box) const {
    return {.type = SHOVE_SHAPE_BOX, .size = to_c(box.size)};
  }
  shove_shape operator()(const Capsule& capsule) const {
    return {.type = SHOVE_SHAPE_CAPSULE, .radius = capsule.radius, .length = capsule.length};
  }
  shove_shape operator()(const Polygon& polygon) const {
    return {.type = SHOVE_SHAPE_POLYGON,
            .points = store.keep(polygon.points, as_c),
            .point_count = count_of(polygon.points)};
  }
  shove_shape operator()(const Compound& compound) const {
    const auto write = [&](const Part& part) {
      return shove_part{std::visit(*this, part.shape), to_c(part.pose)};
    };
    return {.type = SHOVE_SHAPE_COMPOUND,
            .parts = store.keep(compound.parts, write),
            .part_count = count_of(compound.parts)};
  }
};

}  // namespace

void read_shape(const shove_shape* given, Shape& result) {
  const shove_shape& shape = required(given, "shape");
  check_reserved(shape, "shape");
  if (shape.type == SHOVE_SHAPE_OUTLINE) {
    std::vector<Vec2> points;
    read_points(shape, points);
    result = split_outline(points);
  } else if (shape.type == SHOVE_SHAPE_COMPOUND) {
    check_count(shape.part_count, max_compound_parts, "shape.part_count");
    const std::span given_parts = array_of(shape.parts, shape.part_count, "shape.parts");
    std::vector<Part>& parts = reused<Compound>(result).parts;
    parts.resize(given_parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      read_convex(given_parts[i].shape, parts[i].shape);
      parts[i].pose = from_c(given_parts[i].pose);
    }
  } else {
    read_convex(shape, result);
  }
}

Shape from_c(const shove_shape* given) {
  Shape shape;
  read_shape(given, shape);
  return shape;
}

shove_shape to_c(const Shape& shape, Store& store) { return std::visit(ShapeWriter{store}, shape); }

std::optional<Attachment> from_c(const shove_attachment* attach) {
  if (attach == nullptr) return std::nullopt;
  check_reserved(*attach, "attach");
  return Attachment{from_c(attach->to), from_c(attach->position), attach->angle};
}

BodyDef from_c(const shove_body_def* given) {
  const shove_body_def& body = required(given, "body");
  check_reserved(body, "body");
  if (body.has_axis && body.grid_axis) throw Error("a body cannot have both axis and grid_axis");
  return {.shape = from_c(&body.shape),
          .position = from_c(body.position),
          .angle = body.angle,
          .mass = body.mass,
          .velocity = from_c(body.velocity),
          .bounce = body.bounce,
          .user = body.user,
          .angular_velocity = body.angular_velocity,
          .turns = body.turns,
          .hinge = body.has_hinge ? std::optional(hinge_of(body.hinge)) : std::nullopt,
          .friction = body.friction,
          .floor_friction = body.floor_friction,
          .strength = body.strength,
          .sensor = body.sensor,
          .layers = body.layers,
          .mask = body.mask,
          .enabled = body.enabled,
          .pushed_by = body.pushed_by,
          .one_way = body.has_one_way ? std::optional(from_c(body.one_way)) : std::nullopt,
          .axis = body.grid_axis  ? BodyAxis(GridAxis{})
                  : body.has_axis ? BodyAxis(from_c(body.axis))
                                  : std::optional<BodyAxis>(),
          .corner_slip = body.corner_slip,
          .softness = body.softness,
          .separation_speed = body.separation_speed,
          .carries = body.carries,
          .surface_velocity = from_c(body.surface_velocity),
          .senses_sensors = body.senses_sensors,
          .attach = from_c(body.has_attach ? &body.attach : nullptr),
          .reports = body.has_reports ? body.reports : all_layers};
}

shove_body_def to_c(const BodyDef& body, const shove_shape& shape) {
  const Hinge hinge = body.hinge.value_or(Hinge{});
  const Attachment attach = body.attach.value_or(Attachment{});
  const Vec2* const axis = body.axis ? std::get_if<Vec2>(&*body.axis) : nullptr;
  return {
      .shape = shape,
      .position = to_c(body.position),
      .angle = body.angle,
      .mass = body.mass,
      .velocity = to_c(body.velocity),
      .bounce = body.bounce,
      .user = body.user,
      .angular_velocity = body.angular_velocity,
      .turns = body.turns,
      .has_hinge = body.hinge.has_value(),
      .hinge = {to_c(hinge.pivot), hinge.limits.has_value(), to_c(hinge.limits.value_or(Vec2(0))),
                hinge.closed_angle, hinge.closing_speed, hinge.locked},
      .friction = body.friction,
      .floor_friction = body.floor_friction,
      .strength = body.strength,
      .sensor = body.sensor,
      .layers = body.layers,
      .mask = body.mask,
      .enabled = body.enabled,
      .pushed_by = body.pushed_by,
      .has_one_way = body.one_way.has_value(),
      .one_way = to_c(body.one_way.value_or(Vec2(0))),
      .has_axis = axis != nullptr,
      .axis = to_c(axis != nullptr ? *axis : Vec2(0)),
      .grid_axis = body.axis && axis == nullptr,
      .corner_slip = body.corner_slip,
      .softness = body.softness,
      .separation_speed = body.separation_speed,
      .carries = body.carries,
      .surface_velocity = to_c(body.surface_velocity),
      .senses_sensors = body.senses_sensors,
      .has_attach = body.attach.has_value(),
      .attach = {to_c(attach.to), to_c(attach.position), attach.angle},
      .reports = body.reports,
      .has_reports = true};
}

PairRule from_c(const shove_pair_rule* rule) {
  if (rule == nullptr) return {};
  check_reserved(*rule, "rule");
  return {rule->collide, rule->max_distance, {from_c(rule->anchors[0]), from_c(rule->anchors[1])}};
}

shove_pair_rule to_c(const PairRule& rule) {
  return {rule.collide, rule.max_distance, {to_c(rule.anchors[0]), to_c(rule.anchors[1])}};
}

shove_ruled_pair to_c(const RuledPair& pair) {
  return {to_c(pair.a), to_c(pair.b), to_c(pair.rule)};
}

Settings from_c(const shove_settings* settings) {
  if (settings == nullptr) return {};
  check_reserved(*settings, "settings");
  return {.steps_per_second = settings->steps_per_second,
          .bounds = settings->has_bounds ? std::optional(from_c(settings->bounds)) : std::nullopt,
          .solver = enum_of(settings->solver, Solver::pairwise, "solver"),
          .iterations = settings->iterations,
          .broad_phase = enum_of(settings->broad_phase, BroadPhase::brute_force, "broad_phase"),
          .push = settings->push,
          .bounce = settings->bounce,
          .events = settings->events,
          .continuous = settings->continuous,
          .sleep = settings->sleep,
          .crush_ratio = settings->crush_ratio,
          .threads = settings->threads,
          .simd = settings->simd};
}

shove_settings to_c(const Settings& settings) {
  return {.steps_per_second = settings.steps_per_second,
          .has_bounds = settings.bounds.has_value(),
          .bounds = to_c(settings.bounds.value_or(Aabb{})),
          .solver = to_c(settings.solver),
          .iterations = settings.iterations,
          .broad_phase = to_c(settings.broad_phase),
          .push = settings.push,
          .bounce = settings.bounce,
          .events = settings.events,
          .continuous = settings.continuous,
          .sleep = settings.sleep,
          .crush_ratio = settings.crush_ratio,
          .threads = settings.threads,
          .simd = settings.simd};
}

shove_separation to_c(const Separation& separation) {
  return {separation.distance,
          to_c(separation.normal),
          to_c(separation.point),
          separation.feature == Feature::corner,
          static_cast<shove_index>(separation.part_a),
          static_cast<shove_index>(separation.part_b)};
}

shove_contact to_c(const Contact& contact) {
  return {to_c(contact.a),     to_c(contact.b),      contact.user_a,    contact.user_b,
          to_c(contact.point), to_c(contact.normal), to_c(contact.mtv), to_c(contact.box_overlap),
          contact.depth,       contact.fraction,     contact.load};
}

shove_event to_c(const Event& event) {
  return {to_c(event.type), to_c(event.a),     to_c(event.b),      event.user_a,
          event.user_b,     to_c(event.point), to_c(event.normal), event.mass,
          event.distance,   event.speed,       event.fraction};
}

shove_hit to_c(const Hit& hit) {
  return {to_c(hit.body), hit.user, hit.fraction, to_c(hit.point), to_c(hit.normal)};
}

shove_nearby to_c(const Nearby& nearby) {
  return {to_c(nearby.body), nearby.user, nearby.distance, to_c(nearby.point)};
}

shove_overlap to_c(const Overlap& overlap) {
  return {to_c(overlap.a), to_c(overlap.b), to_c(overlap.separation)};
}

}  // namespace shove::c
