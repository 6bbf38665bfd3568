// The two ends of an awake body's step. Part of kernels_body.hpp. step/strides.cpp has the twins
// for bodies that turn or drag.

/// Calls visit(first, bodies) for each whole vector of the run, and lists the lanes that it
/// returns. `rest` takes the strides that are left over.
template <typename Visit>
SHOVE_KERNEL_INLINE std::size_t for_each_strides(const StrideRun& whole,
                                                 std::size_t (*rest)(const StrideRun&),
                                                 Visit visit) {
  StrideRun run = whole;
  for (; run.first + lane_count <= run.end; run.first += lane_count) {
    std::array<Body*, lane_count> bodies;  // NOLINT: written before it is read
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      prefetch(run.bodies + run.slots[run.first + lane + StrideRun::slots_ahead]);
      bodies[lane] = run.bodies + run.slots[run.first + lane];
    }
    const Choice listed = choice_of(visit(run.first, bodies));
    // Only whole vectors come here, so this stays within the run's own part of the list.
    store_chosen(words_from(run.first), listed, run.listed);
    run.listed += listed.count;
  }
  const auto count = static_cast<std::size_t>(run.listed - whole.listed);
  return run.first < run.end ? count + rest(run) : count;
}

inline std::size_t begin_strides(const StrideRun& run) {
  return for_each_strides(
      run, scalar_kernels().begin_strides,
      [&](std::size_t first, auto& bodies) SHOVE_LAMBDA_INLINE {
        for (std::size_t lane = 0; lane < lane_count; ++lane)
          prefetch(&run.bodies[run.slots[first + lane + StrideRun::slots_ahead]].local_box);
        const auto field = [&](auto member) {
          return load_quads([&](std::size_t lane) { return &(bodies[lane]->*member); });
        };
        const auto write = [&](auto member, const Quad& quad) {
          store_quads(quad, [&](std::size_t lane) { return &(run.strides[first + lane].*member); });
        };
        const Quad velocity = field(&Body::velocity);
        const Point own{velocity.x / splat(run.steps_per_second),
                        velocity.y / splat(run.steps_per_second)};
        const Point last_move{velocity.z, velocity.w};
        const Quad pose = field(&Body::position);
        store_quads({own.x, own.y, pose.x + own.x, pose.y + own.y},
                    [&](std::size_t lane) { return &bodies[lane]->intended; });
        write(&Stride::own, {own.x, own.y, pose.x, pose.y});

        const Floats width = field(&Body::half).w;
        const Floats distance = square_root(dot_of(own, own));
        const Floats reach_radius = larger(
            distance * splat(0.5F) +
                larger(splat(slack_per_own_move) * distance, splat(tolerance::release) * width),
            splat(reach_per_last_move) * largest_of(minus(last_move, times(own, splat(0.5F)))));
        const Quad traits = field(&Body::inverse_mass);
        write(&Stride::inverse_mass,
              {traits.x, reach_radius, load_words(run.slots + first), splat(0.5F)});
        store_words(word(0), run.mover_of + first);
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
          run.stride_of[run.slots[first + lane]] = static_cast<std::uint32_t>(first + lane);
        }

        const Floats radius =
            reach_radius + (splat(tolerance::flush) * width +
                            splat(4 * tolerance::rounding) * largest_of({pose.x, pose.y}));
        const Point middle = plus({pose.x, pose.y}, times(own, splat(0.5F)));
        const Quad box = field(&Body::local_box);
        const Quad reach{box.x + middle.x - radius, box.y + middle.y - radius,
                         box.z + middle.x + radius, box.w + middle.y + radius};
        store_quads(reach, [&](std::size_t lane) { return run.reaches + run.slots[first + lane]; });
        const Quad margin = field(&Body::margin_box);
        const Mask escapes = either(either(reach.x < margin.x, reach.y < margin.y),
                                    either(margin.z < reach.z, margin.w < reach.w));
        const Mask loose = splat(loose_margin) * (reach.z - reach.x + width) < margin.z - margin.x;
        return either(either(either(escapes, loose), width < distance + distance),
                      has_bits(traits.y, turning_trait | drags_trait));
      });
}

inline std::size_t commit_strides(const StrideRun& run) {
  return for_each_strides(
      run, scalar_kernels().commit_strides,
      [&](std::size_t first, auto& bodies) SHOVE_LAMBDA_INLINE {
        const Stride* const strides = run.strides + first;
        for (std::size_t lane = 0; lane < lane_count; lane += 2) {  // Two to a cache line.
          prefetch(run.movers +
                   run.mover_of[std::min(first + lane + StrideRun::slots_ahead, run.end - 1)]);
          prefetch(strides + lane + StrideRun::slots_ahead);
        }
        const Quad pose = load_quads([&](std::size_t lane) { return &bodies[lane]->position; });
        const Quad start = load_quads([&](std::size_t lane) { return &strides[lane].own; });
        const Quad moves = load_quads(
            [&](std::size_t lane) { return &run.movers[run.mover_of[first + lane]].own; });
        const Mask alone = is_word(load_words(run.mover_of + first), 0);
        const Quad traits =
            load_quads([&](std::size_t lane) { return &bodies[lane]->inverse_mass; });
        const Mask turning = has_bits(traits.y, turning_trait);
        const Point from{pose.x, pose.y};
        const Point to =
            pick(turning, from,
                 plus(from, pick(alone, Point{start.x, start.y}, Point{moves.z, moves.w})));
        const Point move = minus(to, {start.z, start.w});
        store_twins(to.x, to.y, [&](std::size_t lane) { return &bodies[lane]->position; });
        store_twins(move.x, move.y, [&](std::size_t lane) { return &bodies[lane]->last_move; });
        for (std::size_t lane = 0; lane < lane_count; ++lane)
          run.stride_of[run.slots[first + lane]] = none;
        return either(turning, smaller(largest_of(move), traits.x) <= splat(0));
      });
}
