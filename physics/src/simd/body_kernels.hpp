// An awake body's way into a step and out of it. Part of kernels_body.hpp.

/// Calls visit(view, first, slots) for each whole vector of awake bodies, and lists those that it
/// gives reasons. `rest` takes the bodies that are left over.
template <typename Visit>
SHOVE_KERNEL_INLINE std::uint32_t for_each_body(const KernelView& shared_view, std::uint32_t first,
                                                std::uint32_t end, Listed* list,
                                                BodyKernel* Kernels::* rest, Visit visit) {
  const KernelView view = shared_view;
  Listed* next = list;
  for (; first + lane_count <= end; first += lane_count)
    list_lanes(words_from(first), visit(view, first, view.slots + first), next);
  if (first < end) next += (scalar_kernels().*rest)(view, first, end, next);
  return static_cast<std::uint32_t>(next - list);
}

SHOVE_KERNEL_INLINE void fetch_bodies_ahead(const KernelView& view, const std::uint32_t* slots) {
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const std::uint32_t slot = slots[lane + KernelView::slots_ahead];
    prefetch_whole(view.bodies[slot]);
    prefetch(view.step_bodies + slot);
    prefetch(view.moves + slot);
  }
}

/// As set_first_swept_box and aim do for one body.
SHOVE_KERNEL_INLINE Floats predict_vector(const KernelView& view, std::size_t first,
                                          const std::uint32_t* slots) {
  fetch_bodies_ahead(view, slots);
  const Floats zero = splat(0);
  const Floats half = splat(0.5F);
  const Quad velocity = gather(view.bodies, slots, &Body::velocity);
  const Floats rate = splat(view.settings->steps_per_second);
  const Point predicted{velocity.x / rate, velocity.y / rate};
  const Point last_move = back(velocity);
  const Quad pose = gather(view.bodies, slots, &Body::position);
  const Quad size = gather(view.bodies, slots, &Body::half);
  const Quad traits = gather(view.bodies, slots, &Body::inverse_mass);
  const auto [last_load, last_turn, inverse_inertia, swing] =
      gather(view.bodies, slots, &Body::last_load);
  const Floats rim = only_where(unless(has_bits(traits.y, turning_trait), zero < size.z), swing);
  const Floats last_sweep =
      smaller(absolute(last_turn) * splat(radians_per_degree), splat(2)) * rim;

  const Floats width = size.w;
  const Floats distance = length_of(predicted);
  const Floats sweep_radius =
      larger(distance * half + larger(splat(tolerance::slack_per_move) * distance,
                                      splat(tolerance::release) * width),
             splat(tolerance::headroom) *
                 (length_of(minus(last_move, times(predicted, half))) + last_sweep));
  store_quads({traits.x, sweep_radius, load_words(slots), half},
              [&](std::size_t lane) { return &view.awake[first + lane].inverse_mass; });
  store_quads({predicted.x, predicted.y, pose.x, pose.y},
              [&](std::size_t lane) { return &view.awake[first + lane].predicted; });
  for (std::size_t lane = 0; lane < lane_count; ++lane)
    view.awake_indices[slots[lane]] = static_cast<std::uint32_t>(first + lane);

  const Mask woken = gather(view.step_bodies, slots, &StepBody::inverse_mass).z <= zero;

  const Floats damping = splat(tolerance::turn_damping) * last_load * rim * inverse_inertia;
  const Point expected = pick(zero < distance, predicted, last_move);
  store_twins(pose.x, pose.y,
              [&](std::size_t lane) { return &view.step_bodies[slots[lane]].start; });
  scatter({traits.x, traits.x, distance * half + sweep_radius, last_sweep}, view.step_bodies, slots,
          &StepBody::inverse_mass);
  scatter({pose.z, pose.w, zero, zero}, view.step_bodies, slots, &StepBody::rotation);
  scatter({inverse_inertia / larger(damping, splat(1)), rim, expected.x, expected.y},
          view.step_bodies, slots, &StepBody::inverse_inertia);
  scatter({zero, zero, predicted.x, predicted.y}, view.moves, slots, &StepMove::turn);
  scatter({zero, zero, predicted.x, predicted.y}, view.moves, slots, &StepMove::correction);

  const Floats radius = sweep_radius + (splat(tolerance::flush) * width +
                                        splat(4 * tolerance::rounding) * largest_of(front(pose)));
  const Point middle = plus(front(pose), times(predicted, half));
  const Quad box = gather(view.bodies, slots, &Body::local_box);
  const Quad swept{box.x + middle.x - radius, box.y + middle.y - radius, box.z + middle.x + radius,
                   box.w + middle.y + radius};
  store_quads(swept, [&](std::size_t lane) { return view.swept_boxes + slots[lane]; });
  const Quad fat = gather(view.bodies, slots, &Body::fat_box);
  const Mask escapes =
      either(either(swept.x < fat.x, swept.y < fat.y), either(fat.z < swept.z, fat.w < swept.w));
  const Mask loose = splat(loose_margin) * (swept.z - swept.x + width) < fat.z - fat.x;
  Bits reasons{word_if(woken, reason::woken)};
  reasons.add(either(either(escapes, loose), width < distance + distance), reason::unfitted);
  reasons.add(either(has_bits(traits.y, drags_trait),
                     either(has_bits(traits.z, hinged_trait), has_bits(traits.w, spins_trait))),
              reason::own_motion);
  return reasons.words;
}

SHOVE_KERNEL_INLINE Floats finish_vector(const KernelView& view, std::size_t first,
                                         const std::uint32_t* slots) {
  fetch_bodies_ahead(view, slots);
  const Floats zero = splat(0);
  const Quad solved = gather(view.moves, slots, &StepMove::turn);
  const Quad rest = gather(view.moves, slots, &StepMove::correction);
  // A push that was taken back leaves a trace of rounding, and a free body must move exactly.
  const Mask loaded = zero < solved.y;
  const Point move = pick(loaded, plus(back(solved), front(rest)), back(rest));
  const Floats turn =
      choose(loaded, only_where(splat(tolerance::least_turn) < absolute(solved.x), solved.x),
             load_twins(view.turns + first).x * splat(radians_per_degree));
  scatter({turn, solved.y, move.x, move.y}, view.moves, slots, &StepMove::turn);

  const Quad box =
      load_quads([&](std::size_t lane) { return &view.awake[first + lane].inverse_mass; });
  const Quad path =
      load_quads([&](std::size_t lane) { return &view.awake[first + lane].predicted; });
  const Floats rim = gather(view.step_bodies, slots, &StepBody::inverse_inertia).y;
  const Floats sweep = turn * rim;
  const Floats away =
      length_of(minus(move, times(front(path), box.w))) + smaller(absolute(turn), splat(2)) * rim;
  Bits reasons{word_if(lacks(away <= box.y), reason::outran)};
  reasons.add(splat(tolerance::pushed_turn * radians_per_degree) * rim < absolute(sweep),
              reason::suspect);
  if (bits_of(loaded) == 0) return reasons.words;

  const Floats noise = splat(tolerance::slop) * gather(view.bodies, slots, &Body::half).w;
  const Floats last_sweep =
      gather(view.bodies, slots, &Body::last_load).y * splat(radians_per_degree) * rim;
  const Floats onward =
      smaller(dot_of(move, back(gather(view.bodies, slots, &Body::velocity))), sweep * last_sweep);
  const Mask hinged = has_bits(gather(view.bodies, slots, &Body::inverse_mass).z, hinged_trait);
  const Mask crowded = zero < gather(view.step_bodies, slots, &StepBody::start).z;
  const Mask thrown = splat(view.scale.launch_limit * view.scale.launch_limit) < dot_of(move, move);
  reasons.add(both(loaded, either(hinged, both(crowded, thrown))), reason::suspect);
  reasons.add(both(loaded, unless(onward < negated(noise * noise), crowded)), reason::reverses);
  // A crowd's body that rocks between two faces turns only half the way back, and so settles.
  const Mask rocks = both(both(loaded, crowded), sweep * last_sweep < negated(noise * noise));
  if (bits_of(rocks) != 0)
    scatter({choose(rocks, splat(0.5F) * turn, turn), solved.y, move.x, move.y}, view.moves, slots,
            &StepMove::turn);
  return reasons.words;
}

SHOVE_KERNEL_INLINE Floats commit_vector(const KernelView& view, std::size_t first,
                                         const std::uint32_t* slots) {
  fetch_bodies_ahead(view, slots);
  const Point from = front(gather(view.bodies, slots, &Body::position));
  const Quad path =
      load_quads([&](std::size_t lane) { return &view.awake[first + lane].predicted; });
  const Quad solved = gather(view.moves, slots, &StepMove::turn);
  const Quad traits = gather(view.bodies, slots, &Body::inverse_mass);
  std::array<Vec2, lane_count> remainders;  // NOLINT: written before it is read
  for (std::size_t lane = 0; lane < lane_count; ++lane)
    remainders[lane] = view.remainders[slots[lane]];
  const Twin remainder = load_twins(remainders.data());
  const Point way = plus(back(solved), {remainder.x, remainder.y});
  const Point to = plus(back(path), way);
  const Point left_out = minus(way, minus(to, back(path)));
  store_twins(left_out.x, left_out.y,
              [&](std::size_t lane) { return view.remainders + slots[lane]; });
  const Point move = minus(to, from);
  const auto body = [&](std::size_t lane) { return view.bodies + slots[lane]; };
  store_twins(to.x, to.y, [&](std::size_t lane) { return &body(lane)->position; });
  store_twins(move.x, move.y, [&](std::size_t lane) { return &body(lane)->last_move; });
  store_twins(smaller(solved.y, splat(most_impulse)), splat(0),
              [&](std::size_t lane) { return &body(lane)->last_load; });
  scatter({path.x, path.y, from.x + path.x, from.y + path.y}, view.bodies, slots, &Body::intended);
  const Mask turned = splat(0) < absolute(load_twins(view.turns + first).y);
  return word_if(either(either(turned, has_bits(traits.y, drags_trait)),
                        smaller(largest_of(move), traits.x) <= splat(0)),
                 1);
}

inline std::uint32_t predict_bodies(const KernelView& view, std::uint32_t first, std::uint32_t end,
                                    Listed* list) {
  return for_each_body(view, first, end, list, &Kernels::predict_bodies,
                       [](auto&&... at) SHOVE_LAMBDA_INLINE { return predict_vector(at...); });
}

inline std::uint32_t finish_bodies(const KernelView& view, std::uint32_t first, std::uint32_t end,
                                   Listed* list) {
  return for_each_body(view, first, end, list, &Kernels::finish_bodies,
                       [](auto&&... at) SHOVE_LAMBDA_INLINE { return finish_vector(at...); });
}

inline std::uint32_t commit_bodies(const KernelView& view, std::uint32_t first, std::uint32_t end,
                                   Listed* list) {
  return for_each_body(view, first, end, list, &Kernels::commit_bodies,
                       [](auto&&... at) SHOVE_LAMBDA_INLINE { return commit_vector(at...); });
}
