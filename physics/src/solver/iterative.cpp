#include "solver/iterative.hpp"

#include <algorithm>
#include <utility>

#include "solver/push_log.hpp"

namespace shove::detail {
namespace {

/// How much of its aim a driver keeps, that `made` so much of `wanted` with its finite stand-in
/// mass. A small loss is only that mass's fault.
float driven_fraction(double made, double wanted) {
  const double unhindered = wanted * (1 - tolerance::driver_allowance);
  return made >= unhindered ? 1 : made > 0 ? static_cast<float>(made / unhindered) : 0;
}

float bounded(float value) { return std::abs(value) < most_impulse ? value : 0; }

}  // namespace

template <typename Visit>
void IterativeSolver::for_each_tile(Visit visit) {
  const std::vector<Tile>& tiles = colouring_.tiles;
  const std::size_t half = tiles.size() / 2;
  for (std::size_t parity = 0; parity < 2 && half > 0; ++parity) {
    const auto task = [&](std::size_t i, std::size_t /*worker*/) { visit(tiles[2 * i + parity]); };
    pool_->run(half, task);
  }
  visit(tiles.back());
}

template <typename Visit>
void IterativeSolver::for_each_body(const Problem& problem, Visit visit) {
  pool_->run_chunks(static_cast<std::uint32_t>(problem.bodies.size()), [&](const Chunk& chunk) {
    for (std::uint32_t i = std::max(chunk.first, 1U); i < chunk.end; ++i) visit(i, chunk.index);
  });
}

void IterativeSolver::run(const Tile& tile, void (*kernel)(const BlockRun&)) {
  ConstraintBlock* const blocks = blocks_.data();
  kernel({{blocks + tile.first_block, blocks + tile.first_coupled},
          nullptr,
          bodies_.data(),
          nullptr,
          undone_overlap_});
  if (tile.first_coupled == tile.end_block) return;
  kernel({{blocks + tile.first_coupled, blocks + tile.end_block},
          &couplings_[tile.first_coupling],
          bodies_.data(),
          rotors_.data(),
          undone_overlap_});
}

/// A light body that is newly caught between heavily loaded ones would be crushed for the several
/// steps that its own load takes to grow.
void IterativeSolver::spread_loads(const Problem& problem) {
  Buffer<float>& loads = colouring_.loads;
  loads[0] = 0;
  own_loads_.assign(loads.begin(), loads.end());
  for (const Constraint& constraint : problem.constraints) {
    if (!constraint.has(Constraint::violated | Constraint::warm) &&
        constraint.gap > tolerance::spread_gap * constraint.slop)
      continue;
    loads[constraint.a] =
        std::max(loads[constraint.a], tolerance::spread_load * own_loads_[constraint.b]);
    loads[constraint.b] =
        std::max(loads[constraint.b], tolerance::spread_load * own_loads_[constraint.a]);
  }
}

inline void IterativeSolver::load_body(const Problem& problem, const CrowdMasses& masses,
                                       std::uint32_t index) {
  const SolverBody& body = problem.bodies[index];
  const Body& stored = problem.stored(body.slot);
  const float added =
      std::min(tolerance::added_mass * colouring_.loads[index] / stored.width, masses.most_added);
  const float own_share = 1 / std::max(added * body.inverse_mass, 1.0F);
  const bool drives = body.inverse_mass == 0 && !is_zero(body.move);
  const float inverse_mass = drives ? static_cast<float>(masses.for_driver(length(body.move)))
                                    : body.inverse_mass * own_share;
  const std::uint32_t place = colouring_.places[index];
  weights_[index] = {inverse_mass, std::min(inverse_mass, masses.common),
                     static_cast<std::uint32_t>(place * sizeof(PassBody))};
  const Vec2 carried = stored.last_move * ((masses.has_giant ? tolerance::carried_with_giant
                                                             : tolerance::carried_move) *
                                           (1 - own_share));
  // One that is only beside a load has nothing to carry on.
  const bool loaded = !masses.has_giant || own_loads_[index] > 0;
  bodies_[place] = {loaded ? body.move * own_share + carried : body.move};
  if (rotors_.empty()) return;
  const Rotor& rotor = problem.rotors[index];
  const double turn_share = 1 / std::max(added * rotor.inverse_inertia * rotor.gyration, 1.0);
  const double turn = std::clamp(rotor.turn, rotor.low, rotor.high);
  const double inverse_inertia =
      rotor.inverse_inertia == 0 && turn != 0
          ? masses.for_driver(std::abs(turn) * rotor.rim) / (rotor.rim * rotor.rim)
          : rotor.inverse_inertia * turn_share;
  rotors_[place] = {static_cast<float>(turn * turn_share),
                    static_cast<float>(std::min(inverse_inertia, 1e30)),
                    static_cast<float>(rotor.low), static_cast<float>(rotor.high)};
}

void IterativeSolver::load_bodies(const Problem& problem, const CrowdMasses& masses) {
  const auto count = static_cast<std::uint32_t>(problem.bodies.size());
  weights_.resize(count);
  weights_[0] = {};
  bodies_.resize(colouring_.place_count);
  std::fill(bodies_.begin() + count, bodies_.end(), PassBody{});
  rotors_.resize(problem.rotors.empty() ? 0 : colouring_.place_count);
  if (!rotors_.empty()) std::fill(rotors_.begin() + count, rotors_.end(), rotors_[0] = {});
  for_each_body(problem, [&](std::uint32_t i, std::size_t /*chunk*/) {
    prefetch(&problem.stored(problem.bodies[std::min(i + 12, count - 1)].slot));
    load_body(problem, masses, i);
  });
}

void IterativeSolver::fill_couplings(const Problem& problem, const Tile& tile) {
  for (std::size_t index = tile.first_coupled * block_lanes; index < tile.end_block * block_lanes;
       ++index) {
    CouplingBlock& block =
        couplings_[tile.first_coupling + index / block_lanes - tile.first_coupled];
    const std::size_t lane = index % block_lanes;
    const Constraint& constraint = *colouring_.lanes[index];
    const Coupling coupling = &constraint != &tile.idle ? problem.coupling(constraint) : Coupling{};
    blocks_[index / block_lanes].push[lane] = 0;
    const float give_a = block.inverse_mass_a[lane] = weights_[constraint.a].inverse_mass;
    const float give_b = block.inverse_mass_b[lane] = weights_[constraint.b].inverse_mass;
    block.friction[lane] = coupling.friction;
    for (std::size_t axis = 0; axis < coupling.axes.size(); ++axis) {
      const Coupling::Axis& terms = coupling.axes[axis];
      const float give =
          give_a +
          rotors_[colouring_.places[constraint.a]].inverse_inertia * terms.arm_a * terms.arm_a +
          give_b +
          rotors_[colouring_.places[constraint.b]].inverse_inertia * terms.arm_b * terms.arm_b;
      const bool tangent = axis == Coupling::tangent;
      const bool used = give > 1e-30F && !constraint.has(Constraint::immovable) &&
                        (tangent || axis < coupling.points);
      CouplingBlock::Axis& lanes = block.axes[axis];
      lanes.gap[lane] = tangent ? 0 : used ? constraint.gap + terms.gap : 1e30F;
      lanes.arm_a[lane] = terms.arm_a;
      lanes.arm_b[lane] = terms.arm_b;
      lanes.mass[lane] = used ? 1 / give : 0;
      lanes.impulse[lane] =
          used && constraint.has(Constraint::slow) ? tolerance::warm_push * terms.impulse : 0;
    }
  }
}

/// Once what balanced them is gone, as when a ram is removed, the last step's impulses would throw
/// the bodies further than anything that is still there could. Swept boxes grow with the last move,
/// so alone they would let a crowd that has been thrown go on boiling.
IterativeSolver::Excess IterativeSolver::warm_excess(const Problem& problem, float longest) {
  const float fastest = tolerance::flinging_per_move * longest;
  excesses_.assign(chunk_count(problem.bodies.size()), {});
  for_each_body(problem, [&](std::uint32_t i, std::size_t chunk) {
    const SolverBody& body = problem.bodies[i];
    const auto [move, correction] = bodies_[colouring_.places[i]];
    if (body.inverse_mass == 0 && largest(move) <= tolerance::flinging_driver * longest) return;
    const float room = tolerance::flinging * body.sweep_radius * body.sweep_radius;
    excesses_[chunk].energy +=
        (dot(move, move) - std::min(room, fastest * fastest)) / weights_[i].inverse_mass;
    excesses_[chunk].correction += dot(correction, correction) - room;
  });
  Excess excess;
  for (const Excess& part : excesses_)
    excess = {excess.energy + part.energy, excess.correction + part.correction};
  return excess;
}

void IterativeSolver::drop_impulses() {
  for (ConstraintBlock& block : blocks_) block.push = block.correction = {};
  for (CouplingBlock& block : couplings_) {
    for (CouplingBlock::Axis& axis : block.axes) axis.impulse = {};
  }
}

void IterativeSolver::drop_corrections() {
  for (ConstraintBlock& block : blocks_) block.correction = {};
  for (PassBody& body : bodies_) body.correction = {0, 0};
}

void IterativeSolver::store_couplings(Problem& problem, const Tile& tile) {
  for (std::size_t index = tile.first_coupled * block_lanes; index < tile.end_block * block_lanes;
       ++index) {
    Constraint& constraint = *colouring_.lanes[index];
    if (&constraint == &tile.idle) continue;
    const CouplingBlock& block =
        couplings_[tile.first_coupling + index / block_lanes - tile.first_coupled];
    auto& axes = problem.couplings[&constraint - problem.constraints.data()].axes;
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
      axes[axis].impulse = bounded(block.axes[axis].impulse[index % block_lanes]);
    constraint.impulse = constraint.correction + axes[0].impulse + axes[1].impulse;
    for (const std::uint32_t body : {constraint.a, constraint.b}) {
      if (body != 0 && constraint.impulse > 0) pushed_[colouring_.places[body]] = 1;
    }
  }
}

void IterativeSolver::store_moves(Problem& problem) {
  for_each_body(problem, [&](std::uint32_t i, std::size_t /*chunk*/) {
    SolverBody& body = problem.bodies[i];
    const PassBody& solved = bodies_[colouring_.places[i]];
    Vec2 move = solved.move + solved.correction;
    if (body.inverse_mass == 0)
      move = body.move * driven_fraction(dot(move, body.move), dot(body.move, body.move));
    // A push that was taken back leaves a trace of rounding, and a free body must move exactly.
    const bool pushed = pushed_[colouring_.places[i]] != 0;
    if (pushed) body.move = {bounded(move.x), bounded(move.y)};
    if (problem.rotors.empty() || problem.rotors[i].rim == 0) return;
    Rotor& rotor = problem.rotors[i];
    double turn = pushed ? bounded(rotors_[colouring_.places[i]].turn) : rotor.turn;
    if (const double aim = std::clamp(rotor.turn, rotor.low, rotor.high);
        rotor.inverse_inertia == 0)
      turn = aim * driven_fraction(turn * aim, aim * aim);
    rotor.set_turn(std::clamp(turn, rotor.low, rotor.high));
  });
}

/// Logs how much each plain constraint's push, or each one's correction, has grown since the last
/// call.
void IterativeSolver::log(const Problem& problem, Stage stage, int iteration) {
  if (iteration == 0) logged_.assign(colouring_.lanes.size(), 0);
  for (std::size_t index = 0; index < logged_.size(); ++index) {
    const Constraint& constraint = *colouring_.lanes[index];
    if (stage == Stage::push && constraint.has(Constraint::coupled)) continue;
    const ConstraintBlock& block = blocks_[index / block_lanes];
    const std::size_t lane = index % block_lanes;
    const float total = (stage == Stage::push ? block.push : block.correction)[lane];
    const float share_a = (stage == Stage::push ? block.share_a : block.evened_share_a)[lane];
    const float growth = total - std::exchange(logged_[index], total);
    problem.log->shared(constraint, {stage, iteration, constraint.normal, growth, share_a,
                                     1 - share_a, 0, 0, growth * masses_[index / block_lanes][lane],
                                     stage == Stage::push && iteration == 0});
  }
}

void IterativeSolver::solve(Problem& problem, WorkerPool* pool) {
  pool_ = pool != nullptr ? pool : &one_thread_;
  const CrowdMasses masses(problem);
  const Settings& settings = problem.state->settings;
  const Kernels& kernels = kernels_for(settings);
  const float longest = problem.longest_travel();
  const bool pressed = problem.has(Constraint::driven) || longest > 0;
  undone_overlap_ = pressed ? tolerance::undone_overlap : tolerance::undone_idle_overlap;
  // Where nothing drives, nothing pushes, and what is left of the last step's pushes would fling.
  const bool released =
      !pressed && std::ranges::any_of(colouring_.loads, [](float load) { return load > 0; });
  if (released) std::ranges::fill(colouring_.loads, 0.0F);
  if (masses.has_giant) spread_loads(problem);
  blocks_.resize(colouring_.lanes.size() / block_lanes);
  masses_.resize(blocks_.size());
  couplings_.resize(colouring_.coupling_count);
  load_bodies(problem, masses);
  for_each_tile([&](const Tile& tile) {
    kernels.fill_blocks({&blocks_[tile.first_block], &blocks_[tile.end_block]},
                        &masses_[tile.first_block],
                        &colouring_.lanes[tile.first_block * block_lanes], weights_.data(),
                        tile.fixed_place * sizeof(PassBody));
    fill_couplings(problem, tile);
    run(tile, kernels.warm_start);
  });
  if (const Excess excess = warm_excess(problem, longest); released || !(excess.energy <= 0)) {
    drop_impulses();
    load_bodies(problem, masses);
  } else if (!(excess.correction <= 0)) {
    drop_corrections();
  }
  if (problem.log != nullptr) log(problem, Stage::push, 0);
  const float rate =
      masses.has_giant ? tolerance::passes_with_giant : tolerance::passes_per_iteration;
  const auto passes = static_cast<int>(std::ceil(rate * static_cast<float>(settings.iterations)));
  for (int pass = 0; pass < passes; ++pass)
    for_each_tile([&](const Tile& tile) { run(tile, kernels.run_pass); });
  pushed_.assign(colouring_.place_count, 0);
  for_each_tile([&](const Tile& tile) {
    kernels.store_blocks({&blocks_[tile.first_block], &blocks_[tile.end_block]},
                         &masses_[tile.first_block],
                         &colouring_.lanes[tile.first_block * block_lanes], pushed_.data(),
                         tile.fixed_place * sizeof(PassBody));
    store_couplings(problem, tile);
  });
  if (problem.log != nullptr) {
    log(problem, Stage::push, 1);
    log(problem, Stage::crowd, 0);
  }
  store_moves(problem);
  if (problem.log != nullptr)
    problem.log->net(problem, problem.rotors.empty() ? Stage::push : Stage::coupled);
}

}  // namespace shove::detail
