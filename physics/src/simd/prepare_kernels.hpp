// A constraint's plane and masses for one step. Part of kernels_body.hpp.

/// What gives way so little that its pushes could overflow does not give way at all.
SHOVE_INLINE Floats over_give(Floats value, Floats give) {
  return quotient(value, only_where(least_give < give, give));
}

/// One vector of constraints while it is prepared.
template <typename AnyBlock>
struct Preparation {
  SHOVE_INLINE Preparation(const KernelView& kernel_view, BlockLanes<AnyBlock> lanes, bool again)
      : view(kernel_view), at(lanes), block(lanes.block) {
    const Quad a = at.bodies(view, block.a, &StepBody::start);
    const Quad b = at.bodies(view, block.b, &StepBody::start);
    offset = front(b) - front(a);
    core = larger(only_where(!at.has(trait::blocking), a.z), b.z);
    slop = tolerance::slop * at(block.width) +
           tolerance::rounding * (largest(front(b)) + largest(offset));
    move = at.predicted(view, block.move_b) - at.predicted(view, block.move_a);
    state.words = both_words(at(block.status),
                             word(again ? status::given | status::smoothed | status::covered : 0));
    given = has_bits(state.words, status::given);
    slow = dot(move, move) <= at(block.fast) * at(block.fast);
    // A lone pair is pushed by its MTV, which is found where the predicted moves end.
    const Mask alone = at.has(trait::by_mtv) && core <= 0 && larger(a.w, b.w) <= 1;
    moved = view.settings->continuous ? alone && slow : alone || !slow;
    moved = moved && !given;
    shift = {only_where(moved, move.x), only_where(moved, move.y)};
    reasons.words =
        word_if(at.has(trait::eased | trait::blocking | trait::guarded), reason::needs_bound);
  }

  SHOVE_INLINE void measure_disks() {
    const Point between = offset + shift;
    const Floats distance = length(between);

    const Mask apart = 0 < distance;
    plane.normal = choose(apart, Point{between.x / distance, between.y / distance}, {1, 0});
    plane.gap = distance - at(block.radii);
    if (any_of(given))
      plane = choose(given, {dot(at.normal(), between) - at(block.radii), at.normal()}, plane);
  }

  SHOVE_INLINE void measure_hulls() {
    const Quad frame_a = at.bodies(view, block.a, &StepBody::rotation);
    const Quad frame_b = at.bodies(view, block.b, &StepBody::rotation);
    const Quad turning_a = at.bodies(view, block.a, &StepBody::inverse_inertia);
    const Quad turning_b = at.bodies(view, block.b, &StepBody::inverse_inertia);
    const Point expected = choose(moved, {0, 0}, back(turning_b) - back(turning_a));
    const Point origin_b = offset + shift;
    HullPair pair;  // NOLINT: written before it is read
    load_outline(pair.a, view.corners, block.shape_a, at.i, front(frame_a), {0, 0});
    load_outline(pair.b, view.corners, block.shape_b, at.i, front(frame_b), origin_b);
    const Mask side = at.has(trait::at_side);
    plane = pair.find_plane(expected, at(block.radii), slop, given || side,
                            choose(side, front(frame_a), at.normal()));
    plane.gap = plane.gap - at(block.radii);

    // They bear on each other where they meet, which a fast pair does far from where it starts.
    const Point across = perpendicular(plane.normal);
    const Floats closing = -dot(plane.normal, move);
    const Floats when = choose(plane.gap < closing, quotient(larger(plane.gap, 0), closing), 1);
    const Floats slide = only_where(0 < plane.gap && !moved, dot(across, move) * when);
    Span a = span_of(pair.edge_a, pair.edge_a.from, pair.edge_a.to, plane.normal, across, 0);
    const Span b =
        span_of(pair.edge_b, pair.edge_b.to, pair.edge_b.from, -plane.normal, across, slide);
    // A body that blocks b may be anywhere along the plane, as a side is.
    const Mask endless = side || at.has(trait::blocking);
    a = {choose(endless, -1e30F, a.low), choose(endless, 1e30F, a.high),
         only_where(!endless, a.drop_at_low), only_where(!endless, a.drop_at_high),
         choose(endless, 1, a.squareness)};

    // Its face must be the one that b is over, both at the start and on landing.
    const Floats flush = tolerance::flush * at(block.width) + slop;
    const Mask underfoot = 0.99999F < a.squareness && -flush < plane.gap &&
                           a.low + flush < b.high - larger(slide, 0) &&
                           b.low - smaller(slide, 0) < a.high - flush;
    const Mask corner =
        ((at.has(trait::at_wall) && !underfoot) || (at.has(trait::shared) && core <= 0)) &&
        !endless;
    state.add(corner, status::corner);
    const Mask grazing = pair.a.has_edges && pair.b.has_edges && !endless &&
                         smaller(a.high - b.low, b.high - a.low) <= flush;
    state.add(grazing, status::grazing);
    // Two bodies that can turn get past each other's corners by turning.
    const Mask snags = at.has(trait::at_wall) || larger(turning_a.x, turning_b.x) <= 0;
    reasons.add(grazing && snags && 0 < core, reason::unsure);
    const Mask crossed = plane.gap + dot(plane.normal, expected) < slop || 0 < at.push();
    reasons.add(corner && crossed && !moved, reason::at_seam);

    if constexpr (BlockLanes<AnyBlock>::has_manifold) {
      const Manifold manifold = manifold_of(a, b);
      two_points = manifold.two;
      const Point centre_b = origin_b + back(frame_b);
      for (std::size_t k = 0; k < 2; ++k) {
        at.put(block.extra_gap[k], manifold.extra_gaps[k]);
        at.put(block.arm_a[k], dot(across, back(frame_a)) - manifold.places_a[k]);
        at.put(block.arm_b[k], dot(across, centre_b) + slide - manifold.places_b[k]);
      }
      const Floats height = pair.edge_a.height + at(block.radius_a);
      at.put(block.arm_a[2], height - dot(plane.normal, back(frame_a)));
      at.put(block.arm_b[2], height + plane.gap - dot(plane.normal, centre_b));
      at.put(block.spin_a, only_where(!at.has(trait::fixed_a), turning_a.x));
      at.put(block.spin_b, only_where(!at.has(trait::fixed_b), turning_b.x));
    }
  }

  /// Returns how readily the first point gives way.
  SHOVE_INLINE Floats weigh_manifold(Floats give) {
    const auto response = [&](std::size_t i, std::size_t j) SHOVE_LAMBDA_INLINE {
      return give + (at(block.spin_a) * at(block.arm_a[i]) * at(block.arm_a[j]) +
                     at(block.spin_b) * at(block.arm_b[i]) * at(block.arm_b[j]));
    };
    const Floats first = response(0, 0);
    const Floats second_mass = only_where(two_points, over_give(1, response(1, 1)));
    // A little less than in full, so that two points that do the same work have a solution.
    const Floats between = only_where(two_points, 0.9995F * response(0, 1));
    at.put(block.second_mass, second_mass);
    at.put(block.relief[0], over_give(between, first));
    at.put(block.relief[1], between * second_mass);
    at.put(block.friction_mass, over_give(1, response(2, 2)));
    // A point that has lifted hands its push to the other.
    const Floats lift = at(block.extra_gap[1]) - at(block.extra_gap[0]);
    const Floats lifted = tolerance::release / 2 * at(block.width);
    const Floats total = at.push();
    const Floats second = only_where(two_points && lift < lifted,
                                     choose(lift < -lifted, total, at(block.second_push)));
    at.put(block.push, larger(total - second, 0));
    at.put(block.second_push, second);
    return first;
  }

  SHOVE_INLINE void weigh() {
    const Quad a = at.bodies(view, block.a, &StepBody::inverse_mass);
    const Quad b = at.bodies(view, block.b, &StepBody::inverse_mass);
    const Mask free_a = !at.has(trait::fixed_a);
    const Mask free_b = !at.has(trait::fixed_b);
    const Mask crowded = 0 < core;
    const Floats give_a = only_where(free_a, a.x);
    const Floats give_b = only_where(free_b, b.x);
    Floats give = give_a + give_b;
    Floats relaxation = choose(crowded, tolerance::overshoot, 1);
    const Mask yields_a = free_a && 0 < a.y;
    const Mask yields_b = free_b && 0 < b.y;
    if constexpr (BlockLanes<AnyBlock>::has_manifold) {
      give = weigh_manifold(give);
      relaxation = 1;
    }
    const Mask hard = !(yields_a && yields_b);
    at.put(block.give_a, give_a);
    at.put(block.give_b, give_b);
    at.put(block.mass, over_give(relaxation, give));

    const Floats width = at(block.width);
    const Floats softness = at(block.softness);
    const Floats end_gap = plane.gap + only_where(!moved, dot(plane.normal, move));
    const Floats gap = plane.gap - dot(plane.normal, shift);
    const Floats room = gap + softness;
    // Infinite masses are not pushed apart; they only may not go deeper. Nor may a crowd's bodies.
    const Mask deep = room < -(at(block.deep) + slop + slop);
    const Floats bound =
        choose(crowded || (deep && give <= 0 && !moved), larger(room, 0),
               choose(moved && end_gap < -slop, room, larger(room, smaller(room + slop, 0))));
    const Floats evened = only_where(free_a, a.y) + only_where(free_b, b.y);
    at.put(block.normal_x, plane.normal.x);
    at.put(block.normal_y, plane.normal.y);
    at.put(block.gap, gap);
    at.put(block.slop, slop);
    at.put(block.bound, bound);
    at.put(block.share_a, quotient(only_where(free_a, a.y), evened));
    at.put(block.correction_gap, choose(0 < evened, gap + slop, 1e30F));
    at.put(block.undone, only_where(crowded || 0 < softness, tolerance::undone_overlap));
    const Floats limit = choose(
        hard, tolerance::sink * width,
        choose(0 < softness, softness + smaller(core, tolerance::soft_core) * width, core * width));
    // A pair that is at its core gets no more than rounding, or it would creep.
    const Mask bad_start = gap < -(limit + tolerance::core * width) && !hard;
    at.put(block.floor, choose(bad_start, -1e30F, smaller(gap - 0.01F * slop, -limit)));

    const Floats reach = a.z + b.z;
    state.add(crowded, status::crowded);
    state.add(slow, status::slow);
    state.add(moved, status::moved);
    state.add(hard, status::hard);
    state.add(free_a && a.z <= 0, status::a_sleeps);
    state.add(at.has(trait::used) && b.z <= 0, status::b_sleeps);
    store(state.words, &block.status[at.i]);
    const Mask distant = tolerance::headroom * (reach + tolerance::touch * width + slop) < gap &&
                         is_word(at(block.contact), 0);
    reasons.add(distant || reach <= 0, reason::distant);

    reasons.add((end_gap < 0 && !slow && !moved && !given) || largest(offset) <= 0,
                reason::needs_plane);
    reasons.add(crowded && at(block.fast) * at(block.fast) * 4 < dot(move, move), reason::unsure);
    reasons.add(at.has(trait::at_wall) && gap < -0.25F * width, reason::buried);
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
  Plane plane;
  Bits state;
  Bits reasons;
};

template <typename AnyBlock>
SHOVE_INLINE void fetch_next_bodies(const KernelView& view, const LaneRun& run,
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
