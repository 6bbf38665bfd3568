// The plane between two rounded convex polygons, and where they bear on it. Part of
// kernels_body.hpp. A disk has one corner and a capsule two, so this serves every shape. Places are
// relative to a.

/// A polygon without its radius. A lane with fewer corners than `count` repeats its first.
struct Outline {
  std::array<Point, max_polygon_points + 1> points;
  std::array<Point, max_polygon_points> normals;
  std::array<Floats, max_polygon_points> heights;  ///< Of each edge, along its normal.
  std::size_t count;
  Mask has_edges;
};

SHOVE_INLINE void load_outline(Outline& outline, const StepCorner* corners,
                               const HullBlock::Shape& shape, std::size_t i, Point rotation,
                               Point origin) {
  const auto turned = [&](Point v) SHOVE_LAMBDA_INLINE {
    return Point{rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y};
  };
  const Floats counts = load(&shape.count[i]);
  outline.has_edges = has_bits(counts, ~1U);
  Mask ended = is_word(counts, 0);
  std::uint32_t k = 0;
  do {
    std::array<std::uint32_t, lane_count> indices;  // NOLINT: written before it is read
    store(add_words(load(&shape.first[i]), word_if(!ended, k)), indices.data());
    const Quad corner = gather(corners, indices.data(), &StepCorner::point);
    const Point local{corner.x * load(&shape.scale_x[i]), corner.y * load(&shape.scale_y[i])};
    outline.points[k] = turned(local) + origin;
    outline.normals[k] = turned(back(corner));
    // In the polygon's own frame, which keeps the side of a long wall exact.
    outline.heights[k] = dot(back(corner), local) + dot(outline.normals[k], origin);
    ended = ended || is_word(counts, ++k);
  } while (!all_of(ended));
  outline.points[outline.count = k] = outline.points[0];
}

struct Plane {
  Floats gap;
  Point normal;  ///< From a to b.
};

SHOVE_INLINE Plane choose(Mask mask, const Plane& yes, const Plane& no) {
  return {choose(mask, yes.gap, no.gap), choose(mask, yes.normal, no.normal)};
}

/// The best planes along edges.
struct EdgeSearch {
  Plane widest;
  /// Of those that part the two at the start, the one that the move leaves widest, with that gap.
  Plane clearest;

  /// Tries the edges of `own`. `sign` turns their normals to point at b.
  SHOVE_INLINE void add(const Outline& own, const Outline& other, float sign, Point move,
                        Floats least_gap) {
    for (std::size_t k = 0; k < own.count; ++k) {
      Floats lowest = dot(own.normals[k], other.points[0]);
      for (std::size_t j = 1; j < other.count; ++j)
        lowest = smaller(lowest, dot(own.normals[k], other.points[j]));
      const Plane plane{choose(own.has_edges, lowest - own.heights[k], -1e30F),
                        own.normals[k] * sign};
      widest = choose(widest.gap < plane.gap, plane, widest);
      const Plane moved{plane.gap + dot(plane.normal, move), plane.normal};
      clearest = choose(least_gap <= plane.gap && clearest.gap < moved.gap, moved, clearest);
    }
  }
};

/// The edge that is squarest to a direction. It holds the polygon's furthest point that way.
struct Edge {
  Point from;
  Point to;
  Floats squareness;
  Floats height;  ///< Of that point.
  Mask level;
};

SHOVE_INLINE Edge edge_towards(const Outline& outline, Point direction) {
  Edge edge{outline.points[0], outline.points[1], dot(outline.normals[0], direction),
            outline.heights[0], outline.has_edges};
  Point normal = outline.normals[0];
  for (std::size_t k = 1; k < outline.count; ++k) {
    const Floats squareness = dot(outline.normals[k], direction);
    const Mask better = edge.squareness < squareness;
    edge.from = choose(better, outline.points[k], edge.from);
    edge.to = choose(better, outline.points[k + 1], edge.to);
    edge.height = choose(better, outline.heights[k], edge.height);
    edge.squareness = larger(edge.squareness, squareness);
    normal = choose(better, outline.normals[k], normal);
  }
  edge.level = outline.has_edges && largest(normal - direction) <= 0;
  edge.height =
      choose(edge.level, edge.height, larger(dot(edge.from, direction), dot(edge.to, direction)));
  return edge;
}

/// The shortest way from a's edge to b's, and whether it leads from corner to corner.
struct CornerSearch {
  Point way;
  Floats square;
  Mask between_corners;

  SHOVE_INLINE void add(const Edge& own, const Edge& other, float sign) {
    const Point along = own.to - own.from;
    const Floats per_length = quotient(1, dot(along, along));
    for (const Point point : {other.from, other.to}) {
      const Floats place = dot(point - own.from, along) * per_length;
      const Mask before = place <= 0;
      const Mask beyond = 1 <= place;
      const Point foot = choose(beyond, own.to, own.from + along * larger(place, 0));
      const Point found = (point - foot) * sign;
      const Mask nearer = dot(found, found) < square;
      way = choose(nearer, found, way);
      square = smaller(square, dot(found, found));
      between_corners = (nearer && (before || beyond)) || (between_corners && !nearer);
    }
  }
};

struct HullPair {
  Outline a;
  Outline b;
  Edge edge_a;
  Edge edge_b;

  SHOVE_INLINE void face(Point normal) {
    edge_a = edge_towards(a, normal);
    edge_b = edge_towards(b, -normal);
  }

  /// The normal between the nearest points, unless an edge's also parts the two and leaves more
  /// room for `move`. It leaves the edges facing along `faced`.
  SHOVE_INLINE Point find_normal(Point move, Floats radii, Floats slop, Point& faced) {
    const Plane none_yet{-1e30F, {1, 0}};
    EdgeSearch edges{none_yet, none_yet};
    edges.add(a, b, 1, move, radii - slop);
    edges.add(b, a, -1, move, radii - slop);
    face(faced = edges.widest.normal);
    CornerSearch corners{move, 3e38F, first_lanes(0)};
    corners.add(edge_a, edge_b, 1);
    corners.add(edge_b, edge_a, -1);
    const Floats distance = square_root(corners.square);
    // Segments in one line have no gap across any edge, however far apart they are.
    const Mask apart = -1e-6F * radii <= edges.widest.gap || !(a.has_edges || b.has_edges);
    // Between sharp corners, a face that leaves as much room has the more exact normal.
    const Floats by_face = only_where(radii <= 0, larger(edges.widest.gap, 0));
    const Plane plane = choose(apart && corners.between_corners && by_face + slop < distance,
                               {distance, corners.way * quotient(1, distance)}, edges.widest);
    return choose(plane.gap + dot(plane.normal, move) + slop < edges.clearest.gap,
                  edges.clearest.normal, plane.normal);
  }

  /// Where `given`, its normal is that one. The gap leaves out the radii.
  SHOVE_INLINE Plane find_plane(Point move, Floats radii, Floats slop, Mask given, Point normal) {
    Point faced = normal;
    if (!all_of(given)) normal = choose(given, normal, find_normal(move, radii, slop, faced));
    if (all_of(given) || any_of(0 < largest(normal - faced))) face(normal);
    return {-(edge_a.height + edge_b.height), normal};
  }
};

/// What an edge covers across the normal, and how far below its furthest point each end lies.
struct Span {
  Floats low;
  Floats high;
  Floats drop_at_low;
  Floats drop_at_high;
  Floats squareness;

  /// The place of its furthest point; of a level edge, the middle.
  [[nodiscard]] SHOVE_INLINE Floats tip() const {
    const Floats level = 1e-5F * (high - low);
    return (choose(level < drop_at_low, high, low) + choose(level < drop_at_high, low, high)) *
           0.5F;
  }
  [[nodiscard]] SHOVE_INLINE Floats slope() const {
    return quotient(drop_at_high - drop_at_low, high - low);
  }
};

/// `first` is the end that lies lower across the normal, and `up` is the edge's own direction.
SHOVE_INLINE Span span_of(const Edge& edge, Point first, Point second, Point up, Point across,
                          Floats shift) {
  const Floats rise = only_where(!edge.level, dot(second - first, up));
  // An edge this steep is far from lying flat, and only its end counts.
  const Mask steep = edge.squareness < 0.5F;
  const Floats low = dot(choose(steep && 0 < rise, second, first), across) + shift;
  return {low, choose(steep, low, dot(second, across) + shift), larger(rise, 0), larger(-rise, 0),
          edge.squareness};
}

/// Where two spans bear on each other: at both ends of what they share, which is what lets a box
/// lie flat, or else at one point, which then stands twice.
struct Manifold {
  Mask two;
  std::array<Floats, 2> places_a;
  std::array<Floats, 2> places_b;
  std::array<Floats, 2> extra_gaps;
};

SHOVE_INLINE Manifold manifold_of(const Span& a, const Span& b) {
  const std::array ends{larger(a.low, b.low), smaller(a.high, b.high)};
  // The less square of the two touches with its tip, and a level edge is touched where that is.
  const auto touched = [](const Span& own, Mask squarer, Floats tip) SHOVE_LAMBDA_INLINE {
    return choose(squarer && 0.999F < own.squareness, clamped(tip, own.low, own.high), own.tip());
  };
  const Floats on_a = touched(a, b.squareness <= a.squareness, b.tip());
  const Floats on_b = touched(b, a.squareness < b.squareness, a.tip());
  Manifold manifold;  // NOLINT: written before it is read
  manifold.two = ends[0] < ends[1];
  const Floats slope_a = a.slope();
  const Floats slope_b = b.slope();
  for (std::size_t k = 0; k < 2; ++k) {
    manifold.places_a[k] = choose(manifold.two, ends[k], on_a);
    manifold.places_b[k] = choose(manifold.two, ends[k], on_b);
    manifold.extra_gaps[k] =
        only_where(manifold.two, (a.drop_at_low + slope_a * (ends[k] - a.low)) +
                                     (b.drop_at_low + slope_b * (ends[k] - b.low)));
  }
  // The tips may lie outside what the spans share, and they too must keep to the plane.
  const Floats least = smaller(manifold.extra_gaps[0], manifold.extra_gaps[1]);
  for (Floats& extra : manifold.extra_gaps) extra = extra - least;
  return manifold;
}
