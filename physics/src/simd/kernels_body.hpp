// The kernels, written once for any number of lanes. This file has no guard: it is included for
// each instruction set, after Floats, Mask, lane_count and the operations on them are defined.
// Minimum and maximum are spelled as choices, since processors disagree on the sign of a zero.

struct Point {
  Floats x;
  Floats y;
};

inline Point into_frame(Point v, Floats cosine, Floats sine) {
  return {cosine * v.x + sine * v.y, cosine * v.y - sine * v.x};
}

/// `magnitude`, negated where `sign` is negative.
inline Floats with_sign(Floats magnitude, Floats sign) {
  return choose(sign < splat(0), splat(0) - magnitude, magnitude);
}

inline void measure_round(const PairBlock& pairs, GapLanes& gaps) {
  const Floats zero = splat(0);
  const Floats one = splat(1);
  for (std::size_t i = 0; i < block_lanes; i += lane_count) {
    const Floats sign = load(&pairs.sign[i]);
    const Floats cosine = load(&pairs.cos_a[i]);
    const Floats sine = load(&pairs.sin_a[i]);
    const Point local =
        into_frame({load(&gaps.offset_x[i]) * sign, load(&gaps.offset_y[i]) * sign}, cosine, sine);
    const Point beyond{absolute(local.x) - load(&pairs.half_ax[i]),
                       absolute(local.y) - load(&pairs.half_ay[i])};
    const Point out{choose(zero < beyond.x, beyond.x, zero),
                    choose(zero < beyond.y, beyond.y, zero)};
    const Floats gap = square_root(out.x * out.x + out.y * out.y);
    const Mask outside = zero < gap;
    const Mask by_y = beyond.x < beyond.y;
    const Floats divisor = choose(outside, gap, one);
    const Floats x = with_sign(choose(outside, out.x / divisor, choose(by_y, zero, one)), local.x);
    const Floats y = with_sign(choose(outside, out.y / divisor, choose(by_y, one, zero)), local.y);
    const Floats core = choose(outside, gap, choose(by_y, beyond.y, beyond.x));
    store(core - load(&pairs.radius[i]), &gaps.distance[i]);
    store((cosine * x - sine * y) * sign, &gaps.normal_x[i]);
    store((sine * x + cosine * y) * sign, &gaps.normal_y[i]);
  }
}

struct Axis {
  Floats gap;
  Floats x;
  Floats y;
};

inline Axis wider(Axis a, Axis b) {
  const Mask second = a.gap < b.gap;
  return {choose(second, b.gap, a.gap), choose(second, b.x, a.x), choose(second, b.y, a.y)};
}

/// The better of one box's two axes. `other` is the other box's reach along them.
inline Axis best_axis(Point offset, Floats cosine, Floats sine, Point half, Point other) {
  const Point local = into_frame(offset, cosine, sine);
  return wider(
      {absolute(local.x) - half.x - other.x, with_sign(cosine, local.x), with_sign(sine, local.x)},
      {absolute(local.y) - half.y - other.y, with_sign(splat(0) - sine, local.y),
       with_sign(cosine, local.y)});
}

inline void measure_boxes(const PairBlock& pairs, GapLanes& gaps) {
  for (std::size_t i = 0; i < block_lanes; i += lane_count) {
    const Floats sign = load(&pairs.sign[i]);
    const Point offset{load(&gaps.offset_x[i]) * sign, load(&gaps.offset_y[i]) * sign};
    const Point a{load(&pairs.cos_a[i]), load(&pairs.sin_a[i])};
    const Point b{load(&pairs.cos_b[i]), load(&pairs.sin_b[i])};
    const Point half_a{load(&pairs.half_ax[i]), load(&pairs.half_ay[i])};
    const Point half_b{load(&pairs.half_bx[i]), load(&pairs.half_by[i])};
    const Point relative = into_frame(b, a.x, a.y);
    const Floats c = absolute(relative.x);
    const Floats s = absolute(relative.y);
    const Axis best = wider(best_axis(offset, a.x, a.y, half_a,
                                      {c * half_b.x + s * half_b.y, s * half_b.x + c * half_b.y}),
                            best_axis(offset, b.x, b.y, half_b,
                                      {c * half_a.x + s * half_a.y, s * half_a.x + c * half_a.y}));
    store(best.gap, &gaps.distance[i]);
    store(best.x * sign, &gaps.normal_x[i]);
    store(best.y * sign, &gaps.normal_y[i]);
  }
}

inline std::size_t sweep(const BoxLanes& boxes, std::size_t count, const Aabb& box,
                         std::uint32_t* found) {
  std::size_t total = 0;
  for (std::size_t i = 0; i < count && boxes.min_x[i] <= box.max.x; i += lane_count) {
    const std::uint32_t apart = bits_of(either(
        either(splat(box.max.x) < load(boxes.min_x + i), load(boxes.max_x + i) < splat(box.min.x)),
        either(splat(box.max.y) < load(boxes.min_y + i),
               load(boxes.max_y + i) < splat(box.min.y))));
    std::uint32_t hits = ~apart & ((1U << std::min(lane_count, count - i)) - 1);
    for (; hits != 0; hits &= hits - 1) {
      found[total++] = static_cast<std::uint32_t>(i + std::countr_zero(hits));
    }
  }
  return total;
}

template <void (*Measure)(const PairBlock&, GapLanes&)>
void measure_each(std::span<PairBlock> blocks, GapLanes PairBlock::* moment) {
  for (PairBlock& block : blocks) Measure(block, block.*moment);
}

inline const Kernels* kernel_table() {
  static constexpr Kernels table{measure_each<measure_round>, measure_each<measure_boxes>, sweep};
  return &table;
}
