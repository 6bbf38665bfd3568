#include "solver/passes.hpp"

#include <algorithm>
#include <utility>

#include "solver/push_log.hpp"

namespace shove::detail {
namespace {

/// Large islands begin with this much of the last step's pushes. More, and crowds ripple.
constexpr float warm_start = 0.9F;
/// A small island that these do not settle is solved sooner by the jam stage.
constexpr int small_island_passes = 2;

}  // namespace

/// A row's level is one more than that of the last row at either of its bodies. Each level fills
/// blocks of its own.
void Passes::arrange(const Problem& problem) {
  const std::span<const Row> rows = problem.rows;
  mover_levels_.resize(problem.movers.size());
  std::ranges::fill(mover_levels_, 0);
  row_levels_.resize(rows.size());
  std::uint32_t* const levels = mover_levels_.data();
  std::uint32_t* row_level = row_levels_.data();
  std::uint32_t level_count = 0;
  for (const Row& row : rows) {
    const std::size_t a = row.a;
    const std::size_t b = row.b;
    const std::uint32_t level = *row_level++ = std::max(levels[a], levels[b]);
    levels[a] = levels[b] = level + 1;
    levels[0] = 0;
    level_count = std::max(level_count, level + 1);
  }
  level_starts_.resize(level_count + 1);
  std::uint32_t* const starts = level_starts_.data();
  std::fill_n(starts, level_count + 1, 0);
  row_level = row_levels_.data();
  row_ranks_.resize(rows.size());
  std::uint32_t* const ranks = row_ranks_.data();
  for (std::size_t i = 0; i < rows.size(); ++i) ranks[i] = starts[row_level[i]]++;
  std::size_t lane_count = 0;
  for (std::uint32_t* start = starts; *start != 0; ++start) {
    lane_count += (*start + block_lanes - 1) / block_lanes * block_lanes;
  }
  blocks_.resize(lane_count / block_lanes);
  lanes_.resize(lane_count);
  Row** const lanes = lanes_.data();
  for (std::uint32_t *start = starts, next = 0; *start != 0; ++start) {
    const std::uint32_t count = std::exchange(*start, next);
    next += static_cast<std::uint32_t>((count + block_lanes - 1) / block_lanes * block_lanes);
    std::fill_n(lanes + next - block_lanes, block_lanes, &idle_row_);
  }
  Row* const first_row = problem.rows.data();
  for (std::size_t i = 0; i < rows.size(); ++i)
    lanes[starts[row_level[i]] + ranks[i]] = first_row + i;
}

void Passes::read_loads() {
  Row* const* row = lanes_.data();
  for (const RowBlock& block : blocks_) {
    for (const float load : block.load) (*row++)->load = load;
  }
}

void Passes::log_pushes(Problem& problem, int iteration) {
  std::vector<float> before;
  before.reserve(problem.rows.size());
  for (const Row& row : problem.rows) before.push_back(row.load);
  read_loads();
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    const Row& row = problem.rows[i];
    problem.log->pushed(problem, row, row.load - before[i], Stage::push, iteration);
  }
}

bool Passes::solve(Problem& problem) {
  const Settings& settings = problem.state->settings;
  const Kernels& kernels = kernels_for(settings);
  arrange(problem);
  movers_.resize(problem.movers.size());
  for (std::size_t i = 0; i < problem.movers.size(); ++i) {
    movers_[i] = {problem.movers[i].own, problem.movers[i].inverse_mass};
  }
  const bool large = problem.movers.size() > tolerance::small_jam_bodies;
  kernels.start_passes(blocks_, lanes_.data(), movers_.data(), large ? warm_start : 0);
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
