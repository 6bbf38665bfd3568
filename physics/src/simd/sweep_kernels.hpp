// The broad phase's tests of boxes. Part of kernels_body.hpp.

SHOVE_KERNEL_INLINE Mask are_apart(const Aabb& box, const Quad& others) {
  return either(either(splat(box.max.x) < others.x, splat(box.max.y) < others.y),
                either(others.z < splat(box.min.x), others.w < splat(box.min.y)));
}

inline std::size_t sweep(const BoxLanes& boxes, std::size_t count, const Aabb& box,
                         std::uint32_t* found) {
  std::size_t total = 0;
  for (std::size_t i = 0; i < count && boxes.min_x[i] <= box.max.x; i += lane_count) {
    const Mask apart = are_apart(box, {load(boxes.min_x + i), load(boxes.min_y + i),
                                       load(boxes.max_x + i), load(boxes.max_y + i)});
    const Choice hit = choice_of(unless(first_lanes(count - i), apart));
    store_chosen(words_from(i), hit, found + total);
    total += hit.count;
  }
  return total;
}

inline std::size_t sift_links(const State& state, const Stride* strides,
                              std::span<const std::uint32_t> members,
                              const CandidateColumns& found) {
  const Aabb* const reaches = state.reaches.data();
  const std::uint32_t* const stride_of = state.strides.data();
  const Body* const bodies = state.bodies.data();
  const Link* const pool = state.links.column({});
  const CandidateColumns out = found;
  const auto slot_ahead = [&](std::size_t i) {
    return strides[members[std::min(i, members.size() - 1)]].slot;
  };
  std::size_t total = 0;
  for (std::size_t i = 0; i < members.size(); ++i) {
    prefetch(pool + bodies[slot_ahead(i + 8)].links.offset);
    const std::uint32_t slot = strides[members[i]].slot;
    const Aabb reach = reaches[slot];
    const Floats mine = word(members[i]);
    const Link* links = pool + bodies[slot].links.offset;
    std::ptrdiff_t left = bodies[slot].links.count;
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
  }
  return total;
}
