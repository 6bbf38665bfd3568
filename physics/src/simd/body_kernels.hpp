// An awake body's way into a step and out of it. Part of kernels_body.hpp.

/// Fetches the items that will be needed a little later, too.
SHOVE_INLINE const std::uint32_t* slots_from(const KernelView& view, std::uint32_t first,
                                             const auto*... items) {
  for (std::size_t lane = 0; lane < lane_count; ++lane)
    (prefetch_whole(items[view.slots[first + lane + KernelView::slots_ahead]]), ...);
  return view.slots + first;
}

/// As set_first_swept_box and aim do for one body.
SHOVE_INLINE Floats predict_vector(const KernelView& view, std::uint32_t first) {
  const std::uint32_t* const slots =
      slots_from(view, first, view.bodies, view.step_bodies, view.moves);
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
      only_where(0 < last_load,
                 tolerance::headroom * (length(last_move - predicted * 0.5F) + last_sweep)));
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

/// It halves with each flip but the first, since one reversal is no flip.
SHOVE_INLINE Floats relaxed_part(Floats level) {
  Floats part = smaller(1 + 0.69F / 16 - level * (0.69F / 16 / tolerance::levels_per_flip), 1);
  for (int i = 0; i < 4; ++i) part = part * part;
  return part;
}

SHOVE_INLINE Floats finish_vector(const KernelView& view, std::uint32_t first) {
  const std::uint32_t* const slots =
      slots_from(view, first, view.step_bodies, view.moves, view.leftovers);
  const Quad solved = gather(view.moves, slots, &StepMove::turn);
  const Quad rest = gather(view.moves, slots, &StepMove::correction);
  const Quad turning = gather(view.step_bodies, slots, &StepBody::inverse_inertia);
  // A push that was taken back leaves a trace of rounding, and a free body must move exactly.
  const Mask loaded = 0 < solved.y;
  Point move = back(rest);
  Floats turn = load(view.turns + first) * radians_per_degree;
  Bits reasons{0};
  if (any_of(loaded)) {
    const Mask crowded = 0 < gather(view.step_bodies, slots, &StepBody::start).z;
    const Floats level = gather(view.leftovers, slots, &Leftover::remainder).z;
    const Point pushed = back(solved) + front(rest);
    const Floats most = view.scale.launch_limit * view.scale.launch_limit;
    const Mask flips = loaded && tolerance::levels_per_flip < level;
    // One that goes at half the speed of the fastest is being pushed along.
    const Floats part =
        choose(flips && crowded && 16 * dot(pushed, pushed) < most, relaxed_part(level), 1);
    move = choose(loaded, pushed * part, move);
    turn = choose(loaded, only_where(tolerance::least_turn < absolute(solved.x), solved.x * part),
                  turn);
    const Mask hinged =
        0 < turning.x && gather(view.step_bodies, slots, &StepBody::inverse_mass).x <= 0;
    reasons.add(loaded && (hinged || (crowded && most < dot(move, move))), reason::suspect);
    reasons.add(flips && !crowded, reason::flips);
  }
  scatter({turn, solved.y, move.x, move.y}, view.moves, slots, &StepMove::turn);

  const Quad box = gather(view.awake + first, &AwakeBody::inverse_mass);
  const Point middle = front(gather(view.awake + first, &AwakeBody::predicted)) * box.w;
  const Floats rim = turning.y;
  reasons.add(!(length(move - middle) + smaller(absolute(turn), 2) * rim <= box.y), reason::outran);
  reasons.add(tolerance::pushed_turn * radians_per_degree * rim < absolute(turn * rim),
              reason::suspect);
  return reasons.words;
}

SHOVE_INLINE Floats commit_vector(const KernelView& view, std::uint32_t first) {
  const std::uint32_t* const slots =
      slots_from(view, first, view.bodies, view.step_bodies, view.moves, view.leftovers);
  const Point from = front(gather(view.bodies, slots, &Body::position));
  const Quad path = gather(view.awake + first, &AwakeBody::predicted);
  const Quad solved = gather(view.moves, slots, &StepMove::turn);
  const Quad traits = gather(view.bodies, slots, &Body::inverse_mass);
  const Quad leftover = gather(view.leftovers, slots, &Leftover::remainder);
  const Point move = back(solved);
  const Point to = back(path) + (move + front(leftover));
  const Point remainder = move + front(leftover) - (to - back(path));

  const Quad last = gather(view.bodies, slots, &Body::last_load);
  const Floats width = gather(view.bodies, slots, &Body::half).w;
  const Floats turns = solved.x * last.y * radians_per_degree * last.w * last.w;
  const Floats onward = dot(move, back(gather(view.bodies, slots, &Body::velocity))) + turns;
  // A crowd always stirs a little, and slowing all that would make it viscous.
  const Mask crowded = 0 < gather(view.step_bodies, slots, &StepBody::start).z;
  const Floats noise =
      choose(crowded, tolerance::touch, tolerance::slop) * width * relaxed_part(leftover.z);
  // One that gets along must not snag.
  const Mask calm = solved.y <= 0 || dot(front(path), front(path)) < 2 * dot(move, front(path));
  const Floats level =
      choose(onward < -noise * noise && 0 < solved.y,
             smaller(leftover.z + tolerance::levels_per_flip, tolerance::most_relaxation),
             only_where(!calm, larger(leftover.z - 1, 0)));

  scatter({remainder.x, remainder.y, level, 0}, view.leftovers, slots, &Leftover::remainder);
  scatter(to, view.bodies, slots, &Body::position);
  scatter(to - from, view.bodies, slots, &Body::last_move);
  scatter(Point{smaller(solved.y, most_impulse), 0}, view.bodies, slots, &Body::last_load);
  scatter({path.x, path.y, from.x + path.x, from.y + path.y}, view.bodies, slots, &Body::intended);
  return word_if(0 < absolute(solved.x) || has_bits(traits.y, drags_trait) ||
                     smaller(largest(to - from), traits.x) <= 0,
                 1);
}
