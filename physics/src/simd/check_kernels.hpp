// What the moves have made of each constraint. Part of kernels_body.hpp.

/// Of one vector of constraints.
struct Outcome {
  Floats opening;     ///< At the point that has least.
  Floats error;       ///< The most by which the moves miss the exact solution.
  Floats travel;      ///< Of the end that goes further.
  Floats turn_doubt;  ///< The most that the turns can have cost beyond their first order.
};

/// A point that pushes must just touch, and any other must not overlap.
SHOVE_KERNEL_INLINE Floats error_at(Floats left, Floats push) {
  return choose(splat(0) < push, absolute(left), negated(left));
}

template <typename AnyBlock>
SHOVE_KERNEL_INLINE Outcome outcome_of(const KernelView& view, BlockLanes<AnyBlock> at,
                                       const Quad& a, const Quad& b, Point predicted) {
  AnyBlock& block = at.block;
  const Point move = minus(back(b), back(a));
  const Floats parting = dot_of(at.normal(), move);
  const Floats travel = larger(largest_of(back(a)), largest_of(back(b)));
  if constexpr (BlockLanes<AnyBlock>::has_manifold) {
    const Floats first = at(block.extra_gap[0]) + opening_of(at, a, b, parting, 0);
    const Floats second = at(block.extra_gap[1]) + opening_of(at, a, b, parting, 1);
    const Mask sticks =
        absolute(at(block.friction_impulse)) < splat(0.9F) * at(block.friction) * at.push();
    const Floats slip =
        only_where(sticks, absolute(opening_of(at, a, b, cross_of(at.normal(), move), 2)));
    const Floats rim_a = gather(view.step_bodies, &block.a[at.i], &StepBody::inverse_inertia).y;
    const Floats rim_b = gather(view.step_bodies, &block.b[at.i], &StepBody::inverse_inertia).y;
    const Floats sweep = absolute(a.x) * rim_a + absolute(b.x) * rim_b;
    const Floats turns =
        only_where(splat(0) < rim_a, absolute(a.x)) + only_where(splat(0) < rim_b, absolute(b.x));
    const Mask rough = either(either(at.has(trait::blunt), at.is(status::grazing)),
                              splat(tolerance::pushed_turn * radians_per_degree) < turns);
    return {smaller(first, second),
            larger(larger(error_at(at(block.bound) + first, at(block.push)),
                          error_at(at(block.bound) + second, at(block.second_push))),
                   slip),
            travel + sweep,
            turns * (sweep + turns * at(block.radii) + length_of(move) + length_of(predicted)) +
                only_where(rough, sweep + sweep)};
  }
  return {parting, error_at(at(block.bound) + parting, at(block.push)), travel, splat(0)};
}

/// The overlap that it leaves, and what it bore, go to its contact. `predicted` is b's less a's.
template <typename AnyBlock>
SHOVE_KERNEL_INLINE void write_contacts(const KernelView& view, BlockLanes<AnyBlock> at,
                                        Floats after, Point predicted) {
  AnyBlock& block = at.block;
  ContactRecord spare;
  const auto record = [&](std::size_t lane) {
    const std::uint32_t contact = block.contact[at.i + lane];
    return contact != 0 ? view.contacts + (contact - 1) : &spare;
  };
  const Floats correction = quotient(at(block.correction), at(block.give_a) + at(block.give_b));
  const Point normal =
      plus(pick(at.has(trait::flipped), negated(at.normal()), at.normal()), {splat(0), splat(0)});
  store_twins(larger(splat(0), negated(after)), at.push() + correction,
              [&](std::size_t lane) { return &record(lane)->depth; });
  store_quads({at(block.gap) + dot_of(at.normal(), predicted), normal.x, normal.y, correction},
              [&](std::size_t lane) { return &record(lane)->distance; });
}

/// Whether an end that is heavy enough to crush drives along `direction`, and is held back.
SHOVE_KERNEL_INLINE Mask is_stalled(const KernelView& view, Floats give, Point predicted,
                                    Point move, Point direction) {
  const Floats wanted = dot_of(predicted, direction);
  return both(both(give <= splat(view.scale.crushing_inverse_mass), splat(0) < wanted),
              dot_of(move, direction) < splat(tolerance::stalled) * wanted);
}

template <typename AnyBlock>
SHOVE_KERNEL_INLINE Floats check_vector(const KernelView& view, BlockLanes<AnyBlock> at) {
  AnyBlock& block = at.block;
  const Floats zero = splat(0);
  const Quad a = at.moves(view.moves, block.move_a, offsetof(StepMove, turn));
  const Quad b = at.moves(view.moves, block.move_b, offsetof(StepMove, turn));
  const Point predicted_a =
      back(at.moves(view.moves, block.move_a, offsetof(StepMove, correction)));
  const Point predicted_b =
      back(at.moves(view.moves, block.move_b, offsetof(StepMove, correction)));
  const Outcome outcome = outcome_of(view, at, a, b, minus(predicted_b, predicted_a));
  const Floats after = at(block.gap) + outcome.opening;
  at.put(block.after, after);
  write_contacts(view, at, after, minus(predicted_b, predicted_a));

  const Floats width = at(block.width);
  const Floats slop = at(block.slop);
  const Mask crowded = at.is(status::crowded);
  const Mask pushes = zero < at.push();
  const Point move = minus(back(b), back(a));
  const Mask fast = at(block.fast) * at(block.fast) < dot_of(move, move);
  const Floats accepted = larger(smaller(splat(tolerance::accepted) * width,
                                         splat(tolerance::accepted_per_move) * outcome.travel),
                                 splat(0.25F) * slop);
  // Another line may serve these better, and only the direct solver's rounds look for one.
  const Mask deflected = unless(at.push() < larger(a.y, b.y), at.is(status::slow));
  const Mask stale = either(either(fast, deflected),
                            unless(at.is(status::corner), at.is(status::smoothed | status::moved)));
  // In a narrow wedge a small error goes a long way, and what nothing may push must not be
  // hastened.
  const Mask hastened = both(
      at.has(trait::blocking),
      splat(1 + tolerance::brushing) * dot_of(predicted_b, predicted_b) < dot_of(back(b), back(b)));
  const Mask inexact =
      either(lacks(outcome.error <= accepted), both(pushes, either(stale, hastened)));
  Bits reasons{word_if(either(unless(inexact, crowded), unless(crowded, at(block.floor) <= after)),
                       reason::failed)};
  const Floats least = after - outcome.turn_doubt;
  if constexpr (BlockLanes<AnyBlock>::has_manifold) {
    const Floats floor = choose(either(crowded, at.has(trait::blocking)), at(block.floor),
                                negated(at(block.softness) + splat(tolerance::sink) * width));
    reasons.add(both(zero < outcome.turn_doubt, least < floor), reason::doubtful);
  }

  reasons.add(unless(both(pushes, at.is(status::grazing)), crowded), reason::doubtful);

  const Mask loaded = either(pushes, zero < at(block.correction));
  const Mask in_contact = lacks(is_word(at(block.contact), 0));
  const Mask begins = either(loaded, least <= splat(tolerance::touch) * width + slop);
  const Mask ends = either(fast, unless(splat(tolerance::release) * width + slop < after, loaded));
  const Mask changes = either(both(in_contact, ends), unless(begins, in_contact));
  reasons.add(either(changes, at.has(trait::shared | trait::one_way)), reason::touch);
  reasons.add(both(pushes, at.has(trait::eventful)), reason::pressed);
  if (view.scale.crushing_inverse_mass >= 0) {
    // What it drives into must bear another load too.
    const Floats passed_on = splat(1 + tolerance::brushing / 4) * at.push();
    const Mask stalled = either(
        both(passed_on < b.y,
             is_stalled(view, at(block.give_a), predicted_a, back(a), at.normal())),
        both(passed_on < a.y,
             is_stalled(view, at(block.give_b), predicted_b, back(b), negated(at.normal()))));
    reasons.add(unless(both(pushes, stalled), at.has(trait::at_wall)), reason::stalled);
  }
  return only_where(at.has(trait::used), reasons.words);
}

inline std::uint32_t check_lanes(const KernelView& shared_view, const LaneRun& run, Listed* list) {
  const KernelView view = shared_view;
  Listed* next = list;
  for_each_vector(run, [&](auto at) SHOVE_LAMBDA_INLINE {
    list_lanes(at(at.block.id), check_vector(view, at), next);
  });
  return static_cast<std::uint32_t>(next - list);
}

inline float deepest_overlap(const LaneRun& run) {
  Floats deepest = splat(0);
  for_each_vector(run, [&](auto at) SHOVE_LAMBDA_INLINE {
    const Floats depth = negated(at(at.block.after));
    const Mask counts =
        both(splat(tolerance::restless) * at(at.block.slop) < depth, splat(0) < at(at.block.mass));
    deepest =
        larger(deepest, only_where(unless(counts, at.has(trait::blocking | trait::whole)), depth));
  });
  std::array<float, lane_count> lanes{};
  store(deepest, lanes.data());
  return *std::ranges::max_element(lanes);
}
