#include <CLI/CLI.hpp>

#include <cstdio>

#include "bench/engines.hpp"
#include "bench/measure.hpp"
#include "bench/report.hpp"

namespace shove::bench {
namespace {

struct Options {
  std::vector<std::string> workloads = workload_names();
  std::optional<std::size_t> bodies;
  std::optional<int> steps;
  std::vector<std::string> engines = engine_names();
  int runs = 3;
  int threads = 1;
  bool json = false;
  std::string report;
};

void run(const Options& options, const std::string& name) {
  const Workload workload = make_workload(name, options.bodies.value_or(usual_size(name)));
  std::vector<Trial> trials;
  trials.reserve(options.engines.size());
  for (const std::string& engine : options.engines)
    trials.push_back({workload, make_engine(engine, workload, options.threads)});
  const std::vector<Result> results = measure(trials, options.steps.value_or(workload.steps));
  if (!options.json) {
    std::printf("%s, %zu bodies\n  %-15s %9s %9s %7s %12s %12s %12s %8s %8s\n", name.c_str(),
                workload.bodies.size(), "engine", "ms a step", "p99 ms", "speed", "max overlap",
                "mean overlap", "in walls", "shake", "through");
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::string& engine = options.engines[i];
    const Result& result = results[i];
    if (options.json) {
      std::printf(R"({"engine": "%s", "workload": "%s", "bodies": %zu, "threads": %d, )"
                  R"("ms_per_step": %.5f, "p99_ms": %.5f, "max_overlap": %.5f, )"
                  R"("mean_overlap": %.5f, "max_wall_overlap": %.5f, )"
                  R"("shake": %.5f, "through": %d})"
                  "\n",
                  engine.c_str(), name.c_str(), workload.bodies.size(),
                  engine == "chipmunk" ? 1 : options.threads, result.ms_per_step, result.p99_ms,
                  result.max_overlap, result.mean_overlap, result.max_wall_overlap, result.shake,
                  result.through);
    } else {
      std::printf("  %-15s %9.4f %9.4f %6.1fx %12.4f %12.4f %12.4f %8.4f %8d\n", engine.c_str(),
                  result.ms_per_step, result.p99_ms, results[0].ms_per_step / result.ms_per_step,
                  result.max_overlap, result.mean_overlap, result.max_wall_overlap, result.shake,
                  result.through);
    }
  }
  std::fflush(stdout);
}

int main(int argc, char** argv) {
  Options options;
  CLI::App app(
      "Times Shove and its peers on the same bodies. Speed is relative to the first engine.",
      "shove-bench");
  app.set_version_flag("--version", "shove-bench " SHOVE_VERSION);
  for (const std::string& name : crowd_workload_names()) options.workloads.push_back(name);
  std::vector<std::string> workloads = awkward_workload_names();
  for (const std::string& name : cliff_workload_names()) workloads.push_back(name);
  workloads.insert(workloads.begin(), options.workloads.begin(), options.workloads.end());
  CLI::Option* report =
      app.add_option("--report", options.report,
                     "Measure everything, and write the tables into this Markdown page")
          ->type_name("PAGE");
  app.add_option("--runs", options.runs, "How many runs each figure is the median of")
      ->check(CLI::Range(1, 99))
      ->needs(report)
      ->capture_default_str();
  app.add_option("--workload", options.workloads,
                 "Default: all but the awkward layouts and the cliffs")
      ->delimiter(',')
      ->check(CLI::IsMember(workloads))
      ->excludes(report);
  std::vector<std::string> engines = options.engines;
#ifdef SHOVE_HAS_C
  engines.emplace_back("shove-c");
#endif
  app.add_option("--engines", options.engines,
                 "Default: all but shove-c. box2d3 needs Box2D 3 at build time")
      ->delimiter(',')
      ->check(CLI::IsMember(engines))
      ->excludes(report);
  app.add_option("--bodies", options.bodies, "Default: each workload's usual size")
      ->check(CLI::Range(10, 2000000));
  app.add_option("--threads", options.threads, "For Shove and Box2D")
      ->check(CLI::Range(1, 64))
      ->excludes(report);
  app.add_option("--steps", options.steps, "The first 60 are not timed")
      ->check(CLI::Range(Workload{}.warm_up + 1, 1000000));
  app.add_flag("--json", options.json, "Print one JSON object an engine")->excludes(report);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (*report) {
    write_report(options.report,
                 {options.bodies.value_or(usual_size("dungeon")), options.steps, options.runs});
  } else {
    for (const std::string& name : options.workloads) run(options, name);
  }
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
