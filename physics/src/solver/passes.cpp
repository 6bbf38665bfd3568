#include "solver/passes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "solver/push_log.hpp"

namespace shove::detail {
namespace {

/// Large islands begin with this much of the last step's pushes. More, and crowds ripple.
constexpr float warm_start = 0.9F;
/// A small island that these do not settle is solved sooner by the jam stage.
constexpr int small_island_passes = 2;
/// Blocks take turns at two sets of runs, so that one need not wait for the last one's pushes.
constexpr std::size_t run_count = 2 * block_lanes;

}  // namespace

/// The rows are cut into runs, which are far apart and so seldom share a body. Each lane takes the
/// next row of its run, or idles if an earlier lane of the block has one of its bodies.
void Passes::arrange(const Problem& problem) {
  struct Run {
    Row* next = nullptr;
    Row* end = nullptr;
  };
  std::array<Run, run_count> runs;
  const auto start_of = [&](std::size_t run) {
    return problem.rows.data() + problem.rows.size() * run / run_count;
  };
  for (std::size_t i = 0; i < run_count; ++i) runs[i] = {start_of(i), start_of(i + 1)};
  last_blocks_.resize(problem.movers.size());
  std::ranges::fill(last_blocks_, none);
  std::uint32_t* const last_blocks = last_blocks_.data();
  std::uint32_t block = 0;
  lanes_.clear();
  for (std::size_t left = problem.rows.size(); left > 0; ++block) {
    const std::size_t first_lane = block * block_lanes;
    lanes_.resize(first_lane + block_lanes);
    Row** lane = &lanes_[first_lane];
    for (Run& run : std::span(&runs[first_lane % run_count], block_lanes)) {
      Row* const row = run.next;
      if (row == run.end || last_blocks[row->a] == block || last_blocks[row->b] == block)
          [[unlikely]] {
        *lane++ = &idle_row_;
        continue;
      }
      last_blocks[row->a] = last_blocks[row->b] = block;
      last_blocks[0] = none;
      *lane++ = run.next++;
      --left;
    }
  }
  blocks_.resize(block);
}

float Passes::start(const Problem& problem, float share) {
  movers_.resize(problem.movers.size());
  for (std::size_t i = 0; i < problem.movers.size(); ++i) {
    movers_[i] = {problem.movers[i].own, problem.movers[i].inverse_mass};
  }
  return kernels_for(problem.state->settings)
      .start_passes(blocks_, lanes_.data(), movers_.data(), share);
}

void Passes::read_loads() {
  Row* const* row = lanes_.data();
  for (const RowBlock& block : blocks_) {
    for (const float load : block.load) (*row++)->load = load;
  }
}

void Passes::log_pushes(Problem& problem, int iteration) {
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    Row& row = *lanes_[lane];
    const float before =
        std::exchange(row.load, blocks_[lane / block_lanes].load[lane % block_lanes]);
    problem.log->pushed(problem, row, row.load - before, Stage::push, iteration);
  }
}

bool Passes::solve(Problem& problem) {
  const Settings& settings = problem.state->settings;
  const Kernels& kernels = kernels_for(settings);
  arrange(problem);
  const bool large = problem.movers.size() > tolerance::small_jam_bodies;
  // Once what balanced them is gone, a hard jam's loads would fling its bodies.
  if (const bool helped = start(problem, large ? warm_start : 0) >= 0; !helped) start(problem, 0);
  int iteration = 0;
  if (problem.log != nullptr) {
    problem.log->restart_from(Stage::push);
    for (Row& row : problem.rows) row.load = 0;
    if (large) log_pushes(problem, iteration++);
  }
  bool settled = false;
  const int passes =
      large ? settings.iterations : std::min(settings.iterations, small_island_passes);
  for (int pass = 0; pass < passes && !settled; ++pass) {
    settled = kernels.run_pass(blocks_, movers_.data()) <= 0;
    if (problem.log != nullptr) log_pushes(problem, iteration++);
  }
  read_loads();
  for (std::size_t i = 1; i < problem.movers.size(); ++i) problem.movers[i].move = movers_[i].move;
  return settled;
}

}  // namespace shove::detail
