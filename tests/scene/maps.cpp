#include "maps.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>

#include <shove/geometry.hpp>

namespace shove::scene::testing {

void MapFolder::write(const std::string& name, const std::string& text) const {
  create_directories((path() / name).parent_path());
  remove(path() / name);
  std::ofstream(path() / name, std::ios::binary) << text;
}

ImportedMap MapFolder::import(const std::string& text, const MapOptions& options) const {
  write("m.tmx", text);
  return import_map(path() / "m.tmx", options);
}

void MapFolder::check_refusal(const std::string& text, const std::string& start,
                              const std::string& cause, const MapOptions& options) const {
  std::string message = "not refused";
  try {
    static_cast<void>(import(text, options));
  } catch (const Error& error) {
    message = error.what();
  }
  INFO(message, " should have ", start, " and ", cause);
  CHECK(message.starts_with((path() / start).string()));
  CHECK(message.find(cause) != std::string::npos);
}

std::string xml_map(const std::string& content, const std::string& attributes) {
  return "<map " + attributes + ">\n" + content + "\n</map>";
}

std::string object_layer(const std::string& objects) {
  return R"(<objectgroup name="walls">)" + objects + "</objectgroup>";
}

std::string tile_layer(const std::string& name, const std::string& gids, int height) {
  const auto width = (std::ranges::count(gids, ',') + 1) / height;
  return "<layer name='" + name + "' width='" + std::to_string(width) + "' height='" +
         std::to_string(height) + "'><data encoding='csv'>" + gids + "</data></layer>";
}

std::string tileset(const std::string& tiles, const std::string& attributes) {
  return "<tileset firstgid='1' name='set' tilecount='8' columns='4' " + attributes +
         "><image source='set.png'/>" + tiles + "</tileset>";
}

std::string with_property(const std::string& name, const std::string& value) {
  return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

int bodies_at(const ImportedMap& map, Vec2 pixel) {
  return static_cast<int>(std::ranges::count_if(map.scene.bodies, [&](const Body& body) {
    return contains(body.def.shape, body.def.pose(), pixel / Vec2{16, -16});
  }));
}

double pixel_area(const ImportedMap& map) {
  double area = 0;
  for (const Body& body : map.scene.bodies) {
    for (const auto& [points, radius] : outline(body.def.shape, {})) {
      area += std::numbers::pi * radius * radius;
      for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 a = points[i];
        const Vec2 b = points[(i + 1) % points.size()];
        area += (a.x * b.y - a.y * b.x) / 2 + radius * std::hypot(a.x - b.x, a.y - b.y);
      }
    }
  }
  return area * 256;
}

void check_extent(const ImportedMap& map, Vec2 top_left, Vec2 bottom_right) {
  Vec2 low{1e9, 1e9};
  Vec2 high = -low;
  for (const Body& body : map.scene.bodies) {
    const Aabb box = bounding_box(body.def.shape, body.def.pose());
    low = {std::min(low.x, 16 * box.min.x), std::min(low.y, -16 * box.max.y)};
    high = {std::max(high.x, 16 * box.max.x), std::max(high.y, -16 * box.min.y)};
  }
  INFO("expected ", top_left.x, ",", top_left.y, " to ", bottom_right.x, ",", bottom_right.y,
       ", found ", low.x, ",", low.y, " to ", high.x, ",", high.y);
  CHECK(std::hypot(low.x - top_left.x, low.y - top_left.y) < 1e-3F);
  CHECK(std::hypot(high.x - bottom_right.x, high.y - bottom_right.y) < 1e-3F);
}

void check_reported(const ImportedMap& map, const std::string& part) {
  std::string report;
  for (const std::string& line : map.report) report += line + '\n';
  INFO(report, " should have ", part);
  CHECK(report.find(part) != std::string::npos);
}

}  // namespace shove::scene::testing
