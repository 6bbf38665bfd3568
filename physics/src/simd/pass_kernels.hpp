// Projected Gauss-Seidel on blocks of constraints. Part of kernels_body.hpp. solver/iterative.hpp
// explains the two impulses that each constraint has.

template <typename Item>
SHOVE_KERNEL_INLINE Quad gather(const Item* items, const std::uint32_t* offsets) {
  static_assert(sizeof(Item) == 16);
  return load_quads(
      [&](std::size_t lane) { return reinterpret_cast<const std::byte*>(items) + offsets[lane]; });
}

template <typename Item>
SHOVE_KERNEL_INLINE void scatter(const Quad& quad, Item* items, const std::uint32_t* offsets) {
  store_quads(
      quad, [&](std::size_t lane) { return reinterpret_cast<std::byte*>(items) + offsets[lane]; });
}

inline void fill_blocks(std::span<ConstraintBlock> blocks, Lanes* masses,
                        const Constraint* const* lanes, const PassWeights* weights,
                        std::uint32_t fixed_place) {
  const Floats zero = splat(0);
  for (ConstraintBlock& block : blocks) {
    for (std::size_t i = 0; i < block_lanes; i += lane_count, lanes += lane_count) {
      const Quad ends = load_quads([&](std::size_t lane) { return &lanes[lane]->a; });
      const Quad line = load_quads([&](std::size_t lane) { return &lanes[lane]->normal; });
      const Floats correction = load_quads([&](std::size_t lane) { return &lanes[lane]->moved; }).w;
      const Quad a = load_quads([&](std::size_t lane) { return weights + lanes[lane]->a; });
      const Quad b = load_quads([&](std::size_t lane) { return weights + lanes[lane]->b; });
      store_words(choose(is_word(ends.x, 0), word(fixed_place), a.z), &block.a[i]);
      store_words(choose(is_word(ends.y, 0), word(fixed_place), b.z), &block.b[i]);
      store(line.x, &block.normal_x[i]);
      store(line.y, &block.normal_y[i]);
      const Mask yields = unless(zero < a.x + b.x, has_bits(ends.z, Constraint::immovable));
      store(choose(yields, line.z, splat(1e30F)), &block.gap[i]);
      store(only_where(yields, splat(1) / (a.x + b.x)), &masses[&block - blocks.data()][i]);
      store(a.x / choose(yields, a.x + b.x, splat(1)), &block.share_a[i]);
      store(a.y / choose(yields, a.y + b.y, splat(1)), &block.evened_share_a[i]);
      const Mask warm = both(yields, has_bits(ends.z, Constraint::slow));
      store(only_where(warm, splat(tolerance::warm_push) * (ends.w - correction) * (a.x + b.x)),
            &block.push[i]);
      store(only_where(warm, splat(tolerance::warm_correction) * correction * (a.x + b.x)),
            &block.correction[i]);
    }
  }
}

inline void store_blocks(std::span<const ConstraintBlock> blocks, const Lanes* masses,
                         Constraint* const* lanes, std::uint8_t* pushed,
                         std::uint32_t fixed_place) {
  for (const ConstraintBlock& block : blocks) {
    Lanes impulses;       // NOLINT: written before it is read
    Lanes corrections;    // NOLINT: likewise
    IndexLanes pushed_a;  // NOLINT: likewise
    IndexLanes pushed_b;  // NOLINT: likewise
    for (std::size_t i = 0; i < block_lanes; i += lane_count) {
      const auto impulse_of = [&](const Lanes& distances) SHOVE_LAMBDA_INLINE {
        const Floats impulse = load(&distances[i]) * load(&(*masses)[i]);
        return only_where(absolute(impulse) < splat(most_impulse), impulse);
      };
      const Floats correction = impulse_of(block.correction);
      const Floats impulse = impulse_of(block.push) + correction;
      store(correction, &corrections[i]);
      store(impulse, &impulses[i]);
      const Mask pushes = splat(0) < impulse;
      store_words(choose(pushes, load_words(&block.a[i]), word(fixed_place)), &pushed_a[i]);
      store_words(choose(pushes, load_words(&block.b[i]), word(fixed_place)), &pushed_b[i]);
    }
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      Constraint& constraint = **lanes++;
      constraint.impulse = impulses[lane];
      constraint.correction = corrections[lane];
      pushed[pushed_a[lane] / sizeof(PassBody)] = pushed[pushed_b[lane] / sizeof(PassBody)] = 1;
    }
    ++masses;
  }
}

/// One vector of a block, with the moves of its bodies.
struct BlockLanes {
  SHOVE_KERNEL_INLINE BlockLanes(const BlockRun& run, ConstraintBlock& of, std::size_t first)
      : block(of),
        i(first),
        normal{load(&block.normal_x[i]), load(&block.normal_y[i])},
        a(gather(run.bodies, &block.a[i])),
        b(gather(run.bodies, &block.b[i])) {}

  [[nodiscard]] SHOVE_KERNEL_INLINE Floats parting(Point direction) const {
    return dot_of(direction, {b.x - a.x, b.y - a.y});
  }
  SHOVE_KERNEL_INLINE void move(Point direction, Floats by_a, Floats by_b) {
    a.x = a.x - direction.x * by_a;
    a.y = a.y - direction.y * by_a;
    b.x = b.x + direction.x * by_b;
    b.y = b.y + direction.y * by_b;
  }
  SHOVE_KERNEL_INLINE void push(Floats distance) {
    const Floats by_a = distance * load(&block.share_a[i]);
    move(normal, by_a, distance - by_a);
  }
  SHOVE_KERNEL_INLINE void correct(Floats distance) {
    const Floats by_a = distance * load(&block.evened_share_a[i]);
    a.z = a.z - normal.x * by_a;
    a.w = a.w - normal.y * by_a;
    b.z = b.z + normal.x * (distance - by_a);
    b.w = b.w + normal.y * (distance - by_a);
  }
  /// Returns the separation that it leaves.
  SHOVE_KERNEL_INLINE Floats solve_push() {
    const Floats gap = load(&block.gap[i]);
    const Floats opening = parting(normal);
    const Floats before = load(&block.push[i]);
    const Floats change = larger(
        splat(0) - before, splat(-tolerance::push_relaxation) * (larger(gap, splat(0)) + opening));
    store(before + change, &block.push[i]);
    push(change);
    return gap + opening + change;
  }
  /// `separation` is what the moves alone leave.
  SHOVE_KERNEL_INLINE void solve_correction(const BlockRun& run, Floats separation) {
    const Floats allowed = larger(separation, splat(run.undone_overlap) * separation);
    const Floats before = load(&block.correction[i]);
    const Floats shortfall = dot_of(normal, {a.z - b.z, a.w - b.w}) - allowed;
    const Floats change = larger(splat(0) - before, shortfall);
    store(before + change, &block.correction[i]);
    correct(change);
  }
  SHOVE_KERNEL_INLINE void write(const BlockRun& run) const {
    scatter(a, run.bodies, &block.a[i]);
    scatter(b, run.bodies, &block.b[i]);
  }

  ConstraintBlock& block;
  std::size_t i;
  Point normal;
  Quad a;  ///< PassBody
  Quad b;
};

struct CoupledLanes : BlockLanes {
  SHOVE_KERNEL_INLINE CoupledLanes(const BlockRun& run, std::size_t index, std::size_t first)
      : BlockLanes(run, run.blocks[index], first),
        terms(run.couplings[index]),
        rotor_a(gather(run.rotors, &block.a[i])),
        rotor_b(gather(run.rotors, &block.b[i])) {}

  [[nodiscard]] SHOVE_KERNEL_INLINE Point direction(std::size_t axis) const {
    return axis < 2 ? normal : Point{splat(0) - normal.y, normal.x};
  }
  /// How far the moves and turns open an axis.
  [[nodiscard]] SHOVE_KERNEL_INLINE Floats opening(std::size_t axis) const {
    return parting(direction(axis)) +
           (load(&terms.axes[axis].arm_b[i]) * smaller(larger(rotor_b.x, rotor_b.z), rotor_b.w) -
            load(&terms.axes[axis].arm_a[i]) * smaller(larger(rotor_a.x, rotor_a.z), rotor_a.w));
  }
  SHOVE_KERNEL_INLINE void apply(std::size_t axis, Floats impulse) {
    move(direction(axis), impulse * load(&terms.inverse_mass_a[i]),
         impulse * load(&terms.inverse_mass_b[i]));
    rotor_a.x = rotor_a.x - impulse * rotor_a.y * load(&terms.axes[axis].arm_a[i]);
    rotor_b.x = rotor_b.x + impulse * rotor_b.y * load(&terms.axes[axis].arm_b[i]);
  }
  SHOVE_KERNEL_INLINE Floats solve(std::size_t axis, Floats low, Floats high) {
    CouplingBlock::Axis& lanes = terms.axes[axis];
    const Floats before = load(&lanes.impulse[i]);
    const Floats room = larger(load(&lanes.gap[i]), splat(0)) + opening(axis);
    const Floats total = smaller(larger(before - room * load(&lanes.mass[i]), low), high);
    store(total, &lanes.impulse[i]);
    apply(axis, total - before);
    return total;
  }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a template picks the class
  SHOVE_KERNEL_INLINE void write(const BlockRun& run) const {
    BlockLanes::write(run);
    scatter(rotor_a, run.rotors, &block.a[i]);
    scatter(rotor_b, run.rotors, &block.b[i]);
  }

  CouplingBlock& terms;
  Quad rotor_a;  ///< PassRotor
  Quad rotor_b;
};

inline void warm_start(const BlockRun& shared_run) {
  const BlockRun run = shared_run;
  for (std::size_t index = 0; index < run.blocks.size(); ++index) {
    for (std::size_t i = 0; i < block_lanes; i += lane_count) {
      if (run.couplings == nullptr) {
        BlockLanes at(run, run.blocks[index], i);
        at.push(load(&at.block.push[i]));
        at.correct(load(&at.block.correction[i]));
        at.write(run);
      } else {
        CoupledLanes at(run, index, i);
        for (std::size_t axis = 0; axis < 3; ++axis)
          at.apply(axis, load(&at.terms.axes[axis].impulse[i]));
        at.correct(load(&at.block.correction[i]));
        at.write(run);
      }
    }
  }
}

inline void run_coupled_pass(const BlockRun& run) {
  for (std::size_t index = 0; index < run.blocks.size(); ++index) {
    for (std::size_t i = 0; i < block_lanes; i += lane_count) {
      CoupledLanes at(run, index, i);
      const Floats first = at.solve(0, splat(0), splat(1e30F));
      const Floats second = at.solve(1, splat(0), splat(1e30F));
      const Floats grip = load(&at.terms.friction[i]) * (first + second);
      at.solve(2, splat(0) - grip, grip);
      const Floats separation = smaller(load(&at.terms.axes[0].gap[i]) + at.opening(0),
                                        load(&at.terms.axes[1].gap[i]) + at.opening(1));
      at.solve_correction(run,
                          choose(load(&at.block.gap[i]) < splat(1e30F), separation, splat(1e30F)));
      at.write(run);
    }
  }
}

inline void run_pass(const BlockRun& shared_run) {
  const BlockRun run = shared_run;
  if (run.couplings != nullptr) return run_coupled_pass(run);
  // Each push waits for a long chain of arithmetic, so two blocks take turns.
  for (std::size_t index = 0; index < run.blocks.size(); index += blocks_at_once) {
    for (std::size_t i = 0; i < block_lanes; i += lane_count) {
      BlockLanes first(run, run.blocks[index], i);
      BlockLanes second(run, run.blocks[index + 1], i);
      const Floats left_by_first = first.solve_push();
      const Floats left_by_second = second.solve_push();
      first.solve_correction(run, left_by_first);
      second.solve_correction(run, left_by_second);
      first.write(run);
      second.write(run);
    }
  }
}
