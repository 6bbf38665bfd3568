// The broad phase's tests of boxes. Part of kernels_body.hpp.

SHOVE_INLINE Quad splat_box(const Aabb& box) {
  return {box.min.x, box.min.y, box.max.x, box.max.y};
}

SHOVE_INLINE Mask are_apart(const Quad& a, const Quad& b) {
  return a.z < b.x || a.w < b.y || b.z < a.x || b.w < a.y;
}

/// Appends, for the boxes near `region`, the slots that choose(boxes, slots) picks. It may change
/// `slots`.
template <typename Choose>
SHOVE_INLINE void search_grid(const Grid& grid, const Aabb& region, Nearby& found,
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
      next += store_chosen(slots, chosen && first_lanes(left), next);
      columns += lane_count;
      left -= lane_count;
    } while (left > 0);
  }
  found.resize(next - found.data());
}

inline void find_overlaps(const Grid& grid, const Aabb& box, Nearby& found) {
  const Quad mine = splat_box(box);
  search_grid(grid, box, found,
              [&](const Quad& boxes, Floats& /*slots*/) { return !are_apart(mine, boxes); });
}

inline void find_changes(const Grid& grid, const Aabb& from, const Aabb& to, Nearby& found) {
  const Quad before = splat_box(from);
  const Quad after = splat_box(to);
  search_grid(grid, merged(from, to), found, [&](const Quad& boxes, Floats& slots) {
    const Mask apart = are_apart(after, boxes);
    slots = either_word(slots, word_if(apart, parted_bit));
    return apart != are_apart(before, boxes);
  });
}

SHOVE_INLINE Floats watch_vector(const KernelView& view, std::uint32_t first) {
  WatchedPair* const pairs = view.watched + first;
  const auto ends = [&](auto address_of) SHOVE_LAMBDA_INLINE {
    return std::array{load_quads([&](std::size_t lane) { return address_of(pairs[lane].a); }),
                      load_quads([&](std::size_t lane) { return address_of(pairs[lane].b); })};
  };
  const auto [start_a, start_b] = ends([&](std::uint32_t slot) { return view.step_bodies + slot; });
  const auto [a, b] =
      ends([&](std::uint32_t slot) { return &view.step_bodies[slot].inverse_mass; });
  const Quad measured = gather(pairs, &WatchedPair::offset);
  const Quad known = gather(pairs, &WatchedPair::gap);
  // With a little more, for rounding.
  const Floats gap = known.x - 1.001F * (a.w + b.w);
  if (any_of(gap < known.x))
    store_points({gap, known.y}, [&](std::size_t lane) { return &pairs[lane].gap; });
  const Point move = front(start_b) - front(start_a) - front(measured);
  const Floats opened = choose(0 < largest(back(measured)), dot(back(measured), move),
                               -(absolute(move.x) + absolute(move.y)));
  const Floats reach = a.z + b.z;
  Mask due = gap + opened < reach;
  if (any_of(due)) {
    const auto [box_a, box_b] = ends([&](std::uint32_t slot) { return view.swept_boxes + slot; });
    due = due && (!are_apart(box_a, box_b) ||
                  is_word(known.y, static_cast<std::uint32_t>(WatchedPair::Known::in_contact)));
  }
  return word_if((due || reach <= 0) && !is_word(known.w, 0), 1);
}
