// A constraint's line and masses for one step. Part of kernels_body.hpp.

/// What gives way so little that its pushes could overflow does not give way at all.
SHOVE_KERNEL_INLINE Floats over_give(Floats value, Floats give) {
  return quotient(value, only_where(splat(least_give) < give, give));
}

/// One vector of constraints while it is prepared.
template <typename AnyBlock>
struct Preparation {
  SHOVE_KERNEL_INLINE Preparation(const KernelView& kernel_view, BlockLanes<AnyBlock> lanes,
                                  bool again)
      : view(kernel_view), at(lanes), block(lanes.block) {
    const Floats zero = splat(0);
    const Quad a = bodies(block.a, &StepBody::start);
    const Quad b = bodies(block.b, &StepBody::start);
    offset = minus(front(b), front(a));
    core = larger(only_where(lacks(at.has(trait::blocking)), a.z), b.z);
    slop = splat(tolerance::slop) * at(block.width) +
           splat(tolerance::rounding) * (largest_of(front(b)) + largest_of(offset));
    move = minus(back(at.moves(view.moves, block.move_b, offsetof(StepMove, correction))),
                 back(at.moves(view.moves, block.move_a, offsetof(StepMove, correction))));
    state.words = both_words(at(block.status),
                             word(again ? status::given | status::smoothed | status::covered : 0));
    given = has_bits(state.words, status::given);
    slow = dot_of(move, move) <= at(block.fast) * at(block.fast);
    // A lone pair is pushed by its MTV, which is found where the predicted moves end.
    const Mask alone =
        both(at.has(trait::by_mtv), both(core <= zero, larger(a.w, b.w) <= splat(1)));
    moved = view.settings->continuous ? both(alone, slow) : either(alone, lacks(slow));
    moved = unless(moved, given);
    shift = {only_where(moved, move.x), only_where(moved, move.y)};
    reasons.words =
        word_if(at.has(trait::eased | trait::blocking | trait::guarded), reason::needs_bound);
  }

  template <typename Field>
  [[nodiscard]] SHOVE_KERNEL_INLINE Quad bodies(const WordLanes& end,
                                                Field StepBody::* field) const {
    return gather(view.step_bodies, &end[at.i], field);
  }

  SHOVE_KERNEL_INLINE void measure_disks() {
    const Point between = plus(offset, shift);
    const Floats distance = length_of(between);

    const Mask apart = splat(0) < distance;
    line.normal =
        pick(apart, Point{between.x / distance, between.y / distance}, {splat(1), splat(0)});
    line.gap = distance - at(block.radii);
    if (bits_of(given) != 0)
      line = pick(given, {dot_of(at.normal(), between) - at(block.radii), at.normal()}, line);
  }

  SHOVE_KERNEL_INLINE void measure_hulls() {
    const Floats zero = splat(0);
    const Quad frame_a = bodies(block.a, &StepBody::rotation);
    const Quad frame_b = bodies(block.b, &StepBody::rotation);
    const Quad turning_a = bodies(block.a, &StepBody::inverse_inertia);
    const Quad turning_b = bodies(block.b, &StepBody::inverse_inertia);
    const Point expected = pick(moved, {zero, zero}, minus(back(turning_b), back(turning_a)));
    const Point origin_b = plus(offset, shift);
    HullPair pair;  // NOLINT: written before it is read
    load_outline(pair.a, view.corners, block.shape_a, at.i, front(frame_a), {zero, zero});
    load_outline(pair.b, view.corners, block.shape_b, at.i, front(frame_b), origin_b);
    const Mask side = at.has(trait::at_side);
    line = pair.find_line(expected, at(block.radii), slop, either(given, side),
                          pick(side, front(frame_a), at.normal()));
    line.gap = line.gap - at(block.radii);

    // They bear on each other where they meet, which a fast pair does far from where it starts.
    const Point across = turned_left(line.normal);
    const Floats closing = negated(dot_of(line.normal, move));
    const Floats when =
        choose(line.gap < closing, quotient(larger(line.gap, zero), closing), splat(1));
    const Floats slide =
        only_where(both(zero < line.gap, lacks(moved)), dot_of(across, move) * when);
    Span a = span_of(pair.edge_a, pair.edge_a.from, pair.edge_a.to, line.normal, across, zero);
    const Span b =
        span_of(pair.edge_b, pair.edge_b.to, pair.edge_b.from, negated(line.normal), across, slide);
    // A body that blocks b may be anywhere along the line, as a side is.
    const Mask endless = either(side, at.has(trait::blocking));
    a = {choose(endless, splat(-1e30F), a.low), choose(endless, splat(1e30F), a.high),
         only_where(lacks(endless), a.drop_at_low), only_where(lacks(endless), a.drop_at_high),
         choose(endless, splat(1), a.squareness)};

    // Its face must be the one that b is over, both at the start and on landing.
    const Floats flush = splat(tolerance::flush) * at(block.width) + slop;
    const Mask underfoot = both(both(splat(0.99999F) < a.squareness, negated(flush) < line.gap),
                                both(a.low + flush < b.high - larger(slide, zero),
                                     b.low - smaller(slide, zero) < a.high - flush));
    const Mask corner = unless(either(unless(at.has(trait::at_wall), underfoot),
                                      both(at.has(trait::shared), core <= zero)),
                               endless);
    state.add(corner, status::corner);
    const Mask grazing = both(unless(both(pair.a.has_edges, pair.b.has_edges), endless),
                              smaller(a.high - b.low, b.high - a.low) <= flush);
    state.add(grazing, status::grazing);
    // Two bodies that can turn get past each other's corners by turning.
    const Mask snags = either(at.has(trait::at_wall), larger(turning_a.x, turning_b.x) <= zero);
    reasons.add(both(both(grazing, snags), zero < core), reason::unsure);
    const Mask crossed = either(line.gap + dot_of(line.normal, expected) < slop, zero < at.push());
    reasons.add(unless(both(corner, crossed), moved), reason::at_seam);

    if constexpr (BlockLanes<AnyBlock>::has_manifold) {
      const Manifold manifold = manifold_of(a, b);
      two_points = manifold.two;
      const Point centre_b = plus(origin_b, back(frame_b));
      for (std::size_t k = 0; k < 2; ++k) {
        at.put(block.extra_gap[k], manifold.extra_gaps[k]);
        at.put(block.arm_a[k], dot_of(across, back(frame_a)) - manifold.places_a[k]);
        at.put(block.arm_b[k], dot_of(across, centre_b) + slide - manifold.places_b[k]);
      }
      const Floats height = pair.edge_a.height + at(block.radius_a);
      at.put(block.arm_a[2], height - dot_of(line.normal, back(frame_a)));
      at.put(block.arm_b[2], height + line.gap - dot_of(line.normal, centre_b));
      at.put(block.spin_a, only_where(lacks(at.has(trait::fixed_a)), turning_a.x));
      at.put(block.spin_b, only_where(lacks(at.has(trait::fixed_b)), turning_b.x));
    }
  }

  /// Returns how readily the first point gives way.
  SHOVE_KERNEL_INLINE Floats weigh_manifold(Floats give) {
    const auto response = [&](std::size_t i, std::size_t j) SHOVE_LAMBDA_INLINE {
      return give + (at(block.spin_a) * at(block.arm_a[i]) * at(block.arm_a[j]) +
                     at(block.spin_b) * at(block.arm_b[i]) * at(block.arm_b[j]));
    };
    const Floats first = response(0, 0);
    const Floats second_mass = only_where(two_points, over_give(splat(1), response(1, 1)));
    // A little less than in full, so that two points that do the same work have a solution.
    const Floats between = only_where(two_points, splat(0.9995F) * response(0, 1));
    at.put(block.second_mass, second_mass);
    at.put(block.relief[0], over_give(between, first));
    at.put(block.relief[1], between * second_mass);
    at.put(block.friction_mass, over_give(splat(1), response(2, 2)));
    // A point that has lifted hands its push to the other.
    const Floats lift = at(block.extra_gap[1]) - at(block.extra_gap[0]);
    const Floats lifted = splat(tolerance::release / 2) * at(block.width);
    const Floats total = at.push();
    const Floats second = only_where(both(two_points, lift < lifted),
                                     choose(lift < negated(lifted), total, at(block.second_push)));
    at.put(block.push, larger(total - second, splat(0)));
    at.put(block.second_push, second);
    return first;
  }

  SHOVE_KERNEL_INLINE void weigh() {
    const Floats zero = splat(0);
    const Quad a = bodies(block.a, &StepBody::inverse_mass);
    const Quad b = bodies(block.b, &StepBody::inverse_mass);
    const Mask free_a = lacks(at.has(trait::fixed_a));
    const Mask free_b = lacks(at.has(trait::fixed_b));
    const Mask crowded = zero < core;
    const Floats give_a = only_where(free_a, a.x);
    const Floats give_b = only_where(free_b, b.x);
    Floats give = give_a + give_b;
    Floats relaxation = choose(crowded, splat(tolerance::overshoot), splat(1));
    const Mask yields_a = both(free_a, zero < a.y);
    const Mask yields_b = both(free_b, zero < b.y);
    if constexpr (BlockLanes<AnyBlock>::has_manifold) {
      give = weigh_manifold(give);
      relaxation = splat(1);
    }
    const Mask hard = lacks(both(yields_a, yields_b));
    at.put(block.give_a, give_a);
    at.put(block.give_b, give_b);
    at.put(block.mass, over_give(relaxation, give));

    const Floats width = at(block.width);
    const Floats softness = at(block.softness);
    const Floats end_gap = line.gap + only_where(lacks(moved), dot_of(line.normal, move));
    const Floats gap = line.gap - dot_of(line.normal, shift);
    const Floats room = gap + softness;
    // Infinite masses are not pushed apart; they only may not go deeper. Nor may a crowd's bodies.
    const Mask deep = room < negated(splat(tolerance::deep) * width + slop + slop);
    const Floats bound =
        choose(either(crowded, unless(both(deep, give <= zero), moved)), larger(room, zero),
               choose(both(moved, end_gap < negated(slop)), room,
                      larger(room, smaller(room + slop, zero))));
    const Floats evened = only_where(free_a, a.y) + only_where(free_b, b.y);
    at.put(block.normal_x, line.normal.x);
    at.put(block.normal_y, line.normal.y);
    at.put(block.gap, gap);
    at.put(block.slop, slop);
    at.put(block.bound, bound);
    at.put(block.share_a, quotient(only_where(free_a, a.y), evened));
    at.put(block.correction_gap, choose(zero < evened, gap + slop, splat(1e30F)));
    at.put(block.undone,
           only_where(either(crowded, zero < softness), splat(tolerance::undone_overlap)));
    const Floats limit =
        choose(hard, splat(tolerance::sink) * width,
               choose(zero < softness,
                      softness + smaller(core, splat(tolerance::soft_core)) * width, core * width));
    // A pair that is at its core gets no more than rounding, or it would creep.
    const Mask bad_start = unless(gap < negated(limit + splat(tolerance::core) * width), hard);
    at.put(block.floor,
           choose(bad_start, splat(-1e30F), smaller(gap - splat(0.01F) * slop, negated(limit))));

    const Floats reach = a.z + b.z;
    state.add(crowded, status::crowded);
    state.add(slow, status::slow);
    state.add(moved, status::moved);
    state.add(hard, status::hard);
    state.add(both(free_a, a.z <= zero), status::a_sleeps);
    state.add(both(at.has(trait::used), b.z <= zero), status::b_sleeps);
    store_words(state.words, &block.status[at.i]);
    const Mask distant =
        both(splat(tolerance::headroom) * (reach + splat(tolerance::touch) * width + slop) < gap,
             is_word(at(block.contact), 0));
    reasons.add(either(distant, reach <= zero), reason::distant);

    reasons.add(either(both(unless(end_gap < zero, either(slow, moved)), lacks(given)),
                       largest_of(offset) <= zero),
                reason::needs_line);
    reasons.add(both(crowded, at(block.fast) * at(block.fast) * splat(4) < dot_of(move, move)),
                reason::unsure);
    reasons.add(both(at.has(trait::at_wall), gap < splat(-0.25F) * width), reason::buried);
  }

  const KernelView& view;
  BlockLanes<AnyBlock> at;
  AnyBlock& block;
  Point offset;
  Point move;   ///< b's predicted one less a's.
  Point shift;  ///< That, where they are measured after it.
  Floats core;
  Floats slop;
  Mask given;
  Mask slow;
  Mask moved;
  Mask two_points;
  Line line;
  Bits state;
  Bits reasons;
};

template <typename AnyBlock>
SHOVE_KERNEL_INLINE void fetch_next_bodies(const KernelView& view, const LaneRun& run,
                                           BlockLanes<AnyBlock> at) {
  const AnyBlock* const next = &at.block + 1;
  if (lane_count == 1 || at.i != 0 ||
      (next - static_cast<const AnyBlock*>(run.blocks)) * block_lanes >= run.end)
    return;
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    for (const std::uint32_t slot : {next->a[lane], next->b[lane]}) {
      prefetch(view.step_bodies + slot);
      if constexpr (BlockLanes<AnyBlock>::has_hulls) prefetch(view.moves + slot);
    }
  }
}

template <bool Again>
std::uint32_t prepare_lanes(const KernelView& shared_view, const LaneRun& run, Listed* list) {
  const KernelView view = shared_view;
  Listed* next = list;
  for_each_vector(run, [&]<typename AnyBlock>(BlockLanes<AnyBlock> at) SHOVE_LAMBDA_INLINE {
    fetch_next_bodies(view, run, at);
    Preparation<AnyBlock> preparation(view, at, Again);
    if constexpr (BlockLanes<AnyBlock>::has_hulls) {
      preparation.measure_hulls();
    } else {
      preparation.measure_disks();
    }
    preparation.weigh();
    list_lanes(at(at.block.id), only_where(at.has(trait::used), preparation.reasons.words), next);
  });
  return static_cast<std::uint32_t>(next - list);
}
