// What the moves have made of each constraint. Part of kernels_body.hpp.

/// Of one vector of constraints.
struct Outcome {
  Floats opening;     ///< At the point that has least.
  Floats error;       ///< The most by which the moves miss the exact solution.
  Floats travel;      ///< Of the end that goes further.
  Floats turn_doubt;  ///< The most that the turns can have cost beyond their first order.
};

/// A point that pushes must just touch, and any other must not overlap.
SHOVE_INLINE Floats error_at(Floats left, Floats push) {
  return choose(0 < push, absolute(left), -left);
}

template <typename AnyBlock>
SHOVE_INLINE Outcome outcome_of(const KernelView& view, BlockLanes<AnyBlock> at, const Quad& a,
                                const Quad& b, Point predicted) {
  AnyBlock& block = at.block;
  const Point move = back(b) - back(a);
  const Floats parting = dot(at.normal(), move);
  const Floats travel = larger(largest(back(a)), largest(back(b)));
  if constexpr (BlockLanes<AnyBlock>::has_manifold) {
    const Floats first = at(block.extra_gap[0]) + opening_of(at, a, b, parting, 0);
    const Floats second = at(block.extra_gap[1]) + opening_of(at, a, b, parting, 1);
    const Mask sticks =
        absolute(at(block.friction_impulse)) < 0.9F * at(block.friction) * at.push();
    const Floats slip =
        only_where(sticks, absolute(opening_of(at, a, b, cross(at.normal(), move), 2)));
    const Floats rim_a = at.bodies(view, block.a, &StepBody::inverse_inertia).y;
    const Floats rim_b = at.bodies(view, block.b, &StepBody::inverse_inertia).y;
    const Floats sweep = absolute(a.x) * rim_a + absolute(b.x) * rim_b;
    const Floats turns =
        only_where(0 < rim_a, absolute(a.x)) + only_where(0 < rim_b, absolute(b.x));
    const Mask rough = at.has(trait::blunt) || at.is(status::grazing | status::given) ||
                       tolerance::pushed_turn * radians_per_degree < turns;
    return {smaller(first, second),
            larger(larger(error_at(at(block.bound) + first, at(block.push)),
                          error_at(at(block.bound) + second, at(block.second_push))),
                   slip),
            travel + sweep,
            turns * (sweep + turns * at(block.radii) + length(move) + length(predicted)) +
                only_where(rough, sweep + sweep)};
  }
  return {parting, error_at(at(block.bound) + parting, at(block.push)), travel, 0};
}

/// The overlap that it leaves, and what it bore, go to its contact. `predicted` is b's less a's.
template <typename AnyBlock>
SHOVE_INLINE void write_contacts(const KernelView& view, BlockLanes<AnyBlock> at, Floats after,
                                 Point predicted) {
  AnyBlock& block = at.block;
  ContactRecord spare;
  // Without a branch, which a processor could only guess at.
  std::array<ContactRecord*, lane_count> records;  // NOLINT: written before it is read
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const std::uint32_t contact = block.contact[at.i + lane];
    records[lane] =
        std::array{view.contacts + (std::max(contact, 1U) - 1), &spare}[contact == 0 ? 1 : 0];
  }
  const Floats correction = quotient(at(block.correction), at(block.give_a) + at(block.give_b));
  const Point normal = choose(at.has(trait::flipped), -at.normal(), at.normal()) + Point{0, 0};
  store_points({larger(0, -after), at.push() + correction},
               [&](std::size_t lane) { return &records[lane]->depth; });
  store_quads({at(block.gap) + dot(at.normal(), predicted), normal.x, normal.y, correction},
              [&](std::size_t lane) { return &records[lane]->distance; });
}

/// Whether an end that is heavy enough to crush drives along `direction`, and is held back.
SHOVE_INLINE Mask is_stalled(const KernelView& view, Floats give, Point predicted, Point move,
                             Point direction) {
  const Floats wanted = dot(predicted, direction);
  return give <= view.scale.crushing_inverse_mass && 0 < wanted &&
         dot(move, direction) < tolerance::stalled * wanted;
}

template <typename AnyBlock>
SHOVE_INLINE Floats check_vector(const KernelView& view, BlockLanes<AnyBlock> at) {
  AnyBlock& block = at.block;
  const Quad a = at.moves(view.moves, block.move_a, offsetof(StepMove, turn));
  const Quad b = at.moves(view.moves, block.move_b, offsetof(StepMove, turn));
  const Point predicted_a = at.predicted(view, block.move_a);
  const Point predicted_b = at.predicted(view, block.move_b);
  const Outcome outcome = outcome_of(view, at, a, b, predicted_b - predicted_a);
  const Floats after = at(block.gap) + outcome.opening;
  at.put(block.after, after);
  write_contacts(view, at, after, predicted_b - predicted_a);

  const Floats width = at(block.width);
  const Floats slop = at(block.slop);
  const Mask crowded = at.is(status::crowded);
  const Mask pushes = 0 < at.push();
  const Point move = back(b) - back(a);
  const Mask fast = at(block.fast) * at(block.fast) < dot(move, move);
  const Floats accepted =
      larger(smaller(tolerance::accepted * width, tolerance::accepted_per_move * outcome.travel),
             0.25F * slop);
  // Another plane may serve these better, and only the direct solver's rounds look for one.
  const Mask deflected = at.push() < larger(a.y, b.y) && !at.is(status::slow);
  const Mask stale =
      fast || deflected || (at.is(status::corner) && !at.is(status::smoothed | status::moved));
  // In a narrow wedge a small error goes a long way, and what nothing may push must not be
  // hastened.
  const Mask hastened =
      at.has(trait::blocking) &&
      (1 + tolerance::brushing) * dot(predicted_b, predicted_b) < dot(back(b), back(b));
  const Mask inexact = !(outcome.error <= accepted) || (pushes && (stale || hastened));
  // Two that block each other never undo an overlap, so errors must not add up in it.
  const Mask sunk = after < -(at(block.softness) + tolerance::accepted * width);
  Bits reasons{
      word_if((crowded || (at.has(trait::blocking) && sunk)) && !(at(block.floor) <= after),
              reason::failed)};
  reasons.add(inexact && !crowded, reason::failed);
  const Floats least = after - outcome.turn_doubt;
  if constexpr (BlockLanes<AnyBlock>::has_manifold) {
    const Floats floor = choose(crowded || at.has(trait::blocking), at(block.floor),
                                -(at(block.softness) + tolerance::sink * width));
    reasons.add(0 < outcome.turn_doubt && least < floor, reason::doubtful);
  }

  reasons.add(pushes && at.is(status::grazing) && !crowded, reason::doubtful);

  const Mask loaded = pushes || 0 < at(block.correction);
  const Mask in_contact = !is_word(at(block.contact), 0);
  const Mask begins = loaded || least <= tolerance::touch * width + slop;
  const Mask ends = fast || (tolerance::release * width + slop < after && !loaded);
  const Mask changes = (in_contact && ends) || (begins && !in_contact);
  reasons.add(changes || at.has(trait::shared | trait::one_way), reason::touch);
  reasons.add(pushes && at.has(trait::eventful), reason::pressed);
  if (view.scale.crushing_inverse_mass >= 0) {
    // What it drives into must bear another load too.
    const Floats passed_on = (1 + tolerance::brushing / 4) * at.push();
    const Mask stalled =
        (passed_on < b.y &&
         is_stalled(view, at(block.give_a), predicted_a, back(a), at.normal())) ||
        (passed_on < a.y && is_stalled(view, at(block.give_b), predicted_b, back(b), -at.normal()));
    reasons.add(pushes && stalled && !at.has(trait::at_wall), reason::stalled);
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
  Floats deepest = 0;
  for_each_vector(run, [&](auto at) SHOVE_LAMBDA_INLINE {
    const Floats depth = -at(at.block.after);
    const Mask counts = tolerance::restless * at(at.block.slop) < depth && 0 < at(at.block.mass);
    deepest = larger(deepest, only_where(counts && !at.has(trait::blocking | trait::whole), depth));
  });
  std::array<float, lane_count> lanes{};
  store(deepest, lanes.data());
  return *std::ranges::max_element(lanes);
}
