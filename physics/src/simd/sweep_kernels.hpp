// The broad phase's tests of boxes. Part of kernels_body.hpp.

SHOVE_KERNEL_INLINE Quad splat_box(const Aabb& box) {
  return {splat(box.min.x), splat(box.min.y), splat(box.max.x), splat(box.max.y)};
}

SHOVE_KERNEL_INLINE Mask are_apart(const Quad& a, const Quad& b) {
  return either(either(a.z < b.x, a.w < b.y), either(b.z < a.x, b.w < a.y));
}

/// Appends, for the boxes near `region`, the slots that choose(boxes, slots) picks. It may change
/// `slots`.
template <typename Choose>
SHOVE_KERNEL_INLINE void search_grid(const Grid& grid, const Aabb& region, Nearby& found,
                                     Choose choose_lanes) {
  found.cells.clear();
  const std::size_t before = found.size();
  found.resize(before + grid.list_cells(region, found.cells));
  std::uint32_t* next = &found[before];
  for (const Block cell : found.cells) {
    const float* columns = grid.column(cell, Grid::min_x);
    const std::size_t capacity = cell.capacity;
    std::ptrdiff_t left = cell.count;
    do {
      const auto column = [&](Grid::Column index) { return load(columns + index * capacity); };
      Floats slots = column(Grid::slot_bits);
      const Mask chosen = choose_lanes(
          Quad{column(Grid::min_x), column(Grid::min_y), column(Grid::max_x), column(Grid::max_y)},
          slots);
      const Choice choice = choice_of(both(chosen, first_lanes(left)));
      store_chosen(slots, choice, next);
      next += choice.count;
      columns += lane_count;
      left -= lane_count;
    } while (left > 0);
  }
  found.resize(next - found.data());
}

inline void find_overlaps(const Grid& grid, const Aabb& box, Nearby& found) {
  const Quad mine = splat_box(box);
  search_grid(grid, box, found,
              [&](const Quad& boxes, Floats& /*slots*/) { return lacks(are_apart(mine, boxes)); });
}

inline void find_changes(const Grid& grid, const Aabb& from, const Aabb& to, Nearby& found) {
  const Quad before = splat_box(from);
  const Quad after = splat_box(to);
  search_grid(grid, merged(from, to), found, [&](const Quad& boxes, Floats& slots) {
    const Mask apart = are_apart(after, boxes);
    slots = either_word(slots, word_if(apart, parted_bit));
    return differ(apart, are_apart(before, boxes));
  });
}

inline std::size_t sift_pairs(const SiftRun& shared_run) {
  const SiftRun run = shared_run;
  std::size_t total = 0;
  for (const PairSpan& span : run.spans) {
    // Two steps of one chain: a body's pairs, and the swept boxes that they lead to.
    const CachedPair* const ahead = run.pool + (&span + SiftRun::spans_ahead)->first;
    prefetch(ahead);
    prefetch(ahead + lane_count - 1);
    prefetch(run.swept_boxes + run.pool[(&span + SiftRun::spans_ahead / 4)->first].other);
    const Quad swept = splat_box(run.swept_boxes[span.slot]);
    const Floats awake = word(span.awake);
    const CachedPair* pairs = run.pool + span.first;
    Floats places = add_words(word(span.first), words_from(0));
    std::ptrdiff_t left = span.count;
    do {
      // Pairs past the end are leftovers, which still name slots.
      const Mask apart = are_apart(
          swept, load_quads([&](std::size_t lane) { return run.swept_boxes + pairs[lane].other; }));
      const Choice kept =
          choice_of(unless(first_lanes(left), both(apart, is_word(load_twins(pairs).y, none))));
      store_words(awake, run.kept_awake + total);
      store_chosen(places, kept, run.kept_pairs + total);
      total += kept.count;
      places = add_words(places, word(lane_count));
      pairs += lane_count;
      left -= lane_count;
    } while (left > 0);
  }
  return total;
}
