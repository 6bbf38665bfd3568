#include <CLI/CLI.hpp>

#include <cstdio>

#include "bench/measure.hpp"
#include "bench/peers.hpp"
#include "bench/shove_engine.hpp"

namespace shove::bench {
namespace {

struct Options {
  std::vector<std::string> workloads = workload_names();
  std::vector<std::string> engines{
#ifdef SHOVE_HAS_BOX2D
      "box2d3",
#endif
      "chipmunk", "shove-pairwise", "shove"};
  std::size_t bodies = 10000;
  int threads = 1;
  int steps = 600;
  bool json = false;
  bool snapshot = false;
};

std::unique_ptr<Engine> make_engine(const std::string& name, const Workload& workload,
                                    int threads) {
#ifdef SHOVE_HAS_BOX2D
  if (name == "box2d3") return make_box2d(workload);
#endif
  if (name == "chipmunk") return make_chipmunk(workload);
  const Solver solver = name == "shove" ? Solver::robust : Solver::pairwise;
  return std::make_unique<ShoveEngine>(workload, Settings{.solver = solver, .threads = threads});
}

void report_snapshot(World& world) {
  Snapshot snapshot;
  const auto [save_ms, restore_ms] = measure_snapshot(world, snapshot);
  std::printf("    snapshot: save %.4f ms, restore %.4f ms, %zu bytes a body\n", save_ms,
              restore_ms, snapshot.bytes() / world.body_count());
}

void run(const Options& options, const std::string& name) {
  const Workload workload = make_workload(name, options.bodies);
  if (!options.json) {
    std::printf("%s, %zu bodies\n  %-15s %9s %9s %7s %12s %12s %12s\n", name.c_str(),
                workload.bodies.size(), "engine", "ms a step", "p99 ms", "speed", "max overlap",
                "mean overlap", "in walls");
  }
  double first_ms = 0;
  for (const std::string& engine : options.engines) {
    const int threads = engine.starts_with("shove") ? options.threads : 1;
    const std::unique_ptr<Engine> running = make_engine(engine, workload, threads);
    const Result result = measure(workload, *running, options.steps);
    if (first_ms == 0) first_ms = result.ms_per_step;
    if (options.json) {
      std::printf(R"({"engine": "%s", "workload": "%s", "bodies": %zu, "threads": %d, )"
                  R"("ms_per_step": %.5f, "p99_ms": %.5f, "max_overlap": %.5f, )"
                  R"("mean_overlap": %.5f, "max_wall_overlap": %.5f})"
                  "\n",
                  engine.c_str(), name.c_str(), workload.bodies.size(), threads, result.ms_per_step,
                  result.p99_ms, result.max_overlap, result.mean_overlap, result.max_wall_overlap);
    } else {
      std::printf("  %-15s %9.4f %9.4f %6.1fx %12.4f %12.4f %12.4f\n", engine.c_str(),
                  result.ms_per_step, result.p99_ms, first_ms / result.ms_per_step,
                  result.max_overlap, result.mean_overlap, result.max_wall_overlap);
    }
    if (options.snapshot && engine == "shove")
      report_snapshot(dynamic_cast<ShoveEngine&>(*running).world);
    std::fflush(stdout);
  }
}

int main(int argc, char** argv) {
  Options options;
  CLI::App app(
      "Times Shove and its peers on the same bodies. Speed is relative to the first engine.",
      "shove-bench");
  app.set_version_flag("--version", "shove-bench " SHOVE_VERSION);
  app.add_option("--workload", options.workloads, "Default: all")
      ->delimiter(',')
      ->check(CLI::IsMember(options.workloads));
  app.add_option("--engines", options.engines, "Default: all. box2d3 needs Box2D 3 at build time")
      ->delimiter(',')
      ->check(CLI::IsMember(options.engines));
  app.add_option("--bodies", options.bodies)->check(CLI::Range(10, 2000000))->capture_default_str();
  app.add_option("--threads", options.threads, "For Shove; peers use one")
      ->check(CLI::Range(1, 64));
  app.add_option("--steps", options.steps, "The first 60 are not timed")
      ->check(CLI::Range(untimed_steps + 1, 1000000))
      ->capture_default_str();
  CLI::Option* json = app.add_flag("--json", options.json, "Print one JSON object an engine");
  app.add_flag("--snapshot", options.snapshot, "Also time saving and restoring Shove's world")
      ->excludes(json);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  for (const std::string& name : options.workloads) run(options, name);
  return 0;
}

}  // namespace
}  // namespace shove::bench

int main(int argc, char** argv) {
  try {
    return shove::bench::main(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "shove-bench: %s\n", error.what());
    return 2;
  }
}
