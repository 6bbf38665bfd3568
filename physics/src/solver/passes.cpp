#include "solver/passes.hpp"

#include <algorithm>
#include <utility>

#include "broad/kept_pairs.hpp"
#include "solver/push_log.hpp"

namespace shove::detail {
namespace {

/// Large islands begin with this much of the last step's pushes. More, and crowds ripple.
constexpr float warm_start = 0.8F;
/// A small island that these do not settle is solved sooner by the jam stage.
constexpr int small_island_passes = 2;

constexpr Row idle_row;

}  // namespace

/// A row's level is one more than that of the last row at either of its bodies.
void Passes::arrange(const Problem& problem) {
  const std::span<const Row> rows = problem.rows;
  mover_levels_.resize(problem.movers.size());
  std::ranges::fill(mover_levels_, 0);
  places_.resize(rows.size());
  level_starts_.assign(rows.size() + 1, 0);
  std::uint32_t* const levels = mover_levels_.data();
  std::uint32_t* const places = places_.data();
  std::uint32_t* const starts = level_starts_.data();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::uint32_t a = rows[i].a;
    const std::uint32_t b = rows[i].b;
    const std::uint32_t level = std::max(levels[a], levels[b]);
    levels[a] = levels[b] = level + 1;
    levels[0] = 0;
    places[i] = level;
    ++starts[level];
  }
  std::uint32_t blocks = 0;
  for (std::uint32_t* start = starts; *start != 0; ++start) {
    const std::uint32_t count = std::exchange(*start, blocks * block_lanes);
    blocks += static_cast<std::uint32_t>((count + block_lanes - 1) / block_lanes);
  }
  blocks_.resize(blocks);
  lanes_.resize(blocks * block_lanes);
  std::ranges::fill(lanes_, &idle_row);
  const Row** const lanes = lanes_.data();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    places[i] = starts[places[i]]++;
    lanes[places[i]] = &rows[i];
  }
}

void Passes::read_loads(Problem& problem) {
  const RowBlock* const blocks = blocks_.data();
  const std::uint32_t* place = places_.data();
  for (Row& row : problem.rows) {
    row.load = blocks[*place / block_lanes].load[*place % block_lanes];
    ++place;
  }
}

void Passes::log_pushes(Problem& problem, int iteration) {
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    Row& row = problem.rows[i];
    const float load = blocks_[places_[i] / block_lanes].load[places_[i] % block_lanes];
    problem.log->pushed(problem, row, load - row.load, Stage::push, iteration);
    row.load = load;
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
  read_loads(problem);
  for (std::size_t i = 1; i < problem.movers.size(); ++i) problem.movers[i].move = movers_[i].move;
  return settled;
}

}  // namespace shove::detail
