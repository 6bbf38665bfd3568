// A pair's way into the solver and out of it. Part of kernels_body.hpp. Each rule here has a twin
// for general shapes, in solver/rows.cpp or step/contacts.cpp.

/// The pairs in one vector, and what they refer to.
struct PairLanes {
  const PairRun& run;
  std::size_t first;
  Pair* pairs;
  Row* rows;

  template <typename Field>
  SHOVE_KERNEL_INLINE Quad pair_quad(Field Pair::* field) const {
    return load_quads([&](std::size_t lane) { return &(pairs[lane].*field); });
  }
  /// The own move, then the solved one.
  SHOVE_KERNEL_INLINE Quad moves(std::uint32_t Pair::* mover) const {
    return load_quads([&](std::size_t lane) { return &run.movers[pairs[lane].*mover].own; });
  }
  [[nodiscard]] std::array<const Body*, lane_count> bodies(std::uint32_t Pair::* slot) const {
    std::array<const Body*, lane_count> found;  // NOLINT: written before it is read
    for (std::size_t lane = 0; lane < lane_count; ++lane)
      found[lane] = run.bodies + pairs[lane].*slot;
    return found;
  }
  /// The spare record for a pair that has no contact.
  [[nodiscard]] ContactRecord* record(std::size_t lane) const {
    const std::uint32_t contact = pairs[lane].contact;
    return run.records[contact >> 31U] + or_first(contact);
  }
};

struct EndLanes {
  ShapeLanes shape;
  Point own;
  Floats inverse_mass;  ///< Zero for a body that is asleep.
  Floats traits;        ///< See Body::kind.
};

SHOVE_KERNEL_INLINE EndLanes load_end(const PairLanes& at, std::uint32_t Pair::* slot,
                                      std::uint32_t Pair::* mover, Mask fixed) {
  const std::array<const Body*, lane_count> bodies = at.bodies(slot);
  const Quad traits = load_quads([&](std::size_t lane) { return &bodies[lane]->inverse_mass; });
  const Quad moves = at.moves(mover);
  return {load_shapes(bodies), {moves.x, moves.y}, choose(fixed, splat(0), traits.x), traits.y};
}

/// Calls `visit` for each vector of pairs, and lists the lanes that it returns. The last vector
/// steps back to be whole, so `visit` must not mind seeing a pair twice.
template <typename Visit>
SHOVE_KERNEL_INLINE std::size_t for_each_vector(const PairRun& shared_run, Visit visit) {
  const PairRun run = shared_run;
  std::size_t listed = 0;
  for (std::size_t done = 0; done < run.count; done += lane_count) {
    const std::size_t first = std::min(done, run.count - lane_count);
    const Mask lanes = visit(PairLanes{run, first, run.pairs + first, run.rows + first});
    for (std::uint32_t bits = bits_of(lanes) >> (done - first); bits != 0; bits &= bits - 1) {
      run.listed[listed++] = static_cast<std::uint32_t>(done + std::countr_zero(bits));
    }
  }
  return listed;
}

/// The line through the MTV of the moved pair is the truest, but only serves if the bodies start on
/// the right side of it. Otherwise the line between them at the start does.
SHOVE_KERNEL_INLINE Gaps choose_lines(Gaps start, Gaps moved, Point move, Floats slop) {
  const Floats gap = moved.distance - dot_of(moved.normal, move);
  return pick(smaller(start.distance, splat(0)) - slop <= gap, {gap, moved.normal}, start);
}

/// Starts each contact's record afresh, and returns its last load.
SHOVE_KERNEL_INLINE Floats refresh_records(const PairLanes& at, const Quad& moved) {
  std::array<ContactRecord*, lane_count> records;  // NOLINT: written before it is read
  for (std::size_t lane = 0; lane < lane_count; ++lane) records[lane] = at.record(lane);
  const Floats last_load = load_quads([&](std::size_t lane) { return records[lane]; }).w;
  store_quads(moved, [&](std::size_t lane) { return &records[lane]->distance; });
  return last_load;
}

SHOVE_KERNEL_INLINE Mask draw_vector(const PairLanes& at) {
  for (const Pair& ahead : std::span(at.pairs + PairRun::pairs_ahead, lane_count)) {
    prefetch(&ahead + PairRun::pairs_ahead);
    prefetch(at.run.movers + ahead.mover_b);
    prefetch(at.run.bodies + ahead.a);
    prefetch(at.run.bodies + ahead.b);
    prefetch(at.run.records[0] + or_first(ahead.contact));
  }
  const Floats zero = splat(0);
  const Quad ends = at.pair_quad(&Pair::a);
  const Quad island = at.pair_quad(&Pair::first_mover);
  const Floats row_a = subtract_words(ends.z, island.x);
  const Floats row_b = subtract_words(ends.w, island.x);
  const Mask fixed_a = is_word(row_a, 0);
  const Mask fixed_b = is_word(row_b, 0);
  const EndLanes a = load_end(at, &Pair::a, &Pair::mover_a, fixed_a);
  const EndLanes b = load_end(at, &Pair::b, &Pair::mover_b, fixed_b);
  const Floats traits = either_word(a.traits, b.traits);
  const Mask general = either(has_bits(traits, general_traits), has_bits(island.w, none));
  const Mask at_wall = has_bits(traits, wall_trait);
  const Point offset = minus(b.shape.position, a.shape.position);
  const Point move = minus(b.own, a.own);
  const Floats width = smaller(a.shape.width, b.shape.width);
  const Floats slop =
      splat(tolerance::slop) * width +
      splat(tolerance::rounding) * (largest_of(b.shape.position) + largest_of(offset));
  store_quads({offset.x, offset.y, width, slop},
              [&](std::size_t lane) { return &at.pairs[lane].offset; });
  const Mask disks = is_word(both_words(traits, word(kind_traits)), 0);
  const auto [start, moved] = gaps_at<2>(a.shape, b.shape, disks, {offset, plus(offset, move)});
  const Quad moved_quad{moved.distance, moved.normal.x, moved.normal.y,
                        choose(disks, a.shape.radius + b.shape.radius, zero)};
  store_quads(moved_quad, [&](std::size_t lane) { return &at.pairs[lane].moved; });
  const Mask in_contact = lacks(is_word(island.z, none));
  const Floats last_load = choose(in_contact, refresh_records(at, moved_quad), zero);

  const Gaps line = choose_lines(start, moved, move, slop);
  const Floats inverse_mass = a.inverse_mass + b.inverse_mass;
  const Mask yields = zero < inverse_mass;
  const Mask deep = line.distance < zero - (splat(tolerance::deep) * width + splat(2) * slop);
  const Floats gap = choose(unless(deep, yields), zero,
                            larger(line.distance, smaller(line.distance + slop, zero)));
  const Floats mass = choose(yields, splat(1) / inverse_mass, zero);
  store_quads({row_a, row_b, words_from(at.first), zero},
              [&](std::size_t lane) { return &at.rows[lane].a; });
  store_quads({line.normal.x, line.normal.y, gap, mass},
              [&](std::size_t lane) { return &at.rows[lane].normal; });

  const Mask violated = gap + dot_of(line.normal, move) < zero;
  const Floats fast_move = splat(tolerance::fast) * (a.shape.width + b.shape.width);
  const Mask plain = dot_of(move, move) <= fast_move * fast_move;
  Floats marks = word_if(either(violated, zero < last_load), Mark::likely);
  const auto mark = [&](Mask where, std::uint32_t bits) {
    marks = either_word(marks, word_if(where, bits));
  };
  mark(violated, Mark::violated);
  mark(both(deep, yields), Mark::deep);
  mark(both(both(deep, yields), either(fixed_a, fixed_b)), Mark::buried);
  mark(plain, Mark::plain);
  mark(general, Mark::general | Mark::undrawn);
  // A fast pair needs a cast, unless this line already has its whole path on the right side.
  mark(either(unless(violated, plain), largest_of(offset) <= zero), Mark::undrawn);
  mark(either(unless(a.inverse_mass <= zero, fixed_a), unless(b.inverse_mass <= zero, fixed_b)),
       Mark::unstoppable);
  mark(at_wall, Mark::at_wall);
  mark(unless(either(fixed_a, fixed_b), at_wall), Mark::at_sleeper);
  mark(in_contact, Mark::in_contact);
  store_quads({slop, last_load, word(0), marks},
              [&](std::size_t lane) { return &at.rows[lane].slop; });
  return general;
}

inline std::size_t draw_pairs(const PairRun& run) {
  if (run.count < lane_count) return scalar_kernels().draw_pairs(run);
  return for_each_vector(run,
                         [](const PairLanes& at) SHOVE_LAMBDA_INLINE { return draw_vector(at); });
}

SHOVE_KERNEL_INLINE Mask finish_vector(const PairLanes& at, Floats& deepest) {
  const Floats zero = splat(0);
  const Quad a = at.moves(&Pair::mover_a);
  const Quad b = at.moves(&Pair::mover_b);
  const Quad sizes = at.pair_quad(&Pair::offset);
  const Quad moved = at.pair_quad(&Pair::moved);
  const Point between = plus({sizes.x, sizes.y}, {b.z - a.z, b.w - a.w});
  Gaps gaps;
  if (!all_of(zero < moved.w) || !try_disk_gaps(moved.w, between, gaps)) {
    gaps = general_gaps<1>(load_shapes(at.bodies(&Pair::a)), load_shapes(at.bodies(&Pair::b)),
                           {between})[0];
  }
  const Floats load = load_quads([&](std::size_t lane) { return &at.rows[lane].a; }).w;
  const Quad line = load_quads([&](std::size_t lane) { return &at.rows[lane].normal; });
  store_quads({line.x, line.y, load, gaps.distance},
              [&](std::size_t lane) { return &at.pairs[lane].push_normal; });
  const Floats depth = larger(zero, zero - gaps.distance);
  store_twins(depth, load, [&](std::size_t lane) { return &at.record(lane)->depth; });

  const Floats marks = load_quads([&](std::size_t lane) { return &at.rows[lane].slop; }).w;
  const Mask in_contact = has_bits(marks, Mark::in_contact);
  const Mask pushed = zero < load;
  const Floats slop = sizes.w;
  const Floats limit =
      choose(in_contact, splat(tolerance::release), splat(tolerance::touch)) * sizes.z;
  const Mask changes = differ(in_contact, either(pushed, gaps.distance <= limit + slop));
  const Mask askew = dot_of({line.x, line.y}, {moved.y, moved.z}) < splat(tolerance::same_way);
  const Mask restless = both(splat(tolerance::restless) * slop < depth, zero < line.w);
  const Mask may_rest = smaller(largest_of({a.x, a.y}), largest_of({b.x, b.y})) <= zero;
  const Mask listed = either(either(has_bits(marks, Mark::general), changes),
                             either(both(pushed, either(askew, has_bits(marks, Mark::at_sleeper))),
                                    both(splat(tolerance::restless) * slop < depth, may_rest)));
  deepest = larger(deepest, choose(unless(restless, listed), depth, zero));
  return listed;
}

inline Finished finish_pairs(const PairRun& run) {
  if (run.count < lane_count) return scalar_kernels().finish_pairs(run);
  Floats deepest = splat(0);
  const std::size_t listed = for_each_vector(
      run, [&](const PairLanes& at) SHOVE_LAMBDA_INLINE { return finish_vector(at, deepest); });
  return {listed, largest_lane(deepest)};
}
