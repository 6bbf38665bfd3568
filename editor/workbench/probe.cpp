#include "workbench/probe.hpp"

#include <shove/error.hpp>

#include "debug/vectors.hpp"

namespace shove::editor {

std::optional<scene::AnsweredQuery> ask(const Probe& probe, const Frame& frame) {
  using Kind = scene::Query::Kind;
  if (!probe.placed || probe.kind == Probe::distance) return std::nullopt;
  scene::Query query{Kind::overlap, std::nullopt, {probe.to}};
  query.filter = probe.filter;
  if (probe.has_shape()) query.shape = Disk{probe.radius};
  if (probe.has_shape() && !frame.selected.empty()) {
    const ShownBody& body = *frame.find(frame.selected.front());
    query.shape = body.def.shape;
    query.pose.angle = body.def.angle;
    query.filter.ignore = body.look->name;
  }
  if (probe.kind == Probe::point) query.kind = Kind::point;
  if (probe.kind == Probe::region) {
    const Aabb box = grown(box_between(probe.from, probe.to), min_size);
    query.shape = Box{size_of(box) + min_size};
    query.pose = {centre_of(box)};
  }
  if (probe.kind == Probe::ray || probe.kind == Probe::cast) {
    query.kind = probe.all_hits ? Kind::cast_all : Kind::cast_first;
    query.pose.position = probe.from;
    query.move = probe.to - probe.from;
    query.inside = probe.inside;
  }
  if (probe.kind == Probe::free_place) {
    query.kind = Kind::free_place;
    query.pose.position = probe.from;
    query.max_distance = probe.to == probe.from
                             ? 2 * length(size_of(bounding_box(*query.shape, {})))
                             : length(probe.to - probe.from);
  }
  try {
    return scene::AnsweredQuery{query, scene::run_query(*frame.runner, query)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<Separation> distance_between(const Frame& frame, Vec2 from, Vec2 to) {
  const ShownBody* a = frame.pick(from, 0);
  const ShownBody* b = frame.pick(to, 0);
  if (!a || !b || a == b) return std::nullopt;
  return separation(a->def.shape, a->def.pose(), b->def.shape, b->def.pose());
}

}  // namespace shove::editor
