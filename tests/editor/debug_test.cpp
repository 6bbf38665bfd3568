#include <doctest/doctest.h>

#include <shove/error.hpp>

#include "debug/explanation.hpp"
#include "debug/stages.hpp"
#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "fixtures.hpp"

namespace shove::editor {
namespace {

/// Plays until the breakpoint stops it, or for 300 steps.
int play_until(Workbench& bench, const Breakpoint& breakpoint) {
  arrive_at(bench, 0);
  bench.edit_notes("", [&](scene::Notes& notes) { notes.breakpoints = {breakpoint}; });
  bench.play(1);
  while (bench.direction() != 0 && bench.step() < 300) bench.update(0.1);
  return bench.hit() ? bench.step() : -1;
}

TEST_CASE("the explanation adds up to the displacement between two steps") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    Timeline timeline(std::make_shared<const scene::Scene>(corridor(solver)));
    std::size_t causes = 0;
    for (int step = 1; step <= 150; ++step) {
      const scene::Runner before = timeline.arrived();
      timeline.seek(step);
      for (const BodyId id : before.world().bodies()) {
        const Explanation why = explain(timeline.trace(), timeline.arrived().world(), id).value();
        Vec2 sum = why.own_motion;
        for (const Cause& cause : why.causes) sum += cause.move;
        const Vec2 moved = timeline.arrived().world().position(id) - before.world().position(id);
        REQUIRE(why.displacement == moved);
        REQUIRE(length(sum - moved) < 1e-5F);
        causes += why.causes.size();
      }
    }
    CHECK(causes > 300);
  }
}

TEST_CASE("walking through a step visits every moment, and back the same in reverse") {
  Workbench bench{Document(corridor())};
  arrive_at(bench, 99);
  std::vector<Moment> moments;
  while (bench.walk(Stride::moment, 1) && bench.moment()) moments.push_back(*bench.moment());
  CHECK(bench.step() == 100);
  const Trace trace = bench.trace();
  REQUIRE(trace.pushes.size() > 3);
  CHECK(moments.size() == 2 + trace.bodies.size() + trace.pairs.size() + trace.pushes.size());
  const std::vector<Pose> last = poses_at(trace, {Phase::push, trace.pushes.size() - 1});
  for (std::size_t n = 0; n < last.size(); ++n) {
    CHECK(length(last[n].position - trace.bodies[n].end.position) < 1e-5F);
  }
  for (; !moments.empty(); moments.pop_back()) {
    bench.walk(Stride::moment, -1);
    REQUIRE(bench.moment() == moments.back());
  }
  bench.walk(Stride::moment, -1);
  CHECK(bench.step() == 99);
  CHECK(bench.timeline().arrived().world().hash() == hash_after(corridor(), 99));
}

TEST_CASE("a contact of a jam shows its load, and the moves that all the loads leave") {
  Workbench bench{Document(corridor())};
  arrive_at(bench, 30);  // The ogre drives the whole row, which has not reached the wall.
  bench.select(Selection({"ogre"}));
  REQUIRE(bench.walk(Stride::body_push, 1));
  const TracePush push = bench.trace().pushes[bench.moment()->item];
  REQUIRE(push.stage == Stage::jam);
  CHECK(push.load > 0);
  CHECK_FALSE(bench.frame().push->is_mtv);
  CHECK(bench.frame().ghosts.size() == 2);
  CHECK(bench.frame().push->move_b.x == doctest::Approx(0.05 * 1000 / 1003).epsilon(0.002));
  // It carries all three crates, each by the 0.05 that the ogre walks times 1000 / 1003.
  CHECK(push.move_b.x == doctest::Approx(3 * 0.05 * 1000 / 1003).epsilon(0.002));
}

TEST_CASE("the large loads of a stalled row do not scatter it") {
  Workbench bench{Document(corridor())};
  arrive_at(bench, 120);
  int loads = 0;
  while (bench.walk(Stride::push, 1) && bench.step() == 121) {
    const TracePush push = bench.trace().pushes[bench.moment()->item];
    loads += length(push.mtv) > 40;  // 1000 times the 0.05 that the ogre is held back.
    const Frame& frame = bench.frame();
    for (const TraceBody& body : bench.trace().bodies) {
      CHECK(length(frame.find(body.id)->def.position - body.end.position) < 0.001F);
    }
    for (const Ghost& ghost : frame.ghosts) {
      CHECK(length(ghost.pose.position - frame.find(ghost.id)->def.position) < 0.051F);
    }
    CHECK(length(frame.push->move_a) < 0.051F);
    CHECK(length(frame.push->move_b) < 0.051F);
  }
  CHECK(loads == 4);
}

TEST_CASE("strides find the next iteration, and a body's next push in a later step") {
  Workbench bench{Document(corridor(Solver::pairwise))};
  bench.select(Selection({"crate1"}));
  REQUIRE(bench.walk(Stride::body_push, 1));
  CHECK(bench.step() > 10);
  const TracePush push = bench.trace().pushes[bench.moment()->item];
  CHECK(moves(push, bench.frame().selected[0]));
  CHECK(bench.frame().ghosts.size() == 2);
  CHECK(bench.frame().focus->separation.depth() == doctest::Approx(length(push.mtv)));
  REQUIRE(bench.walk(Stride::iteration, 1));
  CHECK(bench.trace().pushes[bench.moment()->item].iteration == push.iteration + 1);

  bench.select(Selection({"wall"}));
  const int step = bench.step();
  CHECK_FALSE(bench.walk(Stride::body_push, 1));
  CHECK(bench.timeline().step() == step);
}

TEST_CASE("the sweep's verdicts account for every pair that overlaps on x") {
  Workbench bench{Document(corridor())};
  arrive_at(bench, 2);
  const Trace& trace = bench.trace();
  std::size_t all = 0;
  std::size_t kept = 0;
  std::size_t apart = 0;
  for (std::size_t index = 0; index < trace.bodies.size(); ++index) {
    for (const SweepCandidate& candidate : sweep_candidates(trace, index)) {
      ++all;
      kept += candidate.verdict == SweepVerdict::kept;
      apart += candidate.verdict == SweepVerdict::apart_on_y;
    }
  }
  for (const TracePair& pair : trace.pairs) kept += pair.a == bounds_id;
  CHECK(all == trace.x_overlaps);
  CHECK(kept == trace.pairs.size());
  CHECK(apart > 0);
}

TEST_CASE("each kind of breakpoint stops at the first step that trips it") {
  Workbench bench{Document(corridor())};
  const auto first_event = [&](EventType type) {
    for (const LoggedEvent& event : bench.timeline().log().events()) {
      if (event.type == type) return event.step;
    }
    return -2;
  };
  // The gap of 0.5 closes at 0.05 a step.
  CHECK(std::abs(play_until(bench, {BreakOn::begin, "crate0", "ogre"}) - 10) <= 1);
  CHECK(bench.selection().contains("crate0"));
  CHECK(play_until(bench, {BreakOn::begin, "ogre", "wall"}) == -1);
  CHECK(play_until(bench, {BreakOn::end}) == first_event(EventType::end));
  CHECK(play_until(bench, {BreakOn::crush}) == first_event(EventType::crush));
  CHECK(play_until(bench, {BreakOn::crush, "ogre"}) == -1);
  CHECK(play_until(bench, {BreakOn::move, "", "", 0.1F}) == 1);
  CHECK(bench.hit()->bodies == std::vector<std::string>{"ball"});
  CHECK(play_until(bench, {BreakOn::move, "", "", 0.1F, false}) == -1);
  CHECK(play_until(bench, {BreakOn::overlap, "", "", 0.2F}) == -1);
  bench.open(Document(corridor(Solver::pairwise)));
  const int step = play_until(bench, {BreakOn::overlap, "", "", 0.2F});
  REQUIRE(step > 0);
  CHECK(bench.frame().focus->separation.depth() > 0.2F);
}

TEST_CASE("one selected body is paired with its deepest or nearest neighbour") {
  Workbench bench{Document(corridor())};
  bench.select(Selection({"wall"}));
  CHECK(bench.frame().name(bench.frame().focus->b) == "crate2");
  place(bench, "ogre", {1.3F, 0.2F});
  CHECK(bench.frame().name(bench.frame().focus->b) == "crate1");
  CHECK(bench.frame().mtvs.size() == 2);
  CHECK(bench.frame().funnel.all_pairs == 15);
  CHECK(bench.frame().funnel.overlapping == 2);
}

TEST_CASE("numbers read back, and anything else is refused") {
  for (const float value : {0.1F, -3e-7F, 16777216.0F, 1e18F}) {
    CHECK(parse_number("x", exact(value)) == value);
  }
  for (const char* bad : {"", "1,5", "nan", "inf", "1e99", "2 m"}) {
    CHECK_THROWS_AS((void)parse_number("x", bad), Error);
  }
  CHECK(parse_count("x", "16777217") == 16'777'217);
  CHECK_THROWS_AS((void)parse_count("x", "16777216.5"), Error);
  CHECK(grouped(49'995'000) == "49,995,000");
}

}  // namespace
}  // namespace shove::editor
