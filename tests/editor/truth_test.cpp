// Reads the numbers off the window, and holds them against each other and the trace.

#include <set>

#include <doctest/doctest.h>

#include "debug/explanation.hpp"
#include "debug/text.hpp"
#include "fixtures.hpp"
#include "screen.hpp"
#include "shell/gallery.hpp"
#include "view/coloring.hpp"

namespace shove::editor {
namespace {

using Readings = std::vector<std::string>;

/// The value beside each `label` of the last frame, if it starts as a number or a vector does.
Readings readings_of(const std::string& label) {
  const std::string all = screen_text();
  const std::string key = "|" + squeezed(label) + "|";
  Readings values;
  for (std::size_t at = all.find(key); at != std::string::npos; at = all.find(key, at + 1)) {
    const std::size_t start = at + key.size();
    const std::size_t end = all[start] == '(' ? all.find(')', start) + 1
                                              : all.find_first_not_of("0123456789.e+-%", start);
    if (end > start && all[start] != 'e') values.push_back(all.substr(start, end - start));
  }
  return values;
}

Vec2 vector_in(const std::string& words) {
  return {std::stof(words.substr(1)), std::stof(words.substr(words.find(',') + 1))};
}

/// To the four digits shown, and the rounding of positions near `point`.
bool reads_as(const std::string& words, Vec2 value, float noise) {
  return length(vector_in(words) - value) <= 1e-3F * length(value) + noise;
}

void check_state(Headless& ui) {
  const Frame& frame = ui.bench.frame();
  const World& world = frame.runner->world();
  ui.panes.show("show-step");
  ui.draw();
  CHECK(says(counted(frame.contacts.size(), "contact", "contacts")));
  CHECK(says("Overlap " + brief(frame.deepest_overlap) + "Contacts" +
             grouped(frame.contacts.size())));
  if (std::ranges::none_of(frame.bodies, &ShownBody::placed))
    CHECK(frame.contacts.size() >= world.contacts().size());
  for (const ShownMtv& shown : frame.mtvs) {
    const bool fixed = frame.digest_of(shown.a).immovable && frame.digest_of(shown.b).immovable;
    CHECK((fixed || length(shown.mtv) <= frame.deepest_overlap * 1.0001F));
  }
  if (ui.bench.step() == 0 || frame.selected.empty()) return;

  const TraceBody* traced = find_traced(ui.bench.trace(), frame.selected[0]);
  if (!traced) return;
  ui.panes.show("show-why");
  ui.draw();
  const Explanation why =
      explain(ui.bench.trace(), ui.bench.timeline().arrived().world(), traced->id).value();
  const float moved = length(traced->end.position - traced->start.position);
  CHECK(says(" moved " + brief(moved > why.rounding ? moved : 0)));
  for (const auto* totals : {&why.by_neighbour, &why.by_stage}) {
    Vec2 sum = traced->moved.position;
    if (totals == &why.by_neighbour) sum += why.unexplained.move;
    for (const Total& total : *totals) sum += total.move;
    CHECK(length(sum - traced->end.position) <=
          10 * frame.noise_between(traced->id, traced->id, sum));
  }
  for (const Total& total : why.by_neighbour) {
    float in_table = 0;
    for (const ShownContact& contact : frame.contacts) {
      if (std::minmax(contact.a, contact.b) == std::minmax(traced->id, total.other))
        in_table += contact.load;
    }
    if (in_table > 0 && !std::isfinite(total.other == bounds_id
                                           ? 0
                                           : world.pair_rule(traced->id, total.other).max_distance))
      CHECK(total.load == doctest::Approx(in_table));
  }
}

/// Returns whether the moment has an MTV on both panels.
bool check_moment(Headless& ui, Moment moment) {
  const Trace& trace = ui.bench.trace();
  const Frame& frame = ui.bench.frame();
  ui.panes.show("show-step");
  ui.draw();
  const Readings mtvs = readings_of("MTV");
  CHECK(std::set(mtvs.begin(), mtvs.end()).size() <= 1);
  for (const BodyId id : frame.selected) CHECK(color_of(frame, id) == palette::a);
  if (!frame.focus) return false;
  const float noise =
      2 * frame.noise_between(frame.focus->a, frame.focus->b, frame.focus->separation.point);
  for (const ShownMtv& arrow : frame.mtvs) CHECK(reads_as(mtvs.at(0), arrow.mtv, 0));

  if (moment.phase == Phase::test) {
    const TracePair& pair = trace.pairs[moment.item];
    const float side = pair.a == frame.focus->a ? 1 : -1;
    CHECK(mtvs.size() == (pair.separation.distance < 0 ? 2 : 0));
    if (!mtvs.empty()) CHECK(reads_as(mtvs[0], pair.separation.mtv() * side, 0));
    return !mtvs.empty();
  }
  const TracePush& push = trace.pushes[moment.item];
  const bool same_way = push.a == frame.focus->a;
  if (push.load != 0) {
    CHECK(readings_of("Load") == Readings{brief(push.load)});
    CHECK(readings_of("Gives way").empty());
    return false;
  }
  if (!push.shared) return false;
  const Vec2 gives = frame.focus->gives_way;
  if (push.turn_a == 0 && push.turn_b == 0)
    CHECK(length(gives - (same_way ? Vec2{push.share_a, push.share_b}
                                   : Vec2{push.share_b, push.share_a})) < 1e-3F);
  const std::string first = percent(gives.x);
  const std::string second = percent(gives.y);
  const Readings whole = mtvs.size() == 2 ? mtvs : readings_of("Push");
  CHECK(reads_as(whole.at(0), same_way ? push.mtv : -push.mtv, noise));
  for (const std::string& share : readings_of("Gives way"))
    CHECK((share == first || share == second || share == first + second));
  return mtvs.size() == 2;
}

void check_gallery(int step_stride) {
  Headless ui{Document{}, {1600, 1400}};
  int agreed = 0;
  for (const GalleryScene& entry : gallery()) {
    CAPTURE(entry.name);
    ui.files.open(Document(scene::parse(entry.json, entry.name)));
    const int last = std::max(scene::last_step(ui.bench.scene()), 2);
    const auto& bodies = ui.bench.scene().bodies;
    for (int step = 0; step <= last; step += step < step_stride ? 1 : step_stride) {
      CAPTURE(step);
      ui.bench.select(Selection({bodies[step % bodies.size()].name}));
      arrive_at(ui.bench, step);
      check_state(ui);
      for (const Phase phase : {Phase::test, Phase::push}) {
        const std::size_t count = step > 0 ? moments_in(ui.bench.trace(), phase) : 0;
        // In a crowd, a few of the moments, and others in each step.
        const std::size_t stride = 1 + count / 4;
        for (std::size_t item = step % stride; item < count; item += stride) {
          CAPTURE(item);
          ui.bench.show({phase, item});
          agreed += check_moment(ui, {phase, item});
        }
      }
    }
  }
  CHECK(agreed > 100);
}

TEST_CASE("in every gallery scene the panels agree with each other and with the trace") {
  check_gallery(7);
}

TEST_CASE("long check of the gallery, at every step" * doctest::skip()) { check_gallery(1); }

TEST_CASE("a locked door gives no way, in the view and on both panels") {
  Headless ui{Document(test_scene("game/door-locked"))};
  ui.bench.select(Selection({"hero"}));
  arrive_at(ui.bench, 60);
  settle(ui, "next-push");
  CHECK(says("door 0%"));
  CHECK(says("Gives way 100% 0% the hinge is locked"));
  CHECK(says("door locked Gives way 0%"));
}

TEST_CASE("vectors are in the world's frame, unless the panel says whose") {
  Headless ui{demo_document()};
  ui.bench.select(Selection({"crate"}));
  ui.frame();
  const Vec2 mtv = ui.bench.frame().mtvs.at(0).mtv;
  CHECK(says("MTV" + brief(mtv) + "Normal"));
  click_on(ui, "Local");
  CHECK(says("MTV" + brief(Vec2{length(mtv), 0}) + "in the frame of crate"));
}

TEST_CASE("a sensor or a switched-off body is never the partner") {
  Desk desk({{"hero", {Disk{}}},
             {"sensor", {.shape = Disk{}, .position = {0.2F, 0}, .sensor = true}},
             {"off", {.shape = Disk{}, .position = {-0.2F, 0}, .enabled = false}},
             {"far", {Disk{}, {5, 0}}}});
  desk.select({"hero"});
  for (const int step : {0, 1}) {
    arrive_at(desk.bench, step);
    CHECK(desk.bench.frame().name(desk.bench.frame().focus->b) == "far");
  }
}

TEST_CASE("the way out of a compound clears every part, and no shorter move does") {
  const Compound comb{
      {{Box{{3, 0.6F}}, {}}, {Box{{0.6F, 2}}, {{-1.2F, 1}}}, {Box{{0.6F, 2}}, {{0.2F, 1}}}}};
  Desk desk({{"comb", {comb}}, {"crate", {Box{}, {-0.55F, 0.7F}}}});
  desk.select({"comb", "crate"});
  const FocusPair& pair = desk.bench.frame().focus.value();
  const auto depth_after = [&](Vec2 move) {
    return separation(comb, {}, Box{}, {pair.def_b.position + move}).depth();
  };
  CHECK(pair.other_differences.size() == 2);
  CHECK(depth_after(pair.separation.mtv()) > 0.05F);
  CHECK(depth_after(pair.way_out.value()) < 1e-4F);
  for (int degrees = 0; degrees < 360; ++degrees)
    CHECK(depth_after(rotated(*pair.way_out * 0.98F, static_cast<float>(degrees))) > 0);
}

}  // namespace
}  // namespace shove::editor
