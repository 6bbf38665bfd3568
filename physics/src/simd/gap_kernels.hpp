// Distances between disks and boxes. Part of kernels_body.hpp.

struct Point {
  Floats x;
  Floats y;
};

inline Point plus(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point minus(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point times(Point v, Floats factor) { return {v.x * factor, v.y * factor}; }
inline Floats dot_of(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline Floats largest_of(Point v) { return larger(absolute(v.x), absolute(v.y)); }
inline Point pick(Mask mask, Point yes, Point no) {
  return {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y)};
}

/// `rotation` is (cosine, sine).
inline Point into_frame(Point v, Point rotation) {
  return {rotation.x * v.x + rotation.y * v.y, rotation.x * v.y - rotation.y * v.x};
}

/// `magnitude`, negated where `sign` is negative.
inline Floats with_sign(Floats magnitude, Floats sign) {
  return flip_words(magnitude, word_if(sign < splat(0), 0x80000000));
}

struct Gaps {
  Floats distance;
  Point normal;
};

inline Gaps pick(Mask mask, Gaps yes, Gaps no) {
  return {choose(mask, yes.distance, no.distance), pick(mask, yes.normal, no.normal)};
}

inline Gaps wider(Gaps a, Gaps b) { return pick(a.distance < b.distance, b, a); }

struct ShapeLanes {
  Point position;
  Point rotation;
  Point half;  ///< Zero for a disk.
  Floats radius;
  Floats width;
};

SHOVE_KERNEL_INLINE ShapeLanes load_shapes(const std::array<const Body*, lane_count>& bodies) {
  const Quad pose = load_quads([&](std::size_t lane) { return &bodies[lane]->position; });
  const Quad size = load_quads([&](std::size_t lane) { return &bodies[lane]->half; });
  return {{pose.x, pose.y}, {pose.z, pose.w}, {size.x, size.y}, size.z, size.w};
}

/// Exact, where either is a disk: the other, grown by its radius, against its centre.
SHOVE_KERNEL_INLINE Gaps round_gaps(const ShapeLanes& a, const ShapeLanes& b, Point offset) {
  const Floats zero = splat(0);
  const Floats one = splat(1);
  const Point rotation = pick(zero < b.radius, a.rotation, b.rotation);
  const Point local = into_frame(offset, rotation);
  const Point beyond = minus({absolute(local.x), absolute(local.y)}, plus(a.half, b.half));
  const Point out{larger(zero, beyond.x), larger(zero, beyond.y)};
  const Floats gap = square_root(dot_of(out, out));
  const Mask outside = zero < gap;
  const Mask by_y = beyond.x < beyond.y;
  const Floats divisor = choose(outside, gap, one);
  const Floats x = with_sign(choose(outside, out.x / divisor, choose(by_y, zero, one)), local.x);
  const Floats y = with_sign(choose(outside, out.y / divisor, choose(by_y, one, zero)), local.y);
  return {choose(outside, gap, choose(by_y, beyond.y, beyond.x)) - (a.radius + b.radius),
          {rotation.x * x - rotation.y * y + zero, rotation.y * x + rotation.x * y + zero}};
}

/// The same bits for two disks, sooner. Adding zero makes a negative zero positive in both. False
/// if any two stand on one spot.
SHOVE_KERNEL_INLINE bool try_disk_gaps(Floats radii, Point offset, Gaps& gaps) {
  const Floats zero = splat(0);
  const Floats gap = square_root(dot_of(offset, offset));
  gaps = {gap - radii, {offset.x / gap + zero, offset.y / gap + zero}};
  return all_of(zero < gap);
}

/// The better of one box's two axes. `c` and `s` are the sizes of the cosine and sine between them.
SHOVE_KERNEL_INLINE Gaps best_axis(const ShapeLanes& box, Point other_half, Floats c, Floats s,
                                   Point offset) {
  const Point local = into_frame(offset, box.rotation);
  return wider(
      {absolute(local.x) - box.half.x - (c * other_half.x + s * other_half.y),
       {with_sign(box.rotation.x, local.x), with_sign(box.rotation.y, local.x)}},
      {absolute(local.y) - box.half.y - (s * other_half.x + c * other_half.y),
       {with_sign(splat(0) - box.rotation.y, local.y), with_sign(box.rotation.x, local.y)}});
}

/// Exact, except for two boxes that are apart: there, the widest gap along one of their four axes.
/// Several offsets at once keep a processor busy while it waits for roots and quotients.
template <std::size_t Count>
SHOVE_KERNEL_INLINE std::array<Gaps, Count> general_gaps(const ShapeLanes& a, const ShapeLanes& b,
                                                         const std::array<Point, Count>& offsets) {
  std::array<Gaps, Count> gaps;  // NOLINT: written before it is read
  for (std::size_t i = 0; i < Count; ++i) gaps[i] = round_gaps(a, b, offsets[i]);
  const Mask boxes = a.radius + b.radius <= splat(0);
  if (bits_of(boxes) == 0) return gaps;
  const Point relative = into_frame(b.rotation, a.rotation);
  const Floats c = absolute(relative.x);
  const Floats s = absolute(relative.y);
  for (std::size_t i = 0; i < Count; ++i) {
    gaps[i] =
        pick(boxes,
             wider(best_axis(a, b.half, c, s, offsets[i]), best_axis(b, a.half, c, s, offsets[i])),
             gaps[i]);
  }
  return gaps;
}

/// The same bits, and sooner where `disks` holds for every lane.
template <std::size_t Count>
SHOVE_KERNEL_INLINE std::array<Gaps, Count> gaps_at(const ShapeLanes& a, const ShapeLanes& b,
                                                    Mask disks,
                                                    const std::array<Point, Count>& offsets) {
  if (all_of(disks)) {
    std::array<Gaps, Count> gaps;  // NOLINT: written before it is read
    bool apart = true;
    for (std::size_t i = 0; i < Count; ++i)
      apart &= try_disk_gaps(a.radius + b.radius, offsets[i], gaps[i]);
    if (apart) return gaps;
  }
  return general_gaps(a, b, offsets);
}
