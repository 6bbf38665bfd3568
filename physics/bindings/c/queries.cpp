#include "world.hpp"

using namespace shove::c;

namespace {

shove::StartInside inside_of(const shove_query_filter* filter) {
  return enum_of(filter != nullptr ? filter->inside : 0, shove::StartInside::exit, "filter.inside");
}

shove::QueryFilter filter_of(const shove_query_filter* filter) {
  if (filter == nullptr) return {};
  check_reserved(*filter, "filter");
  if (filter->mask == 0 && !filter->bounds)
    throw shove::Error("the filter sees nothing: start from shove_default_query_filter");
  return {filter->mask, from_c(filter->ignore), filter->sensors, filter->bounds};
}

const shove::Shape& probe_of(const shove_world* world, const shove_shape* shape) {
  auto& probes = required(world, "world").probes;
  shove::Shape& probe =
      probes[static_cast<std::size_t>(required(shape, "shape").type) % probes.size()];
  read_shape(shape, probe);
  return probe;
}

template <class Answer, class Result>
void give_if_any(const std::optional<Answer>& answer, bool* found, Result* result) {
  give(found, answer.has_value());
  give(result, answer ? to_c(*answer) : Result{});
}

}  // namespace

shove_query_filter shove_default_query_filter() {
  const shove::QueryFilter filter;
  return {filter.mask, to_c(filter.ignore), filter.sensors, filter.bounds, SHOVE_INSIDE_IGNORE};
}

shove_status shove_world_bodies_at(const shove_world* world, shove_vec2 point,
                                   const shove_query_filter* filter, shove_body_id* ids,
                                   uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    engine(world).bodies_at(from_c(point), world->found_ids, filter_of(filter));
    give_all(world->found_ids, ids, capacity, count);
  });
}

shove_status shove_world_bodies_in(const shove_world* world, shove_aabb region,
                                   const shove_query_filter* filter, shove_body_id* ids,
                                   uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    engine(world).bodies_in(from_c(region), world->found_ids, filter_of(filter));
    give_all(world->found_ids, ids, capacity, count);
  });
}

shove_status shove_world_bodies_overlapping(const shove_world* world, const shove_shape* shape,
                                            shove_pose pose, const shove_query_filter* filter,
                                            shove_body_id* ids, uint32_t capacity,
                                            uint32_t* count) {
  return guarded([&] {
    engine(world).bodies_overlapping(probe_of(world, shape), from_c(pose), world->found_ids,
                                     filter_of(filter));
    give_all(world->found_ids, ids, capacity, count);
  });
}

shove_status shove_world_nearest(const shove_world* world, shove_vec2 point, float max_distance,
                                 const shove_query_filter* filter, bool* found,
                                 shove_nearby* nearby) {
  return guarded([&] {
    give_if_any(engine(world).nearest(from_c(point), max_distance, filter_of(filter)), found,
                nearby);
  });
}

shove_status shove_world_nearest_several(const shove_world* world, shove_vec2 point,
                                         float max_distance, uint32_t most,
                                         const shove_query_filter* filter, shove_nearby* nearby,
                                         uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    const shove::World& asked = engine(world);
    std::vector<shove::Nearby>& found = world->found_nearby;
    found.resize(std::min<std::size_t>(most, asked.body_count()));
    found.resize(asked.nearest(from_c(point), max_distance, found, filter_of(filter)));
    give_all(found, nearby, capacity, count);
  });
}

shove_status shove_world_cast_ray(const shove_world* world, shove_vec2 start, shove_vec2 move,
                                  const shove_query_filter* filter, bool* found, shove_hit* hit) {
  return guarded([&] {
    give_if_any(
        engine(world).cast_ray(from_c(start), from_c(move), filter_of(filter), inside_of(filter)),
        found, hit);
  });
}

shove_status shove_world_cast_ray_all(const shove_world* world, shove_vec2 start, shove_vec2 move,
                                      const shove_query_filter* filter, shove_hit* hits,
                                      uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    engine(world).cast_ray_all(from_c(start), from_c(move), world->found_hits, filter_of(filter),
                               inside_of(filter));
    give_all(world->found_hits, hits, capacity, count);
  });
}

shove_status shove_world_cast_shape(const shove_world* world, const shove_shape* shape,
                                    shove_pose start, shove_vec2 move,
                                    const shove_query_filter* filter, bool* found, shove_hit* hit) {
  return guarded([&] {
    give_if_any(engine(world).cast_shape(probe_of(world, shape), from_c(start), from_c(move),
                                         filter_of(filter), inside_of(filter)),
                found, hit);
  });
}

shove_status shove_world_cast_shape_all(const shove_world* world, const shove_shape* shape,
                                        shove_pose start, shove_vec2 move,
                                        const shove_query_filter* filter, shove_hit* hits,
                                        uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    engine(world).cast_shape_all(probe_of(world, shape), from_c(start), from_c(move),
                                 world->found_hits, filter_of(filter), inside_of(filter));
    give_all(world->found_hits, hits, capacity, count);
  });
}

shove_status shove_world_free_place(const shove_world* world, const shove_shape* shape,
                                    shove_pose wanted, float max_distance,
                                    const shove_query_filter* filter, bool* found,
                                    shove_vec2* position) {
  return guarded([&] {
    give_if_any(engine(world).free_place(probe_of(world, shape), from_c(wanted), max_distance,
                                         filter_of(filter)),
                found, position);
  });
}

shove_status shove_world_separation(const shove_world* world, shove_body_id a, shove_body_id b,
                                    shove_separation* separation) {
  return guarded([&] { give(separation, to_c(engine(world).separation(from_c(a), from_c(b)))); });
}

shove_status shove_world_overlaps(const shove_world* world, shove_overlap* overlaps,
                                  uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    engine(world).overlaps(world->found_overlaps);
    give_all(world->found_overlaps, overlaps, capacity, count);
  });
}
