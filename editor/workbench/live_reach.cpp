#include "workbench/live_reach.hpp"

#include <cmath>
#include <utility>

#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

LiveReach::Result explore(const scene::Runner& runner, BodyId body,
                          const scene::Progress& progress) {
  using Kind = LiveReach::Kind;
  const World& world = runner.world();
  LiveReach::Result result{
      scene::find_reach(world, body, progress), {}, length(size_of(world.bounding_box(body)))};
  const auto add = [&](Kind kind, const std::vector<scene::Gap>& gaps, const std::string& title) {
    for (const scene::Gap& gap : gaps) {
      result.findings.push_back({kind, gap.point,
                                 std::isinf(gap.width) ? "no walls close it in"
                                                       : title + ": " + brief(gap.width) +
                                                             " wide, needs " + brief(gap.needed)});
    }
  };
  add(Kind::leak, result.reach.leaks, "leak");
  for (const BodyId sensor : result.reach.unreached_sensors)
    result.findings.push_back(
        {Kind::sensor, world.position(sensor), "cannot get to " + runner.name(sensor)});
  add(Kind::miss, result.reach.only_just_misses, "only just misses");
  add(Kind::fit, result.reach.only_just_fits, "only just fits");
  return result;
}

}  // namespace

void LiveReach::follow(std::string body) {
  job_.cancel();
  body_ = std::move(body);
  opening_ = bench_.openings();
  revision_ = visited_ = 0;
  result_.reset();
}

void LiveReach::update() {
  if (body_.empty()) return;
  if (opening_ != bench_.openings()) return follow("");
  job_.poll();
  // A search is never cut short for a newer one, or a drag would show none.
  if (busy() || bench_.seeking() || revision_ == bench_.revision()) return;
  revision_ = bench_.revision();
  const scene::Runner& runner = *bench_.frame().runner;
  const BodyId id = runner.find(body_);
  if (!runner.world().contains(id) || !runner.world().body(id).enabled) return result_.reset();
  job_.start([this, copy = std::make_shared<const scene::Runner>(runner),
              id](const scene::Progress& progress) {
    return [this, found = std::make_shared<const Result>(explore(*copy, id, progress))] {
      result_ = found;
    };
  });
}

std::string LiveReach::describe() const {
  const scene::Reach& reach = result_->reach;
  std::string words =
      body_ + (reach.leaks.empty()
                   ? " is enclosed"
                   : " can leave the level: " + counted(reach.leaks.size(), "leak", "leaks"));
  const auto add = [&](std::size_t count, const char* one, const char* many) {
    if (count > 0) words += "; " + counted(count, one, many);
  };
  add(reach.unreached_sensors.size(), "sensor out of reach", "sensors out of reach");
  add(reach.only_just_misses.size(), "near miss", "near misses");
  add(reach.only_just_fits.size(), "tight fit", "tight fits");
  return words + '.';
}

const LiveReach::Finding& LiveReach::next_finding() {
  return result_->findings[visited_++ % result_->findings.size()];
}

}  // namespace shove::editor
