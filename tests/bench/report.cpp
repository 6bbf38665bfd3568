#include "bench/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>

#include <shove/error.hpp>

#include "bench/engines.hpp"
#include "bench/measure.hpp"
#include "bench/plot.hpp"
#include "bench/shove_engine.hpp"

namespace shove::bench {
namespace {

constexpr std::string_view first_marker = "<!-- shove-bench writes from here -->\n";
constexpr std::string_view last_marker = "<!-- to here -->\n";

struct Contender {
  const Workload& workload;
  std::string engine = "shove";
  int threads = 1;

  [[nodiscard]] Trial trial() const { return {workload, make_engine(engine, workload, threads)}; }
};

/// Of several runs of two contenders side by side, the one with the median ratio.
struct Race {
  Result first;
  Result second;
  double least_ratio = 0;
  double most_ratio = 0;

  [[nodiscard]] double ratio() const { return first.ms_per_step / second.ms_per_step; }
  [[nodiscard]] std::string ratios() const {
    return fmt::format("{:.1f}x ({:.1f} to {:.1f})", ratio(), least_ratio, most_ratio);
  }
};

std::string with_commas(std::size_t count) {
  return count < 1000 ? std::to_string(count)
                      : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

class Reporter {
 public:
  explicit Reporter(const ReportOptions& options) : options_(options) {}

  void add_speeds();
  void add_crowds();
  void add_cliffs();
  void add_growth();
  void add_rays_and_snapshots();

  std::string tables;
  std::string plot;

 private:
  template <typename... Values>
  void line(fmt::format_string<Values...> pattern, Values&&... values) {
    const std::string text = fmt::format(pattern, std::forward<Values>(values)...) + "\n";
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
    tables += text;
  }
  [[nodiscard]] Race race(const Contender& first, const Contender& second) const;
  [[nodiscard]] Race race_peer(const Workload& workload) const {
    return race({workload, peer_}, {workload});
  }

  ReportOptions options_;
  std::string peer_ = engine_names().front();
  std::string peer_title_ = peer_ == "box2d3" ? "Box2D 3" : "Chipmunk";
};

Race Reporter::race(const Contender& first, const Contender& second) const {
  std::vector<Race> runs;
  for (int run = 0; run < options_.runs; ++run) {
    const std::array trials{first.trial(), second.trial()};
    const std::vector<Result> results =
        measure(trials, options_.steps.value_or(first.workload.steps));
    runs.push_back({results[0], results[1]});
  }
  std::ranges::sort(runs, {}, &Race::ratio);
  const Race& median = runs[runs.size() / 2];
  return {median.first, median.second, runs.front().ratio(), runs.back().ratio()};
}

void Reporter::add_speeds() {
  line("### {} bodies, one thread\n", with_commas(options_.bodies));
  line(
      "| Workload | Shove, ms | Its 99th percentile | {0}, ms | Shove is faster by "
      "| Overlap: Shove, {0} | In walls: Shove, {0} |\n|---|---|---|---|---|---|---|",
      peer_title_);
  std::vector<BarGroup> groups;
  for (const std::string& name : workload_names()) {
    const Race result = race_peer(make_workload(name, options_.bodies));
    const auto& [peer, shove] = std::tie(result.first, result.second);
    line("| `{}` | {:.3g} | {:.3g} | {:.3g} | {} | {:.4f}, {:.2f} | {:.4f}, {:.3f} |", name,
         shove.ms_per_step, shove.p99_ms, peer.ms_per_step, result.ratios(), shove.max_overlap,
         peer.max_overlap, shove.max_wall_overlap, peer.max_wall_overlap);
    groups.push_back({name, {result.ratio()}});
  }
  const std::array sizes{options_.bodies / 100, options_.bodies / 10, options_.bodies};
  std::vector<std::string> series;
  series.reserve(sizes.size());
  for (const std::size_t size : sizes) series.push_back(with_commas(size) + " bodies");
  line("\n### Small worlds\n\n| Workload | {}, ms | Faster by | {}, ms | Faster by |", series[0],
       series[1]);
  line("|---|---|---|---|---|");
  for (BarGroup& group : groups) {
    const Race tiny = race_peer(make_workload(group.label, sizes[0]));
    const Race small = race_peer(make_workload(group.label, sizes[1]));
    line("| `{}` | {:.2g} | {:.1f}x | {:.2g} | {:.1f}x |", group.label, tiny.second.ms_per_step,
         tiny.ratio(), small.second.ms_per_step, small.ratio());
    group.ratios.insert(group.ratios.begin(), {tiny.ratio(), small.ratio()});
  }
  plot = plot_ratios("How many times faster than " + peer_title_ + " a step is", series, groups);
}

void Reporter::add_crowds() {
  line(
      "\n### Crowds, one thread\n\n| Workload | Bodies | Shove, ms | Faster by | Overlap: Shove, "
      "{0} "
      "| Shake: Shove, {0} | Through: Shove, {0} |\n|---|---|---|---|---|---|---|",
      peer_title_);
  const auto add = [&](const std::string& name, std::size_t usual) {
    const std::size_t size = std::max<std::size_t>(usual * options_.bodies / 10000, 10);
    const Workload workload = make_workload(name, size);
    const Race result = race_peer(workload);
    const Result& shove = result.second;
    Result best = result.first;
    if (peer_ == "box2d3") {
      const std::array trials{Contender{workload, "box2d3-mover"}.trial()};
      const Result mover = measure(trials, options_.steps.value_or(workload.steps))[0];
      best.max_overlap = std::min(best.max_overlap, mover.max_overlap);
      best.shake = std::min(best.shake, mover.shake);
      best.through = std::max(best.through, mover.through);
    }
    line("| `{}` | {} | {:.2g} | {} | {:.3f}, {:.2f} | {} | {} |", name, with_commas(size),
         shove.ms_per_step, result.ratios(), shove.max_overlap, best.max_overlap,
         workload.settles ? fmt::format("{:.4f}, {:.4f}", shove.shake, best.shake) : "",
         workload.finish_line ? fmt::format("{}, {}", shove.through, best.through) : "");
  };
  for (const std::string& name : crowd_workload_names()) add(name, usual_size(name));
  add("ram", 40);
  add("brawl", 55);
  add("swarm", 20000);

  const Workload siege = make_workload("siege", 2 * options_.bodies);
  const Race threads = race({siege}, {siege, "shove", 2});
  const Race peers = race({siege, peer_, 2}, {siege, "shove", 2});
  line(
      "\nOne `siege` of {} is faster on two threads by {:.2f}x ({:.2f} to {:.2f}). It is then {} "
      "faster than {} given two.",
      with_commas(2 * options_.bodies), threads.ratio(), threads.least_ratio, threads.most_ratio,
      peers.ratios(), peer_title_);
}

void Reporter::add_cliffs() {
  line(
      "\n### Hard cases\n\n| Workload | Bodies | Mean step, ms | Slowest step, ms | Heap at the "
      "end, MB |\n|---|---|---|---|---|");
  for (const std::string& name : cliff_workload_names()) {
    const std::size_t size = std::max<std::size_t>(usual_size(name) * options_.bodies / 10000, 10);
    const Workload workload = make_workload(name, size);
    const std::size_t before = heap_bytes();
    const std::array trials{Contender{workload}.trial()};
    const Result result = measure(trials, options_.steps.value_or(workload.steps))[0];
    line("| `{}` | {} | {:.3g} | {:.3g} | {} |", name, with_commas(size), result.ms_per_step,
         result.slowest_ms, (heap_bytes() - before) / 1'000'000);
  }
}

void Reporter::add_growth() {
  const std::size_t large = 10 * options_.bodies;
  line(
      "\n### Growth\n\n| Workload | {} bodies, ms | {} bodies, ms | It grows by "
      "|\n|---|---|---|---|",
      with_commas(options_.bodies), with_commas(large));
  std::vector<std::string> names = awkward_workload_names();
  names.insert(names.begin(), {"dungeon", "furnished"});
  for (const std::string& name : names) {
    const Race sizes = race({make_workload(name, large)}, {make_workload(name, options_.bodies)});
    line("| `{}` | {:.3g} | {:.3g} | {} |", name, sizes.second.ms_per_step, sizes.first.ms_per_step,
         sizes.ratios());
  }
  const Workload dungeon = make_workload("dungeon", large);
  const Race threads = race({dungeon}, {dungeon, "shove", 2});
  line("\nAt {} bodies, a `dungeon` step is faster on two threads by {:.2f}x ({:.2f} to {:.2f}).",
       with_commas(large), threads.ratio(), threads.least_ratio, threads.most_ratio);

  const Workload huge = make_workload("dungeon", 10 * large);
  const std::size_t before = heap_bytes();
  const std::array trials{Contender{huge}.trial()};
  const Result result = measure(trials, options_.steps.value_or(300))[0];
  line(
      "At {} it takes {:.3g} ms, and the world holds {} bytes a body on the heap, contacts and "
      "working memory included.",
      with_commas(huge.bodies.size()), result.ms_per_step,
      (heap_bytes() - before) / huge.bodies.size());
}

void Reporter::add_rays_and_snapshots() {
  const Workload workload = make_workload("dungeon", options_.bodies);
  const std::array trials{Contender{workload, peer_}.trial(), Contender{workload}.trial()};
  static_cast<void>(measure(trials, options_.steps.value_or(workload.steps)));
  line(
      "\n### Rays and snapshots\n\n| Ray length | Shove, millions a second | {0}, millions a "
      "second | Rays that hit: Shove, {0} |\n|---|---|---|---|",
      peer_title_);
  for (const float length : {2.0F, 10.0F, 100.0F}) {
    const RayResult peer = measure_rays(workload, *trials[0].engine, length);
    const RayResult shove = measure_rays(workload, *trials[1].engine, length);
    line("| {} | {:.2f} | {:.2f} | {:.0f}%, {:.0f}% |", length, shove.per_second / 1e6,
         peer.per_second / 1e6, 100 * shove.share_that_hit, 100 * peer.share_that_hit);
  }
  const SnapshotResult snapshot =
      measure_snapshot(dynamic_cast<ShoveEngine&>(*trials[1].engine).world);
  line(
      "\nA snapshot of the same `dungeon` takes {:.2g} ms to save and {:.2g} ms to restore, and "
      "holds {} bytes a body.",
      snapshot.save_ms, snapshot.restore_ms, snapshot.bytes_per_body);
}

void write_file(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  const std::filesystem::path draft = path.string() + ".new";
  if (!(std::ofstream(draft) << text << std::flush))
    throw Error(draft.string() + ": cannot be written");
  std::filesystem::rename(draft, path);
}

/// What comes before the figures, and what comes after them.
std::pair<std::string, std::string> surroundings(const std::filesystem::path& page) {
  std::ostringstream stream;
  if (!(stream << std::ifstream(page).rdbuf())) throw Error(page.string() + ": cannot be read");
  const std::string text = stream.str();
  const std::size_t first = text.find(first_marker);
  const std::size_t last = text.find(last_marker, first);
  if (last == std::string::npos) {
    throw Error(
        fmt::format("{}: lacks the two lines\n{}{}", page.string(), first_marker, last_marker));
  }
  return {text.substr(0, first + first_marker.size()), text.substr(last)};
}

}  // namespace

void write_report(const std::filesystem::path& page, const ReportOptions& options) {
  surroundings(page);
  Reporter reporter(options);
  reporter.add_speeds();
  reporter.add_crowds();
  reporter.add_cliffs();
  reporter.add_growth();
  reporter.add_rays_and_snapshots();
  write_file(page.parent_path() / "images" / "performance.svg", reporter.plot);
  const auto [before, after] = surroundings(page);
  write_file(page, before + "\n" + reporter.tables + "\n" + after);
}

}  // namespace shove::bench
