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

inline std::size_t sift_links(const State& state, const std::uint32_t* slots,
                              std::span<const std::uint32_t> members,
                              const std::uint8_t* beside_resting, CandidateColumns& found) {
  const std::uint32_t skipping = beside_resting != nullptr ? none : 0;
  const Aabb* const reaches = state.reaches.data();
  const std::uint32_t* const stride_of = state.strides.data();
  const Body* const bodies = state.bodies.data();
  const Link* const pool = state.links.column({});
  const CandidateColumns out = found;
  std::size_t total = out.count;
  const std::size_t last = members.size() - 1;
  std::size_t i = 0;
  for (; i < members.size(); ++i) {
    // Two steps of one chain: a body, and its links.
    const std::uint32_t far_ahead = slots[members[std::min(i + 24, last)]];
    prefetch(bodies + far_ahead);
    prefetch(reaches + far_ahead);
    prefetch(stride_of + far_ahead);
    const Body& ahead = bodies[slots[members[std::min(i + 10, last)]]];
    prefetch(pool + ahead.links.offset + (ahead.lower_links & skipping));
    prefetch(pool + ahead.links.offset + (ahead.lower_links & skipping) + lane_count - 1);
    const std::uint32_t slot = slots[members[i]];
    std::uint32_t skipped = 0;
    if (skipping != 0 && beside_resting[members[i]] == 0) skipped = bodies[slot].lower_links;
    const Link* links = pool + bodies[slot].links.offset + skipped;
    std::ptrdiff_t left = bodies[slot].links.count - skipped;
    if (total + left > out.capacity) break;
    const Quad reach = splat_box(reaches[slot]);
    const Floats mine = word(members[i]);
    const std::size_t first = total;
    do {
      // Links past the end are leftovers, which still name slots.
      const Twin link = load_twins(links);
      const Mask apart = are_apart(
          reach, load_quads([&](std::size_t lane) { return reaches + links[lane].other; }));
      const Floats theirs = gather_words(stride_of, link.x);
      const Choice wanted = choice_of(unless(both(first_lanes(left), word_below(mine, theirs)),
                                             both(apart, is_word(link.y, none))));
      store_words(mine, out.stride + total);
      store_chosen(link.x, wanted, out.other + total);
      store_chosen(theirs, wanted, out.other_stride + total);
      store_chosen(link.y, wanted, out.contact + total);
      total += wanted.count;
      links += lane_count;
      left -= lane_count;
    } while (left > 0);
    out.counts[members[i]] = static_cast<std::uint32_t>(total - first);
  }
  found.count = total;
  return i;
}
