#include <algorithm>

#include <shove/scene/query.hpp>

#include "format/fields.hpp"

namespace shove::scene {

QueryResult run_query(const Runner& runner, const Query& query) {
  check_shape_fits_kind(query);
  const World& world = runner.world();
  const QueryFilter filter{query.filter.mask, runner.find(query.filter.ignore),
                           query.filter.sensors, query.filter.bounds};
  const Vec2 from = query.pose.position;
  QueryResult result;
  switch (query.kind) {
    case Query::Kind::point:
      result.bodies = world.bodies_at(from, filter);
      break;
    case Query::Kind::overlap:
      result.bodies = world.bodies_overlapping(*query.shape, query.pose, filter);
      break;
    case Query::Kind::cast_first:
      if (const auto hit = query.shape ? world.cast_shape(*query.shape, query.pose, query.move,
                                                          filter, query.inside)
                                       : world.cast_ray(from, query.move, filter, query.inside)) {
        result.hits.push_back(*hit);
      }
      break;
    case Query::Kind::cast_all:
      result.hits = query.shape ? world.cast_shape_all(*query.shape, query.pose, query.move, filter,
                                                       query.inside)
                                : world.cast_ray_all(from, query.move, filter, query.inside);
      break;
    case Query::Kind::free_place:
      result.place = world.free_place(*query.shape, query.pose, query.max_distance, filter);
      break;
    case Query::Kind::nearest:
      if (const auto found = world.nearest(from, query.max_distance, filter))
        result.bodies.push_back(found->body);
      break;
  }
  return result;
}

std::vector<AnsweredQuery> due_queries(const Runner& runner) {
  const auto entries =
      std::ranges::equal_range(runner.scene().script, runner.step_index(), {}, &ScriptEntry::step);
  const auto is_query = [](const ScriptEntry& entry) {
    return std::holds_alternative<Query>(entry.action);
  };
  std::vector<AnsweredQuery> answered;
  if (std::ranges::none_of(entries, is_query)) return answered;  // Spares a copy of the world.
  Runner ahead = runner;
  while (const ScriptEntry* entry = ahead.apply_next_entry()) {
    if (const auto* query = std::get_if<Query>(&entry->action)) {
      answered.push_back({*query, run_query(ahead, *query)});
    }
  }
  return answered;
}

}  // namespace shove::scene
