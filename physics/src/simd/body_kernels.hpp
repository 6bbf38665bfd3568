// An awake body's way into a step and out of it. Part of kernels_body.hpp.

/// Fetches the bodies that will be needed a little later, too.
SHOVE_INLINE const std::uint32_t* slots_from(const KernelView& view, std::uint32_t first) {
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const std::uint32_t slot = view.slots[first + lane + KernelView::slots_ahead];
    prefetch_whole(view.bodies[slot]);
    prefetch(view.step_bodies + slot);
    prefetch(view.moves + slot);
  }
  return view.slots + first;
}

/// As set_first_swept_box and aim do for one body.
SHOVE_INLINE Floats predict_vector(const KernelView& view, std::uint32_t first) {
  const std::uint32_t* const slots = slots_from(view, first);

  const Quad velocity = gather(view.bodies, slots, &Body::velocity);
  const Floats rate = view.settings->steps_per_second;
  const Point predicted{velocity.x / rate, velocity.y / rate};
  const Point last_move = back(velocity);
  const Quad pose = gather(view.bodies, slots, &Body::position);
  const Quad size = gather(view.bodies, slots, &Body::half);
  const Quad traits = gather(view.bodies, slots, &Body::inverse_mass);
  const auto [last_load, last_turn, inverse_inertia, swing] =
      gather(view.bodies, slots, &Body::last_load);
  const Floats rim = only_where(has_bits(traits.y, turning_trait) && !(0 < size.z), swing);
  const Floats last_sweep = smaller(absolute(last_turn) * radians_per_degree, 2) * rim;

  const Floats width = size.w;
  const Floats distance = length(predicted);
  const Floats sweep_radius = larger(
      distance * 0.5F + larger(tolerance::slack_per_move * distance, tolerance::release * width),
      tolerance::headroom * (length(last_move - predicted * 0.5F) + last_sweep));
  store_quads({traits.x, sweep_radius, load(slots), 0.5F},
              [&](std::size_t lane) { return &view.awake[first + lane].inverse_mass; });
  store_quads({predicted.x, predicted.y, pose.x, pose.y},
              [&](std::size_t lane) { return &view.awake[first + lane].predicted; });
  for (std::size_t lane = 0; lane < lane_count; ++lane)
    view.awake_indices[slots[lane]] = static_cast<std::uint32_t>(first + lane);

  const Mask woken = gather(view.step_bodies, slots, &StepBody::inverse_mass).z <= 0;

  const Floats damping = tolerance::turn_damping * last_load * rim * inverse_inertia;
  const Point expected = choose(0 < distance, predicted, last_move);
  scatter(front(pose), view.step_bodies, slots, &StepBody::start);
  scatter({traits.x, traits.x, distance * 0.5F + sweep_radius, last_sweep}, view.step_bodies, slots,
          &StepBody::inverse_mass);
  scatter({pose.z, pose.w, 0, 0}, view.step_bodies, slots, &StepBody::rotation);
  scatter({inverse_inertia / larger(damping, 1), rim, expected.x, expected.y}, view.step_bodies,
          slots, &StepBody::inverse_inertia);
  scatter({0, 0, predicted.x, predicted.y}, view.moves, slots, &StepMove::turn);
  scatter({0, 0, predicted.x, predicted.y}, view.moves, slots, &StepMove::correction);

  const Floats radius =
      sweep_radius + (tolerance::flush * width + 4 * tolerance::rounding * largest(front(pose)));
  const Point middle = front(pose) + predicted * 0.5F;
  const Quad box = gather(view.bodies, slots, &Body::local_box);
  const Quad swept{box.x + middle.x - radius, box.y + middle.y - radius, box.z + middle.x + radius,
                   box.w + middle.y + radius};
  store_quads(swept, [&](std::size_t lane) { return view.swept_boxes + slots[lane]; });
  const Quad fat = gather(view.bodies, slots, &Body::fat_box);
  const Mask escapes = swept.x < fat.x || swept.y < fat.y || fat.z < swept.z || fat.w < swept.w;
  const Mask loose = loose_margin * (swept.z - swept.x + width) < fat.z - fat.x;
  Bits reasons{word_if(woken, reason::woken)};
  reasons.add(escapes || loose || width < distance + distance, reason::unfitted);
  reasons.add(has_bits(traits.y, drags_trait) || has_bits(traits.z, hinged_trait) ||
                  has_bits(traits.w, spins_trait),
              reason::own_motion);
  return reasons.words;
}

SHOVE_INLINE Floats finish_vector(const KernelView& view, std::uint32_t first) {
  const std::uint32_t* const slots = slots_from(view, first);
  const Quad solved = gather(view.moves, slots, &StepMove::turn);
  const Quad rest = gather(view.moves, slots, &StepMove::correction);
  // A push that was taken back leaves a trace of rounding, and a free body must move exactly.
  const Mask loaded = 0 < solved.y;
  const Point move = choose(loaded, back(solved) + front(rest), back(rest));
  const Floats turn =
      choose(loaded, only_where(tolerance::least_turn < absolute(solved.x), solved.x),
             load(view.turns + first) * radians_per_degree);
  scatter({turn, solved.y, move.x, move.y}, view.moves, slots, &StepMove::turn);

  const Quad box = gather(view.awake + first, &AwakeBody::inverse_mass);
  const Quad path = gather(view.awake + first, &AwakeBody::predicted);
  const Floats rim = gather(view.step_bodies, slots, &StepBody::inverse_inertia).y;
  const Floats sweep = turn * rim;
  const Floats away = length(move - front(path) * box.w) + smaller(absolute(turn), 2) * rim;
  Bits reasons{word_if(!(away <= box.y), reason::outran)};
  reasons.add(tolerance::pushed_turn * radians_per_degree * rim < absolute(sweep), reason::suspect);
  if (!any_of(loaded)) return reasons.words;

  const Floats noise = tolerance::slop * gather(view.bodies, slots, &Body::half).w;
  const Floats last_sweep =
      gather(view.bodies, slots, &Body::last_load).y * radians_per_degree * rim;
  const Floats onward =
      smaller(dot(move, back(gather(view.bodies, slots, &Body::velocity))), sweep * last_sweep);
  const Mask hinged = has_bits(gather(view.bodies, slots, &Body::inverse_mass).z, hinged_trait);
  const Mask crowded = 0 < gather(view.step_bodies, slots, &StepBody::start).z;
  const Mask thrown = view.scale.launch_limit * view.scale.launch_limit < dot(move, move);
  reasons.add(loaded && (hinged || (crowded && thrown)), reason::suspect);
  reasons.add(loaded && onward < -(noise * noise) && !crowded, reason::reverses);
  // A crowd's body that rocks between two faces turns only half the way back, and so settles.
  const Mask rocks = loaded && crowded && sweep * last_sweep < -(noise * noise);
  if (any_of(rocks))
    scatter({choose(rocks, 0.5F * turn, turn), solved.y, move.x, move.y}, view.moves, slots,
            &StepMove::turn);
  return reasons.words;
}

SHOVE_INLINE Floats commit_vector(const KernelView& view, std::uint32_t first) {
  const std::uint32_t* const slots = slots_from(view, first);
  const Point from = front(gather(view.bodies, slots, &Body::position));
  const Quad path = gather(view.awake + first, &AwakeBody::predicted);
  const Quad solved = gather(view.moves, slots, &StepMove::turn);
  const Quad traits = gather(view.bodies, slots, &Body::inverse_mass);
  std::array<std::array<float, lane_count>, 2> remainders;  // NOLINT: written before it is read
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    remainders[0][lane] = view.remainders[slots[lane]].x;
    remainders[1][lane] = view.remainders[slots[lane]].y;
  }
  const Point way = back(solved) + Point{load(remainders[0].data()), load(remainders[1].data())};
  const Point to = back(path) + way;
  store_points(way - (to - back(path)),
               [&](std::size_t lane) { return view.remainders + slots[lane]; });
  scatter(to, view.bodies, slots, &Body::position);
  scatter(to - from, view.bodies, slots, &Body::last_move);
  scatter(Point{smaller(solved.y, most_impulse), 0}, view.bodies, slots, &Body::last_load);
  scatter({path.x, path.y, from.x + path.x, from.y + path.y}, view.bodies, slots, &Body::intended);
  return word_if(0 < absolute(solved.x) || has_bits(traits.y, drags_trait) ||
                     smaller(largest(to - from), traits.x) <= 0,
                 1);
}
