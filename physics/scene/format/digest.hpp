#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include <shove/body.hpp>

namespace shove::scene {

/// A fast hash of values, to notice changes. It is the same on every platform.
class Digest {
 public:
  template <class... Values>
  Digest& add(const Values&... values) {
    (mix(values), ...);
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void mix(Whole whole) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    value_ = (value_ + golden_ratio + static_cast<std::uint64_t>(whole)) * golden_ratio;
    value_ ^= value_ >> 32U;
  }
  void mix(float number) { mix(std::bit_cast<std::uint32_t>(number)); }
  void mix(Vec2 vector) { add(vector.x, vector.y); }
  void mix(const std::array<Vec2, 2>& vectors) { add(vectors[0], vectors[1]); }
  void mix(BodyId id) { add(id.index, id.generation); }
  void mix(const Aabb& box) { add(box.min, box.max); }
  void mix(const Hinge& hinge) {
    add(hinge.pivot, hinge.limits, hinge.closed_angle, hinge.closing_speed, hinge.locked);
  }
  void mix(const Disk& disk) { mix(disk.radius); }
  static void mix(GridAxis /*has_no_members*/) {}
  void mix(const Box& box) { mix(box.size); }
  void mix(const Capsule& capsule) { add(capsule.length, capsule.radius); }
  void mix(const Polygon& polygon) { mix(polygon.points); }
  void mix(const Part& part) { add(part.shape, part.pose.position, part.pose.angle); }
  void mix(const Compound& compound) { mix(compound.parts); }
  void mix(std::string_view text) {
    for (const char c : text) mix(static_cast<unsigned char>(c));
  }
  template <class Item>
  void mix(const std::vector<Item>& items) {
    mix(items.size());
    for (const Item& item : items) mix(item);
  }
  template <class Item>
  void mix(const std::optional<Item>& item) {
    if (item) mix(*item);
  }
  template <class... Kinds>
  void mix(const std::variant<Kinds...>& choice) {
    std::visit([&](const auto& chosen) { add(choice.index(), chosen); }, choice);
  }

  std::uint64_t value_ = 0;
};

}  // namespace shove::scene
