// A pair's way into the solver and out of it. Part of kernels_body.hpp. Each rule here has a twin
// for general shapes, in solver/rows.cpp or step/contacts.cpp.

/// The pairs in one vector, and what they refer to.
struct PairLanes {
  const PairRun& run;
  std::size_t first;

  [[nodiscard]] Pair& pair(std::size_t lane) const { return run.pairs[first + lane]; }
  [[nodiscard]] Row& row(std::size_t lane) const { return run.rows[first + lane]; }
};

struct EndLanes {
  ShapeLanes shape;
  Point move;
  Point own;
  Floats inverse_mass;  ///< Zero for a body that is asleep.
  Floats traits;        ///< See Body::kind.
};

SHOVE_KERNEL_INLINE EndLanes load_end(const PairLanes& at, std::uint32_t Pair::* slot,
                                      std::uint32_t Pair::* mover, Floats mover_words) {
  std::array<const Body*, lane_count> bodies;   // NOLINT: written before it is read
  std::array<const Mover*, lane_count> movers;  // NOLINT: likewise
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const Pair& pair = at.pair(lane);
    bodies[lane] = at.run.bodies + pair.*slot;
    movers[lane] = at.run.movers + (pair.first_mover + pair.*mover);
  }
  const Quad moves = load_quads([&](std::size_t lane) { return &movers[lane]->move; });
  const Quad traits = load_quads([&](std::size_t lane) { return &bodies[lane]->inverse_mass; });
  return {load_shapes([&](std::size_t lane) -> const Body& { return *bodies[lane]; }),
          {moves.x, moves.y},
          {moves.z, moves.w},
          choose(is_word(mover_words, 0), splat(0), traits.x),
          traits.y};
}

inline Floats word_if(Mask mask, std::uint32_t value) { return choose(mask, word(value), word(0)); }

/// Calls `visit` for each vector of pairs, and lists the lanes that it returns. The last vector
/// steps back to be whole, so `visit` must not mind seeing a pair twice.
template <typename Visit>
SHOVE_KERNEL_INLINE std::size_t for_each_vector(const PairRun& run, Visit visit) {
  std::size_t listed = 0;
  for (std::size_t done = 0; done < run.count; done += lane_count) {
    const std::size_t first = std::min(done, run.count - lane_count);
    for (std::uint32_t bits = bits_of(visit(PairLanes{run, first})) >> (done - first); bits != 0;
         bits &= bits - 1) {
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

SHOVE_KERNEL_INLINE Mask draw_vector(const PairLanes& at) {
  const Floats zero = splat(0);
  const Quad ends = load_quads([&](std::size_t lane) { return &at.pair(lane).a; });
  const Floats role = load_quads([&](std::size_t lane) { return &at.pair(lane).first_mover; }).w;
  const EndLanes a = load_end(at, &Pair::a, &Pair::mover_a, ends.z);
  const EndLanes b = load_end(at, &Pair::b, &Pair::mover_b, ends.w);
  const Floats last_load = load_quads([&](std::size_t lane) {
                             const std::uint32_t contact = at.pair(lane).contact;
                             return contact != none ? at.run.contacts + contact : &no_contact;
                           }).w;
  const Floats traits = either_word(a.traits, b.traits);
  const Mask general = either(has_bits(traits, general_traits), has_bits(role, none));
  const Point offset = minus(b.shape.position, a.shape.position);
  const Point move = minus(b.own, a.own);
  const Floats width = smaller(a.shape.width, b.shape.width);
  const Floats slop =
      splat(tolerance::slop) * width +
      splat(tolerance::rounding) * (largest_of(b.shape.position) + largest_of(offset));
  const Gaps moved = gaps_at(a.shape, b.shape, plus(offset, move));
  store_quads({offset.x, offset.y, width, slop},
              [&](std::size_t lane) { return &at.pair(lane).offset; });
  store_quads({moved.distance, moved.normal.x, moved.normal.y, word_if(general, 1)},
              [&](std::size_t lane) { return &at.pair(lane).moved; });

  const Gaps line = choose_lines(gaps_at(a.shape, b.shape, offset), moved, move, slop);
  const Floats inverse_mass = a.inverse_mass + b.inverse_mass;
  const Mask yields = zero < inverse_mass;
  const Mask deep = line.distance < zero - (splat(tolerance::deep) * width + splat(2) * slop);
  const Floats gap = choose(unless(deep, yields), zero,
                            larger(line.distance, smaller(line.distance + slop, zero)));
  const Mask violated = gap + dot_of(line.normal, move) < zero;
  const Floats fast_move = splat(tolerance::fast) * (a.shape.width + b.shape.width);
  const Mask plain = dot_of(move, move) <= fast_move * fast_move;
  // A fast pair needs a cast, unless this line already has its whole path on the right side.
  const Mask undrawn = either(either(general, unless(violated, plain)), largest_of(offset) <= zero);
  const Mask unstoppable = either(both(has_bits(ends.z, none), a.inverse_mass <= zero),
                                  both(has_bits(ends.w, none), b.inverse_mass <= zero));
  Floats marks = either_word(word_if(undrawn, Mark::undrawn), word_if(violated, Mark::violated));
  marks = either_word(marks, word_if(both(deep, yields), Mark::deep));
  marks = either_word(marks, word_if(plain, Mark::plain));
  marks = either_word(marks, word_if(unstoppable, Mark::unstoppable));
  marks = either_word(marks, word_if(has_bits(traits, wall_trait), Mark::at_wall));
  marks = either_word(marks, word_if(either(violated, zero < last_load), Mark::likely));
  const Floats mass = choose(yields, splat(1) / choose(yields, inverse_mass, splat(1)), zero);
  store_quads({ends.z, ends.w, words_from(at.first), zero},
              [&](std::size_t lane) { return &at.row(lane).a; });
  store_quads({line.normal.x, line.normal.y, gap, mass},
              [&](std::size_t lane) { return &at.row(lane).normal; });
  store_quads({slop, last_load, word(0), marks},
              [&](std::size_t lane) { return &at.row(lane).slop; });
  return general;
}

inline std::size_t draw_pairs(const PairRun& run) {
  if (run.count < lane_count) return scalar_kernels().draw_pairs(run);
  return for_each_vector(run, [](const PairLanes& at) { return draw_vector(at); });
}

/// `spare` takes the writes of the pairs that have no contact.
SHOVE_KERNEL_INLINE Mask finish_vector(const PairLanes& at, ContactRecord& spare, Floats& deepest) {
  const Floats zero = splat(0);
  const Quad ends = load_quads([&](std::size_t lane) { return &at.pair(lane).a; });
  const EndLanes a = load_end(at, &Pair::a, &Pair::mover_a, ends.z);
  const EndLanes b = load_end(at, &Pair::b, &Pair::mover_b, ends.w);
  const Quad sizes = load_quads([&](std::size_t lane) { return &at.pair(lane).offset; });
  const Floats width = sizes.z;
  const Floats slop = sizes.w;
  const Floats distance =
      gaps_at(a.shape, b.shape, plus({sizes.x, sizes.y}, minus(b.move, a.move))).distance;
  const Floats load = load_quads([&](std::size_t lane) { return &at.row(lane).a; }).w;
  const Quad line = load_quads([&](std::size_t lane) { return &at.row(lane).normal; });
  store_quads({line.x, line.y, load, distance},
              [&](std::size_t lane) { return &at.pair(lane).push_normal; });

  std::array<ContactRecord*, lane_count> records;  // NOLINT: written before it is read
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const std::uint32_t contact = at.pair(lane).contact;
    records[lane] = contact != none ? at.run.contacts + contact : &spare;
  }
  const Quad moved = load_quads([&](std::size_t lane) { return &at.pair(lane).moved; });
  const Point moved_a = plus(a.shape.position, a.own);
  const Point moved_b = plus(b.shape.position, b.own);
  const Floats depth = larger(zero, zero - distance);
  store_quads({ends.x, ends.y, depth, load}, [&](std::size_t lane) { return &records[lane]->a; });
  store_quads({moved_a.x, moved_a.y, moved_b.x, moved_b.y},
              [&](std::size_t lane) { return &records[lane]->moved_a; });
  store_quads(moved, [&](std::size_t lane) { return &records[lane]->distance; });

  const Mask apart =
      is_word(load_quads([&](std::size_t lane) { return &at.pair(lane).first_mover; }).z, none);
  const Mask pushed = zero < load;
  const Floats limit = choose(apart, splat(tolerance::touch), splat(tolerance::release)) * width;
  const Mask touching = either(pushed, distance <= limit + slop);
  const Mask changes = alike(touching, apart);
  const Mask askew = dot_of({line.x, line.y}, {moved.y, moved.z}) < splat(tolerance::same_way);
  const Mask with_sleeper = unless(either(is_word(ends.z, 0), is_word(ends.w, 0)),
                                   has_bits(either_word(a.traits, b.traits), wall_trait));
  const Mask overlapping =
      both(splat(tolerance::restless) * slop < depth, zero < a.inverse_mass + b.inverse_mass);
  const Mask may_rest = smaller(largest_of(a.own), largest_of(b.own)) <= zero;
  const Mask listed = either(either(has_bits(moved.w, none), changes),
                             either(both(pushed, either(askew, with_sleeper)),
                                    both(splat(tolerance::restless) * slop < depth, may_rest)));
  deepest = larger(deepest, choose(unless(overlapping, listed), depth, zero));
  return listed;
}

inline Finished finish_pairs(const PairRun& run) {
  if (run.count < lane_count) return scalar_kernels().finish_pairs(run);
  ContactRecord spare;
  Floats deepest = splat(0);
  const std::size_t listed =
      for_each_vector(run, [&](const PairLanes& at) { return finish_vector(at, spare, deepest); });
  return {listed, largest_lane(deepest)};
}
