// A pair's way into the solver and out of it. Part of kernels_body.hpp. Each rule here has a twin
// for general shapes, in solver/lines.cpp or step/contacts.cpp.

/// The constraints in one vector, and what they refer to.
struct PairLanes {
  const ConstraintRun& run;
  std::size_t first;
  Constraint* constraints;

  template <typename Field>
  SHOVE_KERNEL_INLINE Quad quad(Field Constraint::* field) const {
    return load_quads([&](std::size_t lane) { return &(constraints[lane].*field); });
  }
  template <typename Field>
  SHOVE_KERNEL_INLINE void write(Field Constraint::* field, const Quad& values) const {
    store_quads(values, [&](std::size_t lane) { return &(constraints[lane].*field); });
  }
  SHOVE_KERNEL_INLINE Point predicted(std::uint32_t Constraint::* end) const {
    const Quad moves = load_quads([&](std::size_t lane) {
      return &run.solver_bodies[constraints[lane].first_body + constraints[lane].*end].predicted;
    });
    return {moves.x, moves.y};
  }
  [[nodiscard]] std::array<const Body*, lane_count> bodies(std::uint32_t Constraint::* slot) const {
    std::array<const Body*, lane_count> found;  // NOLINT: written before it is read
    for (std::size_t lane = 0; lane < lane_count; ++lane)
      found[lane] = run.bodies + constraints[lane].*slot;
    return found;
  }
  /// The spare record for a pair that has no contact.
  [[nodiscard]] std::array<ContactRecord*, lane_count> records() const {
    std::array<ContactRecord*, lane_count> found;  // NOLINT: written before it is read
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const std::uint32_t contact = constraints[lane].contact;
      found[lane] = run.records[contact >> 31U] + or_first(contact);
    }
    return found;
  }
  SHOVE_KERNEL_INLINE void fetch_ahead() const {
    if (!run.is_large) return;
    for (const Constraint& later : std::span(constraints + ConstraintRun::ahead, lane_count)) {
      prefetch(&later + ConstraintRun::ahead);
      prefetch(run.bodies + later.slot_a);
      prefetch(run.bodies + later.slot_b);
      prefetch(run.records[0] + or_first(later.contact));
    }
  }
};

struct EndLanes {
  ShapeLanes shape;
  Quad traits;  ///< From Body::inverse_mass on.
};

SHOVE_KERNEL_INLINE EndLanes load_end(const PairLanes& at, std::uint32_t Constraint::* slot) {
  const std::array<const Body*, lane_count> bodies = at.bodies(slot);
  return {load_shapes(bodies),
          load_quads([&](std::size_t lane) { return &bodies[lane]->inverse_mass; })};
}

/// The line through the MTV of the moved pair is the truest, but only serves if the bodies start on
/// the right side of it. Otherwise the line between them at the start does.
SHOVE_KERNEL_INLINE Gaps choose_lines(Gaps start, Gaps moved, Point move, Floats slop) {
  const Floats gap = moved.distance - dot_of(moved.normal, move);
  return pick(smaller(start.distance, splat(0)) - slop <= gap, {gap, moved.normal}, start);
}

SHOVE_KERNEL_INLINE void prepare_vector(const PairLanes& at) {
  at.fetch_ahead();
  const Floats zero = splat(0);
  const Quad ends = at.quad(&Constraint::a);
  const Mask fixed_a = is_word(ends.x, 0);
  const Mask fixed_b = is_word(ends.y, 0);
  const EndLanes a = load_end(at, &Constraint::slot_a);
  const EndLanes b = load_end(at, &Constraint::slot_b);
  const Floats traits = either_word(a.traits.y, b.traits.y);
  const Point offset = minus(b.shape.position, a.shape.position);
  const Point move = minus(at.predicted(&Constraint::b), at.predicted(&Constraint::a));
  const Floats width = smaller(a.shape.width, b.shape.width);
  const Floats slop =
      splat(tolerance::slop) * width +
      splat(tolerance::rounding) * (largest_of(b.shape.position) + largest_of(offset));
  const Mask disks = is_word(both_words(traits, word(kind_traits)), 0);
  const auto [start, moved] = gaps_at<2>(a.shape, b.shape, disks, {offset, plus(offset, move)});
  const std::array<ContactRecord*, lane_count> records = at.records();
  const Floats impulse = load_quads([&](std::size_t lane) { return records[lane]; }).w;
  const Floats correction =
      load_quads([&](std::size_t lane) { return &records[lane]->distance; }).w;
  at.write(&Constraint::moved, {moved.distance, moved.normal.x, moved.normal.y, correction});

  const Gaps line = choose_lines(start, moved, move, slop);
  const Mask infinite_a = a.traits.x <= zero;
  const Mask infinite_b = b.traits.x <= zero;
  const Mask immovable = both(either(fixed_a, infinite_a), either(fixed_b, infinite_b));
  const Mask deep = line.distance < zero - (splat(tolerance::deep) * width + splat(2) * slop);
  const Floats gap = choose(both(deep, immovable), zero,
                            larger(line.distance, smaller(line.distance + slop, zero)));
  at.write(&Constraint::normal, {line.normal.x, line.normal.y, gap, slop});

  const Mask violated = gap + dot_of(line.normal, move) < zero;
  const Floats fast_move = splat(tolerance::fast) * (a.shape.width + b.shape.width);
  const Mask slow = dot_of(move, move) <= fast_move * fast_move;
  const Mask spins = either(unless(has_bits(a.traits.w, spins_trait), fixed_a),
                            unless(has_bits(b.traits.w, spins_trait), fixed_b));
  const Mask turns = either(unless(has_bits(a.traits.y, turning_trait), fixed_a),
                            unless(has_bits(b.traits.y, turning_trait), fixed_b));
  Floats flags = ends.z;
  const auto flag = [&](Mask where, std::uint32_t bits) {
    flags = either_word(flags, word_if(where, bits));
  };
  flag(violated, Constraint::violated);
  flag(zero < impulse, Constraint::warm);
  flag(unless(deep, immovable), Constraint::deep);
  flag(slow, Constraint::slow);
  flag(either(has_bits(traits, general_traits), spins),
       Constraint::general | Constraint::unprepared);
  // A fast pair needs a cast, unless this line already has its whole path on the right side.
  flag(either(unless(violated, slow), largest_of(offset) <= zero), Constraint::unprepared);
  flag(either(spins, either(unless(infinite_a, fixed_a), unless(infinite_b, fixed_b))),
       Constraint::driven);
  flag(immovable, Constraint::immovable);
  flag(either(turns, has_bits(both_words(a.traits.z, b.traits.z), rubs_trait)),
       Constraint::coupled);
  flag(has_bits(traits, wall_trait), Constraint::at_wall);
  store_twins(flags, impulse, [&](std::size_t lane) { return &at.constraints[lane].flags; });
}

// In both loops the last vector steps back to be whole, so it sees some pairs twice.

inline void prepare_constraints(const ConstraintRun& shared_run) {
  const ConstraintRun run = shared_run;
  if (run.count < lane_count) return scalar_kernels().prepare_constraints(run);
  for (std::size_t done = 0; done < run.count; done += lane_count) {
    const std::size_t first = std::min(done, run.count - lane_count);
    prepare_vector({run, first, run.constraints + first});
  }
}

SHOVE_KERNEL_INLINE Mask finish_vector(const PairLanes& at, Floats& deepest) {
  at.fetch_ahead();
  const Floats zero = splat(0);
  const Quad slots = at.quad(&Constraint::slot_a);
  const Quad ends = at.quad(&Constraint::a);
  const Quad line = at.quad(&Constraint::normal);
  const Quad moved = at.quad(&Constraint::moved);
  const ShapeLanes a = load_shapes(at.bodies(&Constraint::slot_a));
  const ShapeLanes b = load_shapes(at.bodies(&Constraint::slot_b));
  const Floats distance =
      gaps_at<1>(a, b, zero < smaller(a.radius, b.radius), {minus(b.position, a.position)})[0]
          .distance;
  store(distance, at.run.end_distances + at.first);
  const Floats depth = larger(zero, zero - distance);
  const std::array<ContactRecord*, lane_count> records = at.records();
  store_twins(depth, ends.w, [&](std::size_t lane) { return &records[lane]->depth; });
  store_quads(moved, [&](std::size_t lane) { return &records[lane]->distance; });

  const Floats flags = ends.z;
  const Floats slop = line.w;
  const Mask in_contact = lacks(is_word(slots.z, none));
  const Mask pushed = zero < ends.w;
  const Floats limit = choose(in_contact, splat(tolerance::release), splat(tolerance::touch)) *
                       smaller(a.width, b.width);
  const Mask changes = differ(in_contact, either(pushed, distance <= limit + slop));
  const Mask askew = dot_of({line.x, line.y}, {moved.y, moved.z}) < splat(tolerance::same_way);
  const Mask listed = either(either(has_bits(flags, Constraint::general), changes),
                             both(pushed, either(askew, has_bits(flags, Constraint::coupled))));
  const Mask counts =
      unless(splat(tolerance::restless) * slop < depth,
             either(listed, has_bits(flags, Constraint::immovable | Constraint::retired)));
  deepest = larger(deepest, only_where(counts, depth));
  return unless(listed, has_bits(flags, Constraint::retired));
}

inline Finished finish_constraints(const ConstraintRun& shared_run) {
  const ConstraintRun run = shared_run;
  if (run.count < lane_count) return scalar_kernels().finish_constraints(run);
  Floats deepest = splat(0);
  std::size_t listed = 0;
  for (std::size_t done = 0; done < run.count; done += lane_count) {
    const std::size_t first = std::min(done, run.count - lane_count);
    const Mask lanes = finish_vector({run, first, run.constraints + first}, deepest);
    for (std::uint32_t bits = bits_of(lanes) >> (done - first); bits != 0; bits &= bits - 1)
      run.listed[listed++] = static_cast<std::uint32_t>(done + std::countr_zero(bits));
  }
  return {listed, largest_lane(deepest)};
}
