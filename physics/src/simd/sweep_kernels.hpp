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

inline std::uint32_t watch_pairs(const KernelView& shared_view, std::uint32_t first,
                                 std::uint32_t end, Listed* list) {
  const KernelView view = shared_view;
  Listed* next = list;
  for (; first + lane_count <= end; first += lane_count) {
    WatchedPair* const pairs = view.watched + first;
    const auto bodies = [&](auto member) SHOVE_LAMBDA_INLINE {
      return std::array{
          load_quads([&](std::size_t lane) { return &(view.step_bodies[pairs[lane].a].*member); }),
          load_quads([&](std::size_t lane) { return &(view.step_bodies[pairs[lane].b].*member); })};
    };
    const auto [place_a, place_b] = bodies(&StepBody::start);
    const auto [a, b] = bodies(&StepBody::inverse_mass);
    const Quad line = load_quads([&](std::size_t lane) { return &pairs[lane].offset; });
    const Quad known = load_quads([&](std::size_t lane) { return &pairs[lane].gap; });
    // With a little more, for rounding.
    const Floats gap = known.x - splat(1.001F) * (a.w + b.w);
    if (bits_of(gap < known.x) != 0)
      store_twins(gap, known.y, [&](std::size_t lane) { return &pairs[lane].gap; });
    const Point move = minus(minus(front(place_b), front(place_a)), front(line));
    const Floats opened = choose(splat(0) < largest_of(back(line)), dot_of(back(line), move),
                                 negated(absolute(move.x) + absolute(move.y)));
    const Floats reach = a.z + b.z;
    Mask due = gap + opened < reach;
    if (bits_of(due) != 0) {
      const Mask apart =
          are_apart(load_quads([&](std::size_t lane) { return view.swept_boxes + pairs[lane].a; }),
                    load_quads([&](std::size_t lane) { return view.swept_boxes + pairs[lane].b; }));
      due = unless(due, unless(apart, is_word(known.y, static_cast<std::uint32_t>(
                                                           WatchedPair::Known::in_contact))));
    }
    list_lanes(words_from(first),
               word_if(unless(either(due, reach <= splat(0)), is_word(known.w, 0)), 1), next);
  }
  if (first < end) next += scalar_kernels().watch(view, first, end, next);
  return static_cast<std::uint32_t>(next - list);
}
