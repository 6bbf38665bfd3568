#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <string_view>

#include <shove/shove.hpp>

namespace shove::fuzz {

/// Values out of a fuzzer's bytes: mostly those of a crowded room, and now and then an extreme or
/// a wrong one. Past the end, every byte is 0.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : characters(bytes.starts_with('C')), bytes_(bytes) {}

  /// Whether to choose the fields and calls for characters too. More choices in every input would
  /// change what the kept ones mean.
  const bool characters;

  [[nodiscard]] bool used_up() const { return bytes_.empty(); }

  unsigned byte() {
    if (bytes_.empty()) return 0;
    const auto value = static_cast<unsigned char>(bytes_.front());
    bytes_.remove_prefix(1);
    return value;
  }
  unsigned below(std::size_t count) { return static_cast<unsigned>(byte() % count); }
  bool one_in(unsigned count) { return below(count) == count - 1; }

  /// Mostly from `low` to `high`.
  float number(float low, float high) {
    using Limits = std::numeric_limits<float>;
    constexpr std::array extremes{0.0F,
                                  -1.0F,
                                  1e-18F,
                                  min_size,
                                  1e-3F,
                                  1e3F,
                                  1e6F,
                                  max_magnitude,
                                  -max_magnitude,
                                  1e18F,
                                  Limits::denorm_min(),
                                  Limits::max(),
                                  Limits::infinity(),
                                  Limits::quiet_NaN()};
    constexpr unsigned ordinary = 248;
    const unsigned pick = byte();
    if (pick > ordinary) return extremes[below(extremes.size())];
    return low + (high - low) * static_cast<float>(pick) / ordinary;
  }
  Vec2 point(float reach) { return Vec2{number(-reach, reach), number(-reach, reach)}; }
  float angle() { return one_in(2) ? number(-360, 360) : 0; }
  Pose pose() { return {point(3.875F), angle()}; }

  ConvexShape convex() {
    const auto size = [&] { return number(0.125F, 4); };
    switch (below(4)) {
      case 0:
        return Disk{size() / 2};
      case 1:
        return Box{Vec2{size(), size()}};
      case 2:
        return Capsule{size(), size() / 4};
      default:
        Polygon polygon;
        polygon.points.resize(3 + below(2));
        for (Vec2& corner : polygon.points) corner = point(2);
        return polygon;
    }
  }

  Shape shape() {
    if (!one_in(6)) return std::visit([](const auto& kind) { return Shape(kind); }, convex());
    Compound compound;
    compound.parts.resize(below(4));
    for (Part& part : compound.parts) part = {convex(), {point(1), angle()}};
    return compound;
  }

  BodyDef body() {
    BodyDef def{shape(), point(3.875F), angle()};
    def.mass = one_in(4) ? infinite_mass : number(0.1F, 100);
    if (one_in(2)) def.velocity = point(62);
    for (unsigned traits = below(4); traits > 0; --traits) add_trait(def);
    return def;
  }

  Settings settings() {
    Settings chosen;
    if (one_in(2)) chosen.bounds = Aabb{point(1) - 4.0F, point(1) + 4.0F};
    if (one_in(4)) chosen.steps_per_second = number(1, 249);
    chosen.solver = one_in(5) ? Solver::pairwise : Solver::robust;
    chosen.broad_phase = one_in(5) ? BroadPhase::brute_force : BroadPhase::sweep;
    chosen.iterations = static_cast<int>(below(9));
    chosen.threads = one_in(16) ? 2 : 1;
    chosen.crush_ratio = number(0, 20);
    for (bool* on : {&chosen.push, &chosen.bounce, &chosen.events, &chosen.continuous,
                     &chosen.sleep, &chosen.simd}) {
      *on = !one_in(6);
    }
    return chosen;
  }

 private:
  void add_character_trait(BodyDef& def) {
    switch (below(8)) {
      case 0:
        def.layers = 1 + below(3);
        def.pushed_by = below(4);
        break;
      case 1:
        def.one_way = point(1);
        break;
      case 2:
        def.axis = one_in(2) ? BodyAxis(GridAxis{}) : BodyAxis(point(1));
        break;
      case 3:
        def.corner_slip = number(0, 1);
        break;
      case 4:
        def.softness = number(0, 0.9F);
        break;
      case 5:
        def.separation_speed = number(0.1F, 20);
        break;
      case 6:
        def.sensor = def.carries = true;
        def.surface_velocity = point(8);
        break;
      default:
        def.sensor = def.senses_sensors = true;
    }
  }

  void add_trait(BodyDef& def) {
    const unsigned pick = byte();
    if (characters && pick >= 100) return add_character_trait(def);
    switch (pick % 10) {
      case 0:
        def.turns = true;
        break;
      case 1:
        def.bounce = number(0, 1);
        break;
      case 2:
        def.angular_velocity = number(-720, 720);
        break;
      case 3:
        def.friction = number(0, 2);
        break;
      case 4:
        def.floor_friction = number(0, 50);
        break;
      case 5:
        def.strength = number(0, 500);
        break;
      case 6:
        def.sensor = true;
        break;
      case 7:
        def.enabled = false;
        break;
      case 8:
        def.layers = below(4);
        def.mask = below(4);
        break;
      default:
        def.hinge = Hinge{def.position + point(1), {}, angle(), number(0, 200), one_in(5)};
        if (one_in(2)) def.hinge->limits = point(180);
    }
  }

  std::string_view bytes_;
};

}  // namespace shove::fuzz
