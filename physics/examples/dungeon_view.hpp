#pragma once

// Draws the dungeon from its bodies' own outlines.

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>
#include <vector>

#include <glm/common.hpp>

#include "dungeon_level.hpp"
#include "window.hpp"

namespace dungeon {

using example::canvas;
using example::im;
using example::rgb;

class View {
 public:
  /// Fits the dungeon between two lines of text.
  View(Vec2 size, const Aabb& extent)
      : extent_(extent),
        scale_(std::max(1.F, std::min(size.x / (extent.max.x - extent.min.x + 1.5F),
                                      (size.y - 80) / (extent.max.y - extent.min.y + 1)))),
        origin_(size / 2.F - (extent.min + extent.max) / 2.F * Vec2{scale_, -scale_}) {}

  void draw_floor() const {
    canvas().AddRect(at({extent_.min.x - 0.2F, extent_.max.y + 0.2F}),
                     at({extent_.max.x + 0.2F, extent_.min.y - 0.2F}), rgb(0x626a80), 0, 0,
                     0.45F * scale_);
    const Vec2 flagstones = (extent_.max - extent_.min) / 2.F;
    for (int x = 0; static_cast<float>(x) < flagstones.x; ++x) {
      for (int y = 0; static_cast<float>(y) < flagstones.y; ++y) {
        const Vec2 corner = extent_.min + 2.F * Vec2(x, y);
        canvas().AddRectFilled(at(corner), at(glm::min(corner + 2.F, extent_.max)),
                               rgb((x + y) % 2 ? 0x272a35 : 0x2b2f3b));
      }
    }
  }

  void draw_bodies(const World& world, float alpha) const {
    for (const RuledPair& link : world.pair_rules()) {
      line(world.interpolated_pose(link.a, alpha).position,
           world.interpolated_pose(link.b, alpha).position, 0.09F, rgb(0xd8c9a3));
    }
    std::vector<BodyId> ids = world.bodies();
    std::ranges::sort(ids, {}, [&](BodyId id) { return std::pair(world.user(id), id); });
    for (const BodyId id : ids) {
      if (world.user(id) != room) draw_body(world.body(id), world.interpolated_pose(id, alpha));
    }
  }

  /// The burst of a crate that broke `age` seconds ago, which stays on the floor.
  void draw_splinters(Vec2 at, float age) const {
    const float spread = 1 - 1 / (1 + 14 * age);
    for (int i = 0; i < 9; ++i) {
      const auto n = static_cast<float>(i);
      const Vec2 from = at + rotated({spread * (0.3F + n / 9), 0}, 137 * n + 50 * at.x);
      line(from, from + rotated({0.3F, 0}, 71 * n + 200 * spread), 0.07F, rgb(0xc8964f, 120));
    }
  }

 private:
  [[nodiscard]] ImVec2 at(Vec2 p) const { return im(origin_ + Vec2{p.x, -p.y} * scale_); }
  void disk(Vec2 p, float radius, ImU32 color) const {
    canvas().AddCircleFilled(at(p), radius * scale_, color, 40);
  }
  void line(Vec2 a, Vec2 b, float width, ImU32 color) const {
    canvas().AddLine(at(a), at(b), color, width * scale_);
  }

  void fill(const Shape& shape, Pose pose, ImU32 color) const {
    for (const RoundedPolygon& piece : outline(shape, pose)) {
      if (piece.radius > 0) {
        line(piece.points.front(), piece.points.back(), 2 * piece.radius, color);
        for (const Vec2 point : piece.points) disk(point, piece.radius, color);
        continue;
      }
      // ImGui smooths the edges of clockwise polygons.
      for (const Vec2 point : std::views::reverse(piece.points)) canvas().PathLineTo(at(point));
      canvas().PathFillConvex(color);
      // Hides the seams between the parts of a compound.
      for (const Vec2 point : piece.points) canvas().PathLineTo(at(point));
      canvas().PathStroke(color, ImDrawFlags_Closed, 1.5F);
    }
  }

  void draw_body(const BodyDef& body, Pose pose) const {
    static constexpr std::array colors{0U,        0xffd75eU, 0xffd75eU, 0xd9824bU,
                                       0x96633fU, 0xb07d52U, 0x7f9bb3U, 0xc8964fU,
                                       0x5cc8ffU, 0x79b356U, 0x626a80U};
    const auto local = [&](float x, float y) {
      return pose.position + rotated({x, y}, pose.angle);
    };
    const bool locked = body.hinge && body.hinge->locked;
    const Pose shadow{pose.position + Vec2{0.07F, -0.1F}, pose.angle};
    if (body.user != wall) fill(body.shape, shadow, rgb(0x1b1d25));
    fill(body.shape, pose, rgb(locked ? 0xd64f5c : colors.at(body.user)));
    if (body.hinge) disk(body.hinge->pivot, 0.17F, rgb(0xe8e4d8));
    if (body.user == crate) {
      canvas().AddRect(at(local(-0.4F, 0.4F)), at(local(0.4F, -0.4F)), rgb(0x8a6230), 0, 0, 2.0F);
      for (const float y : {-0.4F, 0.4F})
        line(local(-0.4F, y), local(0.4F, -y), 0.06F, rgb(0x8a6230));
    } else if (body.user == cart) {
      for (const float y : {-0.5F, 0.5F})
        line(local(-0.3F, y), local(0.3F, y), 0.16F, rgb(0x3d4a59));
    } else if (body.user == key) {
      disk(local(-0.3F, 0), 0.28F, rgb(0xffd75e));
      disk(local(-0.3F, 0), 0.12F, rgb(0x1b1d25));
    } else if (body.user == hero || body.user == ogre) {
      const float r = bounding_box(body.shape, {}).max.x;
      for (const float y : {-0.36F, 0.36F}) {
        disk(local(0.45F * r, y * r), 0.25F * r, rgb(0xffffff));
        disk(local(0.54F * r, y * r), 0.13F * r, rgb(0x1b1d25));
      }
    }
  }

  Aabb extent_;
  float scale_;
  Vec2 origin_;  ///< In the window.
};

}  // namespace dungeon
