#include "view/canvas.hpp"

#include <array>
#include <cstdio>
#include <optional>

#include "view/fonts.hpp"

namespace shove::editor {
namespace {

/// A tag goes at most this many points out of its way.
constexpr int max_tag_shift = 45;

Vec2 text_size(std::string_view words) {
  return vec(ImGui::CalcTextSize(words.data(), words.data() + words.size()));
}

ImVec2 whole(Vec2 pixel) { return {std::round(pixel.x), std::round(pixel.y)}; }

/// Points closer than a pixel would give ImGui's strokes spikes.
void extend_path(ImDrawList& list, Vec2 pixel) {
  if (list._Path.empty() || length(pixel - vec(list._Path.back())) > 0.7F) {
    list.PathLineTo(im(pixel));
  }
}

/// Clockwise on the screen, as ImGui's fills need.
void trace_outline(ImDrawList& list, const Camera& camera, const RoundedPolygon& shape) {
  const std::size_t count = shape.points.size();
  const float radius = shape.radius * camera.scale;
  const float degrees_per_segment = std::clamp(60 / std::sqrt(radius + 1), 1.0F, 30.0F);
  for (std::size_t index = count; index-- > 0;) {
    const Vec2 corner = shape.points[index];
    const float from = heading(shape.points[(index + 1) % count] - corner) - 90;
    const float to = heading(corner - shape.points[(index + count - 1) % count]) - 90;
    float turn = count == 1 ? 360 : std::fmod(from - to + 720, 360.0F);
    if (count > 1 && turn > 270) turn = 0;
    const int segments = radius > 0 ? static_cast<int>(turn / degrees_per_segment) + 1 : 1;
    for (int n = 0; n <= segments; ++n) {
      const float angle = from - turn * static_cast<float>(n) / static_cast<float>(segments);
      extend_path(list, camera.to_screen(corner + rotated({shape.radius, 0}, angle)));
    }
  }
  if (list._Path.Size > 1 && length(vec(list._Path[0]) - vec(list._Path.back())) < 0.7F) {
    list._Path.pop_back();
  }
}

bool covers_any(const Aabb& box, const std::vector<Aabb>& others) {
  return std::ranges::any_of(others, [&](const Aabb& other) { return overlaps(box, other); });
}

Vec2 half_plate(std::string_view words) { return text_size(words) * 0.5F + Vec2{px(4), px(1)}; }

/// The first clear place on the screen that way from `at`, or else to either side, or else behind.
/// With no way, the first is `at` itself.
template <class IsClear>
std::optional<Aabb> clear_place(Vec2 at, Vec2 half, Vec2 way, const Aabb& screen, IsClear clear) {
  const auto placed = [&](Vec2 towards, int shift) {
    Vec2 centre = at + towards * (half + px(static_cast<float>(5 + shift)));
    for (const int axis : {0, 1})
      centre[axis] = std::max(std::min(centre[axis], screen.max[axis] - half[axis]),
                              screen.min[axis] + half[axis]);
    return Aabb{centre - half, centre + half};
  };
  if (clear(placed(way, 0))) return placed(way, 0);
  if (way == Vec2{0, 0}) way = {0, -1};
  for (const Vec2 towards : {way, turned_left(way), -turned_left(way), -way}) {
    for (int shift = 0; shift <= max_tag_shift; shift += 3) {
      if (clear(placed(towards, shift))) return placed(towards, shift);
    }
  }
  return std::nullopt;
}

void draw_grid_axis(const Canvas& canvas, int axis, bool numbers) {
  const Camera& camera = canvas.camera;
  const Aabb view = camera.visible();
  const double spacing = grid_spacing(camera);
  // Bold lines fall on round numbers: every fourth for a spacing of 5, otherwise every fifth.
  const int period = std::fmod(std::log10(spacing) + 100.001, 1.0) > 0.5 ? 4 : 5;
  const auto first = static_cast<long long>(std::ceil(view.min[axis] / spacing));
  const auto last = std::min(static_cast<long long>(view.max[axis] / spacing), first + 1000);
  for (long long index = first; index <= last; ++index) {
    const double value = static_cast<double>(index) * spacing;
    Vec2 from = camera.screen.min;
    Vec2 to = camera.screen.max;
    from[axis] = std::floor(camera.to_screen(Vec2(static_cast<float>(value)))[axis]);
    to[axis] = from[axis] + 1;
    const float opacity = index == 0 ? 0.17F : index % period == 0 ? 0.08F : 0.035F;
    canvas.list->AddRectFilled(im(from), im(to), faded(palette::body, opacity));
    if (!numbers || index % period != 0) continue;
    // The bottom row belongs to the numbers of x.
    if (axis == 1 && from.y > camera.screen.max.y - px(36)) continue;
    std::array<char, 32> number{};
    std::snprintf(number.data(), number.size(), "%.7g", value);
    const Vec2 at = axis == 0 ? Vec2{from.x, to.y - px(19)} : from;
    canvas.list->AddText(whole(at + Vec2{px(4), px(1)}), faded(palette::dim, 0.6F), number.data());
  }
}

}  // namespace

void Canvas::line(Vec2 from, Vec2 to, ImU32 color, float width) const {
  list->AddLine(pixel(from), pixel(to), color, px(width));
}

void Canvas::dashed_line(Vec2 from, Vec2 to, ImU32 color) const {
  const float dashes = std::clamp(std::ceil(length(to - from) * camera.scale / px(9)), 1.F, 300.F);
  const Vec2 dash = (to - from) / dashes;
  for (int n = 0; n < static_cast<int>(dashes); ++n) {
    const Vec2 start = from + dash * static_cast<float>(n);
    line(start, start + dash * 0.55F, color);
  }
}

void Canvas::path(std::span<const Vec2> points, ImU32 color, float width) const {
  for (const Vec2 point : points) extend_path(*list, camera.to_screen(point));
  list->PathStroke(color, 0, px(width));
}

void Canvas::arrow(Vec2 from, Vec2 to, ImU32 color, float width) const {
  const Vec2 tail = camera.to_screen(from);
  const Vec2 tip = camera.to_screen(to);
  const float size = length(tip - tail);
  if (size < 1) return;
  const Vec2 head = (tip - tail) / size * std::min(px(5 + 2 * width), size);
  const Vec2 wing = Vec2{-head.y, head.x} * 0.45F;
  list->AddLine(im(tail - 0.5F), im(tip - head * 0.8F - 0.5F), color, px(width));
  list->AddTriangleFilled(im(tip), im(tip - head + wing), im(tip - head - wing), color);
}

void Canvas::dot(Vec2 at, ImU32 color, float radius) const {
  list->AddCircleFilled(pixel(at), px(radius), color, 10);
}

void Canvas::box(const Aabb& box, ImU32 stroke, ImU32 fill) const {
  const Aabb pixels = box_between(camera.to_screen(box.min), camera.to_screen(box.max));
  list->AddRectFilled(im(pixels.min), im(pixels.max), fill);
  list->AddRect(im(pixels.min), im(pixels.max), stroke, 0, 0, px(1));
}

void Canvas::polygon(const RoundedPolygon& shape, ImU32 stroke, float width, ImU32 fill) const {
  if (!overlaps(box_of(shape), camera.visible())) return;
  trace_outline(*list, camera, shape);
  if (fill != 0) list->AddConvexPolyFilled(list->_Path.Data, list->_Path.Size, fill);
  list->PathStroke(stroke, ImDrawFlags_Closed, px(width));
}

void Canvas::body(const Shape& shape, Pose pose, ImU32 stroke, float width, ImU32 fill) const {
  for (const RoundedPolygon& piece : outline(shape, pose)) polygon(piece, stroke, width, fill);
}

void Canvas::label(Vec2 at, std::string_view words, ImU32 color, bool on_plate) const {
  want_glyphs(words);
  const Vec2 centre = camera.to_screen(at);
  const Aabb place{centre - half_plate(words), centre + half_plate(words)};
  if (!covers_any(place, written_)) write(place, words, color, on_plate);
}

void Canvas::tag(Vec2 at, Vec2 direction, std::string_view words, ImU32 color) const {
  const Vec2 pixel = camera.to_screen(at);
  if (!holds(camera.screen, pixel)) return;
  want_glyphs(words);
  const float longer = std::max(std::abs(direction.x), std::abs(direction.y));
  const Vec2 way = longer > 0 ? Vec2{direction.x, -direction.y} / longer : Vec2{0, 0};
  for (const bool choosy : {longer > 0, false}) {
    const auto place = clear_place(pixel, half_plate(words), way, camera.screen, [&](Aabb box) {
      return !covers_any(box, written_) && !(choosy && covers_any(box, kept_clear_));
    });
    if (place) return write(*place, words, color, true);
  }
}

void Canvas::write(const Aabb& pixels, std::string_view words, ImU32 color, bool on_plate) const {
  written_.push_back(pixels);
  if (on_plate)
    list->AddRectFilled(im(pixels.min), im(pixels.max), faded(palette::backdrop, 0.85F), px(3));
  list->AddText(whole(centre_of(pixels) - text_size(words) * 0.5F), color, words.data(),
                words.data() + words.size());
}

void Canvas::keep_clear(const Aabb& box) const {
  kept_clear_.push_back(box_between(camera.to_screen(box.min), camera.to_screen(box.max)));
}

bool Canvas::is_clear(Vec2 at) const {
  return !covers_any({camera.to_screen(at), camera.to_screen(at)}, kept_clear_);
}

void Canvas::grid(bool numbers) const {
  draw_grid_axis(*this, 0, numbers);
  draw_grid_axis(*this, 1, numbers);
}

double grid_spacing(const Camera& camera) { return round_up_nicely(px(24) / camera.scale); }

}  // namespace shove::editor
