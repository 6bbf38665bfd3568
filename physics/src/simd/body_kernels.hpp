// The two ends of an awake body's step. Part of kernels_body.hpp. step/predict.cpp has the twins
// for bodies that turn or drag.

/// Calls visit(first, bodies) for each whole vector of the run, and lists the lanes that it
/// returns. `rest` takes the bodies that are left over.
template <typename Visit>
SHOVE_KERNEL_INLINE std::size_t for_each_body(const BodyRun& whole,
                                              std::size_t (*rest)(const BodyRun&), Visit visit) {
  BodyRun run = whole;
  for (; run.first + lane_count <= run.end; run.first += lane_count) {
    std::array<Body*, lane_count> bodies;  // NOLINT: written before it is read
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      prefetch(run.bodies + run.slots[run.first + lane + BodyRun::slots_ahead]);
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

inline std::size_t predict_bodies(const BodyRun& run) {
  return for_each_body(
      run, scalar_kernels().predict_bodies,
      [&](std::size_t first, auto& bodies) SHOVE_LAMBDA_INLINE {
        for (std::size_t lane = 0; lane < lane_count; ++lane)
          prefetch(&run.bodies[run.slots[first + lane + BodyRun::slots_ahead]].local_box);
        const auto field = [&](auto member) {
          return load_quads([&](std::size_t lane) { return &(bodies[lane]->*member); });
        };
        const auto write = [&](auto member, const Quad& quad) {
          store_quads(quad, [&](std::size_t lane) { return &(run.awake[first + lane].*member); });
        };
        const Quad velocity = field(&Body::velocity);
        const Point predicted{velocity.x / splat(run.steps_per_second),
                              velocity.y / splat(run.steps_per_second)};
        const Point last_move{velocity.z, velocity.w};
        const Quad pose = field(&Body::position);
        write(&AwakeBody::predicted, {predicted.x, predicted.y, pose.x, pose.y});

        const Floats width = field(&Body::half).w;
        const Floats distance = square_root(dot_of(predicted, predicted));
        const Floats sweep_radius =
            larger(distance * splat(0.5F) +
                       larger(splat(slack_per_move) * distance, splat(tolerance::release) * width),
                   splat(sweep_per_last_move) *
                       largest_of(minus(last_move, times(predicted, splat(0.5F)))));
        const Quad traits = field(&Body::inverse_mass);
        write(&AwakeBody::inverse_mass,
              {traits.x, sweep_radius, load_words(run.slots + first), splat(0.5F)});
        store_words(word(0), run.solver_indices + first);
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
          run.awake_indices[run.slots[first + lane]] = static_cast<std::uint32_t>(first + lane);
        }

        const Floats radius =
            sweep_radius + (splat(tolerance::flush) * width +
                            splat(4 * tolerance::rounding) * largest_of({pose.x, pose.y}));
        const Point middle = plus({pose.x, pose.y}, times(predicted, splat(0.5F)));
        const Quad box = field(&Body::local_box);
        const Quad swept{box.x + middle.x - radius, box.y + middle.y - radius,
                         box.z + middle.x + radius, box.w + middle.y + radius};
        store_quads(swept,
                    [&](std::size_t lane) { return run.swept_boxes + run.slots[first + lane]; });
        const Quad fat = field(&Body::fat_box);
        const Mask escapes = either(either(swept.x < fat.x, swept.y < fat.y),
                                    either(fat.z < swept.z, fat.w < swept.w));
        const Mask loose = splat(loose_margin) * (swept.z - swept.x + width) < fat.z - fat.x;
        return either(either(either(escapes, loose), width < distance + distance),
                      has_bits(traits.y, turning_trait | drags_trait));
      });
}

inline std::size_t commit_bodies(const BodyRun& run) {
  return for_each_body(
      run, scalar_kernels().commit_bodies,
      [&](std::size_t first, auto& bodies) SHOVE_LAMBDA_INLINE {
        const AwakeBody* const awake = run.awake + first;
        for (std::size_t lane = 0; lane < lane_count; ++lane)
          prefetch(&run.bodies[run.slots[first + lane + BodyRun::slots_ahead]].intended);
        for (std::size_t lane = 0; lane < lane_count; lane += 2) {  // Two to a cache line.
          prefetch(run.solver_bodies +
                   run.solver_indices[std::min(first + lane + BodyRun::slots_ahead, run.end - 1)]);
          prefetch(awake + lane + BodyRun::slots_ahead);
        }
        const Quad pose = load_quads([&](std::size_t lane) { return &bodies[lane]->position; });
        const Quad start = load_quads([&](std::size_t lane) { return &awake[lane].predicted; });
        const Quad moves = load_quads([&](std::size_t lane) {
          return &run.solver_bodies[run.solver_indices[first + lane]].predicted;
        });
        const Mask alone = is_word(load_words(run.solver_indices + first), 0);
        const Quad traits =
            load_quads([&](std::size_t lane) { return &bodies[lane]->inverse_mass; });
        const Point to =
            plus({start.z, start.w}, pick(alone, Point{start.x, start.y}, Point{moves.z, moves.w}));
        const Point move = minus(to, {pose.x, pose.y});
        store_twins(to.x, to.y, [&](std::size_t lane) { return &bodies[lane]->position; });
        store_twins(move.x, move.y, [&](std::size_t lane) { return &bodies[lane]->last_move; });
        store_quads({start.x, start.y, pose.x + start.x, pose.y + start.y},
                    [&](std::size_t lane) { return &bodies[lane]->intended; });
        return either(has_bits(traits.y, turning_trait | drags_trait),
                      smaller(largest_of(move), traits.x) <= splat(0));
      });
}
