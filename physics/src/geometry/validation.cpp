#include "geometry/validation.hpp"

#include <array>
#include <charconv>

#include <shove/body.hpp>
#include <shove/error.hpp>
#include <shove/settings.hpp>

#include "geometry/hull.hpp"

namespace shove {

using detail::check_magnitude;
using detail::check_range;
using detail::DVec2;

namespace {

/// As a float, since the tables for a given precision would be a third of the web package.
std::string text_of(double value) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(),
                                       static_cast<float>(value), std::chars_format::general)
                             .ptr};
}

void check_size(const char* field, float size) {
  if (size <= 0) detail::refuse(field, "must be positive", size);
  check_range(field, size, min_size, max_magnitude);
}

void check(const Disk& disk) { check_size("radius", disk.radius); }

void check(const Box& box) {
  check_size("size", box.size.x);
  check_size("size", box.size.y);
}

void check(const Capsule& capsule) {
  check_size("length", capsule.length);
  check_size("radius", capsule.radius);
}

bool edges_cross(DVec2 a, DVec2 b, DVec2 c, DVec2 d) {
  return detail::cross(b - a, c - a) * detail::cross(b - a, d - a) < 0 &&
         detail::cross(d - c, a - c) * detail::cross(d - c, b - c) < 0;
}

void check(const Polygon& polygon) {
  const double area = detail::check_simple_outline(polygon.points, max_polygon_points);
  const std::size_t count = polygon.points.size();
  const auto at = [&](std::size_t i) { return DVec2(polygon.points[i % count]); };
  for (std::size_t i = 0; i < count && area != 0; ++i) {
    const DVec2 in = at(i + 1) - at(i);
    const DVec2 out = at(i + 2) - at(i + 1);
    // Points on a straight edge may be off it by their rounding.
    const double straight = 1e-5 * detail::dot(in, out);
    if (detail::cross(in, out) * (area > 0 ? 1 : -1) < -std::max(straight, 0.0)) {
      throw Error("points are concave at point " + std::to_string((i + 1) % count));
    }
  }
  if (width_of(detail::hull_of(polygon)) < min_size) {
    throw Error("points are degenerate: they lie on one line");
  }
}

void check(const Compound& compound) {
  const std::size_t count = compound.parts.size();
  if (count < 1 || count > max_compound_parts) {
    throw Error("parts must number 1 to " + std::to_string(max_compound_parts) + ", not " +
                std::to_string(count));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Part& part = compound.parts[i];
    try {
      std::visit([](const auto& shape) { check(shape); }, part.shape);
      check_magnitude("position", part.pose.position);
      check_magnitude("angle", part.pose.angle);
    } catch (const Error& error) {
      throw Error("parts[" + std::to_string(i) + "]: " + error.what());
    }
  }
}

}  // namespace

double detail::check_simple_outline(const std::vector<Vec2>& points, std::size_t most) {
  const std::size_t count = points.size();
  if (count < 3 || count > most) {
    throw Error("points must number 3 to " + std::to_string(most) + ", not " +
                std::to_string(count));
  }
  for (const Vec2 point : points) check_magnitude("points", point);
  const auto at = [&](std::size_t i) { return DVec2(points[i % count]); };
  const auto name = [&](std::size_t i) { return "point " + std::to_string(i % count); };
  double area = 0;
  for (std::size_t i = 0; i < count; ++i) {
    area += detail::cross(at(i) - at(0), at(i + 1) - at(0));
    for (std::size_t j = i + 1; j < count; ++j) {
      if (detail::length(at(i) - at(j)) < min_size) {
        throw Error("points are degenerate: " + name(j) + " repeats " + name(i));
      }
      if (edges_cross(at(i), at(i + 1), at(j), at(j + 1))) {
        throw Error("points are self-crossing: the edge from " + name(i) +
                    " crosses the edge from " + name(j));
      }
    }
  }
  return area;
}

void detail::refuse(const char* field, const std::string& rule, double value) {
  throw Error(field + (" " + rule) + ", not " + text_of(value));
}

void detail::refuse_range(const char* field, double value, double low, double high) {
  refuse(field, "must be from " + text_of(low) + " to " + text_of(high), value);
}

void validate(const Shape& shape) {
  std::visit([](const auto& kind) { check(kind); }, shape);
}

void validate(const PairRule& rule) {
  if (!(rule.max_distance >= 0))
    detail::refuse("max_distance", "must be 0 or more", rule.max_distance);
  for (const Vec2 anchor : rule.anchors) detail::check_magnitude("anchors", anchor);
  if (std::isfinite(rule.max_distance)) detail::check_magnitude("max_distance", rule.max_distance);
}

void validate(const Settings& settings) {
  check_range("steps_per_second", settings.steps_per_second, 1, 1e5);
  check_range("iterations", settings.iterations, 1, 1e4);
  check_range("crush_ratio", settings.crush_ratio, 0, 1e18F);
  check_range("threads", settings.threads, 1, 64);
  if (!settings.bounds) return;
  check_magnitude("bounds", settings.bounds->min);
  check_magnitude("bounds", settings.bounds->max);
  const Vec2 size = settings.bounds->max - settings.bounds->min;
  if (size.x <= 0 || size.y <= 0) throw Error("bounds must have max above min on both axes");
}

}  // namespace shove
