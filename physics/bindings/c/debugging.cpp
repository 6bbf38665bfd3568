#include <array>
#include <iterator>

#include "world.hpp"

using namespace shove::c;

namespace {

static_assert(to_c(shove::DrawKind::interval) == SHOVE_DRAW_INTERVAL);
static_assert(to_c(shove::Activity::wall) == SHOVE_ACTIVITY_WALL);
static_assert(to_c(shove::Stage::axis) == SHOVE_STAGE_AXIS);

shove_trace_body traced_body(const shove::TraceBody& body) {
  return {to_c(body.id),    to_c(body.activity), body.mass,
          to_c(body.start), to_c(body.moved),    to_c(body.end),
          to_c(body.box),   to_c(body.reach),    static_cast<uint32_t>(body.sweep_end),
          body.island,      to_c(body.turn_room)};
}

shove_trace_pair traced_pair(const shove::TracePair& pair) {
  return {to_c(pair.a), to_c(pair.b), to_c(pair.separation), pair.share_a, pair.share_b};
}

shove_trace_push traced_push(const shove::TracePush& push) {
  return {to_c(push.stage),  push.iteration,    to_c(push.a), to_c(push.b), to_c(push.normal),
          to_c(push.mtv),    push.mass_a,       push.mass_b,  push.share_a, push.share_b,
          to_c(push.move_a), to_c(push.move_b), push.turn_a,  push.turn_b,  push.shared,
          push.load,         push.carried};
}

shove_trace_load traced_load(const shove::TraceLoad& load) {
  return {to_c(load.a), to_c(load.b),  to_c(load.point), to_c(load.normal),
          load.load,    load.friction, load.link};
}

shove_trace lend_trace(const shove_world& world, const shove::Trace& trace) {
  Store& store = world.trace = {};
  return {store.keep(trace.bodies, traced_body),
          count_of(trace.bodies),
          trace.x_overlaps,
          store.keep(trace.pairs, traced_pair),
          count_of(trace.pairs),
          store.keep(trace.pushes, traced_push),
          count_of(trace.pushes),
          store.keep(trace.loads, traced_load),
          count_of(trace.loads)};
}

void draw_figures(const shove_world& world, const shove_draw_options& options) {
  using shove::DrawKind;
  using shove::Vec2;
  check_reserved(options, "options");
  std::vector<shove_figure> figures;
  std::vector<shove_vec2> all_points;
  const auto figure = [&](std::span<const Vec2> points, float radius, DrawKind kind,
                          shove::BodyId body) {
    figures.push_back({to_c(kind), to_c(body), radius, nullptr, count_of(points)});
    std::ranges::transform(points, std::back_inserter(all_points), as_c);
  };
  world.world.draw({.shape = figure,
                    .line = [&](Vec2 from, Vec2 to,
                                DrawKind kind) { figure(std::array{from, to}, 0, kind, {}); },
                    .point = [&](Vec2 at, DrawKind kind) { figure({&at, 1}, 0, kind, {}); },
                    .view = options.has_view ? std::optional(from_c(options.view)) : std::nullopt,
                    .contacts = options.contacts,
                    .mtvs = options.mtvs,
                    .intervals = options.intervals});
  world.figures = std::move(figures);
  world.figure_points = std::move(all_points);
  const shove_vec2* next = world.figure_points.data();
  for (shove_figure& drawn : world.figures)
    drawn.points = std::exchange(next, next + drawn.point_count);
}

}  // namespace

shove_status shove_world_draw(const shove_world* world, const shove_draw_options* options,
                              const shove_figure** figures, uint32_t* count) {
  return guarded([&] {
    draw_figures(required(world, "world"), options != nullptr ? *options : shove_draw_options{});
    give(figures, world->figures.data());
    give(count, count_of(world->figures));
  });
}

shove_status shove_world_stats(const shove_world* world, shove_step_stats* stats) {
  return guarded([&] {
    const shove::StepStats& last = engine(world).stats();
    give(stats, {static_cast<uint32_t>(last.awake_bodies), static_cast<uint32_t>(last.tested_pairs),
                 static_cast<uint32_t>(last.contacts), last.deepest_overlap, last.move_ms,
                 last.sweep_ms, last.test_ms, last.push_ms, last.events_ms});
  });
}

shove_status shove_world_step_traced(shove_world* world, shove_trace* trace) {
  return guarded([&] {
    shove::Trace written;
    step(world, &written);
    give(trace, lend_trace(*world, written));
  });
}

shove_status shove_world_survey(const shove_world* world, shove_trace* trace) {
  return guarded([&] {
    shove::Trace written;
    engine(world).survey(written);
    give(trace, lend_trace(*world, written));
  });
}
