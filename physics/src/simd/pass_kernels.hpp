// Projected Gauss-Seidel on the table. Part of kernels_body.hpp.
//
// In a crowd each constraint has two impulses, and both begin with most of what they were in the
// last step. The push only stops overlap from growing. The correction undoes part of the overlap
// that remains, with light bodies weighing as much as the heaviest common ones. One impulse for
// both jobs would feed old overlap back into itself, and crowds would ripple.

/// Four words of the StepMoves at both ends of one vector of constraints.
template <typename AnyBlock>
struct Ends {
  SHOVE_INLINE Ends(StepMove* all, BlockLanes<AnyBlock> lanes, std::size_t byte)
      : at(lanes),
        base(reinterpret_cast<std::byte*>(all) + byte),
        a(at.moves(all, at.block.move_a, byte)),
        b(at.moves(all, at.block.move_b, byte)) {}

  SHOVE_INLINE void write() const {
    store_quads(a, [&](std::size_t lane) { return base + at.block.result_a[at.i + lane]; });
    store_quads(b, [&](std::size_t lane) { return base + at.block.move_b[at.i + lane]; });
  }

  // These two move the first two words, and the last two.
  SHOVE_INLINE void move_front(Point direction, Floats by_a, Floats by_b) {
    a.x = a.x - direction.x * by_a;
    a.y = a.y - direction.y * by_a;
    b.x = b.x + direction.x * by_b;
    b.y = b.y + direction.y * by_b;
  }
  SHOVE_INLINE void move_back(Point direction, Floats by_a, Floats by_b) {
    a.z = a.z - direction.x * by_a;
    a.w = a.w - direction.y * by_a;
    b.z = b.z + direction.x * by_b;
    b.w = b.w + direction.y * by_b;
  }

  BlockLanes<AnyBlock> at;
  std::byte* base;
  Quad a;
  Quad b;
};

/// How far the moves and turns in `a` and `b` open one axis of a manifold.
SHOVE_INLINE Floats opening_of(BlockLanes<ManifoldBlock> at, const Quad& a, const Quad& b,
                               Floats parting, std::size_t axis) {
  return parting + (at(at.block.arm_b[axis]) * b.x - at(at.block.arm_a[axis]) * a.x);
}

/// The part of the last step's push that a step starts with.
template <typename AnyBlock>
SHOVE_INLINE Floats warm_part(const KernelView& view, BlockLanes<AnyBlock> at) {
  const Mask near = at(at.block.gap) < at(at.block.fast);
  const Floats in_crowd =
      smaller(tolerance::warm_push, view.scale.most_warm_push / (at.push() + token_load));
  return only_where(near && at.is(status::slow), choose(at.is(status::crowded), in_crowd, 1));
}

/// Returns by how much the correction grows. `closing` is what the corrections so far have closed,
/// and `opening` what the moves have opened.
template <SolveStage Stage, typename AnyBlock>
SHOVE_INLINE Floats solve_correction(BlockLanes<AnyBlock> at, Floats closing, Floats opening) {
  AnyBlock& block = at.block;
  const Floats before = at(block.correction);
  if constexpr (Stage == SolveStage::warm_start) {
    const Mask warm = at.is(status::crowded) && at(block.softness) <= 0;
    at.put(block.correction, only_where(warm && at(block.correction_gap) < at(block.fast),
                                        tolerance::warm_correction * before));
    return at(block.correction);
  }
  const Floats left = at(block.correction_gap) + opening;
  const Floats change = larger(-before, closing - larger(left, at(block.undone) * left));
  at.put(block.correction, before + change);
  return change;
}

template <SolveStage Stage, typename AnyBlock>
SHOVE_INLINE void solve_vector(const KernelView& view, BlockLanes<AnyBlock> at) {
  AnyBlock& block = at.block;
  Ends<AnyBlock> ends(view.moves, at, offsetof(StepMove, move));
  const Point normal = at.normal();
  const Floats opening = dot(normal, front(ends.b) - front(ends.a));
  const Floats before = at(block.push);
  const Floats change = Stage == SolveStage::warm_start
                            ? before * warm_part(view, at)
                            : larger(-before, -(at(block.bound) + opening) * at(block.mass));
  at.put(block.push, Stage == SolveStage::warm_start ? change : before + change);
  const Floats by_a = change * at(block.give_a);
  const Floats by_b = change * at(block.give_b);
  ends.move_front(normal, by_a, by_b);
  if (view.scale.corrects) {
    const Floats more = solve_correction<Stage>(at, dot(normal, back(ends.a) - back(ends.b)),
                                                opening + (by_a + by_b));
    ends.move_back(normal, more * at(block.share_a), more - more * at(block.share_a));
  }
  ends.write();
}

template <SolveStage Stage>
SHOVE_INLINE void solve_vector(const KernelView& view, BlockLanes<ManifoldBlock> at) {
  ManifoldBlock& block = at.block;
  Ends<ManifoldBlock> ends(view.moves, at, offsetof(StepMove, turn));
  const Point normal = at.normal();
  const auto apply = [&](Point direction, Floats impulse, Floats torque_a,
                         Floats torque_b) SHOVE_LAMBDA_INLINE {
    ends.move_back(direction, impulse * at(block.give_a), impulse * at(block.give_b));
    ends.a.x = ends.a.x - torque_a * at(block.spin_a);
    ends.b.x = ends.b.x + torque_b * at(block.spin_b);
  };
  const auto gaps = [&]() SHOVE_LAMBDA_INLINE {
    const Floats parting = dot(normal, back(ends.b) - back(ends.a));
    return Point{at(block.extra_gap[0]) + opening_of(at, ends.a, ends.b, parting, 0),
                 at(block.extra_gap[1]) + opening_of(at, ends.a, ends.b, parting, 1)};
  };
  constexpr bool warm = Stage == SolveStage::warm_start;
  const Floats part = warm ? warm_part(view, at) : 0;

  const Floats most = at(block.friction) * at.push();
  const Floats slip = opening_of(at, ends.a, ends.b, cross(normal, back(ends.b) - back(ends.a)), 2);
  const Floats rubbed = at(block.friction_impulse);
  const Floats rub = warm ? part * clamped(rubbed, -most, most)
                          : clamped(rubbed - slip * at(block.friction_mass), -most, most);
  const Floats more_rub = warm ? rub : rub - rubbed;
  at.put(block.friction_impulse, rub);
  apply(perpendicular(normal), more_rub, more_rub * at(block.arm_a[2]),
        more_rub * at(block.arm_b[2]));

  Point pushes{part * at(block.push), part * at(block.second_push)};
  Point more = pushes;
  if constexpr (!warm) {
    // Both points at once, from what each would need alone.
    const Point before{at(block.push), at(block.second_push)};
    const Point relief{at(block.relief[0]), at(block.relief[1])};
    const Point left = gaps();
    const Floats first =
        before.x + relief.x * before.y - (at(block.bound) + left.x) * at(block.mass);
    const Floats second =
        before.y + relief.y * before.x - (at(block.bound) + left.y) * at(block.second_mass);
    const Floats together = (second - relief.y * first) / (1 - relief.x * relief.y);
    pushes.y = only_where(0 < second - relief.y * larger(first, 0),
                          larger(choose(first <= relief.x * second, second, together), 0));
    pushes.x = larger(first - relief.x * pushes.y, 0);
    more = {pushes.x - before.x, pushes.y - before.y};
  }
  at.put(block.push, pushes.x);
  at.put(block.second_push, pushes.y);
  apply(normal, more.x + more.y, more.x * at(block.arm_a[0]) + more.y * at(block.arm_a[1]),
        more.x * at(block.arm_b[0]) + more.y * at(block.arm_b[1]));
  ends.write();
  if (!view.scale.corrects) return;

  const Point left = gaps();
  Ends<ManifoldBlock> corrections(view.moves, at, offsetof(StepMove, correction));
  const Floats growth = solve_correction<Stage>(
      at, dot(normal, front(corrections.a) - front(corrections.b)), smaller(left.x, left.y));
  corrections.move_front(normal, growth * at(block.share_a), growth - growth * at(block.share_a));
  corrections.write();
}

template <typename AnyBlock>
SHOVE_INLINE void sum_loads(const KernelView& view, BlockLanes<AnyBlock> at, Listed*& sleepers) {
  AnyBlock& block = at.block;
  // Less than this is the rounding of an impulse that was taken back.
  const Floats trace = 1e-3F * at(block.slop);
  const Mask pushes =
      trace * at(block.mass) < at.push() && at.push() < most_impulse && 0 < at(block.mass);
  const Mask corrects = trace < at(block.correction) &&
                        at(block.correction) < (view.scale.corrects ? most_impulse : 0);
  at.put(block.push, only_where(pushes, at(block.push)));
  at.put(block.correction, only_where(corrects, at(block.correction)));
  if constexpr (BlockLanes<AnyBlock>::has_manifold) {
    at.put(block.second_push, only_where(pushes, at(block.second_push)));
    at.put(block.friction_impulse, only_where(pushes, at(block.friction_impulse)));
  }
  const Mask sunk = at(block.correction_gap) < 0 && 0 < at(block.softness);
  const Floats load = at.push() + only_where(corrects || sunk, token_load);
  Ends<AnyBlock> ends(view.moves, at, offsetof(StepMove, turn));
  ends.a.y = ends.a.y + only_where(!at.has(trait::fixed_a), load);
  ends.b.y = ends.b.y + only_where(!at.has(trait::fixed_b), load);
  ends.write();
  if (!any_of(at.is(status::a_sleeps | status::b_sleeps))) return;
  const auto disturbed = [](const Quad& move) SHOVE_LAMBDA_INLINE {
    return 0 < larger(largest(front(move)), largest(back(move)));
  };
  list_lanes(at(block.a), word_if(at.is(status::a_sleeps) && disturbed(ends.a), 1), sleepers);
  list_lanes(at(block.b), word_if(at.is(status::b_sleeps) && disturbed(ends.b), 1), sleepers);
}

inline std::uint32_t solve_lanes(const KernelView& shared_view, const LaneRun& run,
                                 SolveStage stage, Listed* list) {
  Listed* next = list;
  const KernelView view = shared_view;
  if (stage == SolveStage::pass) {
    for_each_vector(run,
                    [&](auto at) SHOVE_LAMBDA_INLINE { solve_vector<SolveStage::pass>(view, at); });
  } else if (stage == SolveStage::warm_start) {
    for_each_vector(
        run, [&](auto at) SHOVE_LAMBDA_INLINE { solve_vector<SolveStage::warm_start>(view, at); });
  } else {
    for_each_vector(run, [&](auto at) SHOVE_LAMBDA_INLINE { sum_loads(view, at, next); });
  }
  return static_cast<std::uint32_t>(next - list);
}
