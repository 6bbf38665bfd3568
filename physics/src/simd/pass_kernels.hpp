// Projected Gauss-Seidel on blocks of rows. Part of kernels_body.hpp.

inline void* mover_at(PassMover* movers, std::uint32_t offset) {
  return reinterpret_cast<std::byte*>(movers) + offset;
}

struct PushedLanes {
  Quad a;  ///< PassMover
  Quad b;
};

SHOVE_KERNEL_INLINE PushedLanes load_pushed(const RowBlock& block, std::size_t i,
                                            PassMover* movers) {
  return {load_quads([&](std::size_t lane) { return mover_at(movers, block.a[i + lane]); }),
          load_quads([&](std::size_t lane) { return mover_at(movers, block.b[i + lane]); })};
}

SHOVE_KERNEL_INLINE Floats depth_of(const RowBlock& block, std::size_t i, const PushedLanes& ends) {
  const Point normal{load(&block.normal_x[i]), load(&block.normal_y[i])};
  return dot_of(normal, {ends.a.x - ends.b.x, ends.a.y - ends.b.y}) - load(&block.gap[i]);
}

SHOVE_KERNEL_INLINE void push_lanes(const RowBlock& block, std::size_t i, PassMover* movers,
                                    const PushedLanes& ends, Floats load_change) {
  const Point normal{load(&block.normal_x[i]), load(&block.normal_y[i])};
  const Point a = minus({ends.a.x, ends.a.y}, times(normal, load_change * ends.a.z));
  const Point b = plus({ends.b.x, ends.b.y}, times(normal, load_change * ends.b.z));
  store_twins(a.x, a.y, [&](std::size_t lane) { return mover_at(movers, block.a[i + lane]); });
  store_twins(b.x, b.y, [&](std::size_t lane) { return mover_at(movers, block.b[i + lane]); });
}

inline float start_passes(std::span<RowBlock> blocks, const Row* const* rows, PassMover* movers,
                          float warm_start) {
  std::array<float, block_lanes> gains{};  // Summed in one order, whatever the vector width.
  for (RowBlock& block : blocks) {
    for (std::size_t i = 0; i < block_lanes; i += lane_count, rows += lane_count) {
      const Quad ends = load_quads([&](std::size_t lane) { return &rows[lane]->a; });
      const Quad line = load_quads([&](std::size_t lane) { return &rows[lane]->normal; });
      const Quad rest = load_quads([&](std::size_t lane) { return &rows[lane]->slop; });
      store_words(scale_words<sizeof(PassMover)>(ends.x), &block.a[i]);
      store_words(scale_words<sizeof(PassMover)>(ends.y), &block.b[i]);
      store(line.x, &block.normal_x[i]);
      store(line.y, &block.normal_y[i]);
      store(line.z, &block.gap[i]);
      store(line.w, &block.mass[i]);
      store(splat(tolerance::at_rest) * rest.x, &block.at_rest[i]);
      const Floats first_load = choose(both(has_bits(rest.w, Mark::plain), splat(0) < line.w),
                                       splat(warm_start) * rest.y, splat(0));
      store(first_load, &block.load[i]);
      const PushedLanes pushed = load_pushed(block, i, movers);
      const Floats mean_depth =
          depth_of(block, i, pushed) - splat(0.5F) * first_load * (pushed.a.z + pushed.b.z);
      store(load(&gains[i]) + first_load * mean_depth, &gains[i]);
      push_lanes(block, i, movers, pushed, first_load);
    }
  }
  float gain = 0;
  for (const float part : gains) gain += part;
  return gain;
}

inline float run_pass(std::span<RowBlock> blocks, PassMover* movers) {
  const Floats zero = splat(0);
  Floats unrest = zero;
  for (RowBlock& block : blocks) {
    for (std::size_t i = 0; i < block_lanes; i += lane_count) {
      const PushedLanes ends = load_pushed(block, i, movers);
      const Floats depth = depth_of(block, i, ends);
      const Floats before = load(&block.load[i]);
      const Floats total = larger(zero, before + depth * load(&block.mass[i]));
      const Floats taken_back = (before - total) * (ends.a.z + ends.b.z);
      unrest = larger(unrest, larger(depth, taken_back) - load(&block.at_rest[i]));
      store(total, &block.load[i]);
      push_lanes(block, i, movers, ends, total - before);
    }
  }
  return largest_lane(unrest);
}
