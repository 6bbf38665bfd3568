#include <algorithm>
#include <vector>

#include <shove/shove.hpp>

#include "game.hpp"

namespace shove::bench::frame {
namespace {

class ShovePhysics final : public Physics {
 public:
  void spawn(std::size_t body, Kind kind, Vec2 position, Vec2 velocity) override {
    constexpr std::array<float, 6> masses{80, 20, 1, infinite_mass, infinite_mass, 1};
    world_.remove(ids_[body]);
    ids_[body] =
        world_.add({.shape = Disk{species[kind].radius},
                    .position = position,
                    .mass = masses[kind],
                    .velocity = velocity,
                    .user = kind,
                    .sensor = kind == bullet || kind >= pickup,
                    .layers = species[kind].layers,
                    .mask = species[kind].mask,
                    .pushed_by = kind == hero ? ~enemy_layer : all_layers,
                    .softness = kind == enemy ? 0.3F : 0,
                    .attach = kind == aura ? std::optional(Attachment{ids_[0]}) : std::nullopt,
                    .reports = kind == enemy || kind == pillar ? 0 : all_layers});
  }
  void steer(std::span<const Vec2> velocities) override {
    world_.set_velocities(std::span(ids_).first(velocities.size()), velocities);
  }
  void read(std::span<Pose> poses) override {
    world_.read_poses(std::span(ids_).first(poses.size()), poses);
  }
  std::size_t step() override {
    world_.step();
    return std::ranges::count(world_.events(), EventType::begin, &Event::type);
  }
  std::size_t enemies_at_hero() override {
    world_.contacts_of(ids_[0], contacts_);
    return std::ranges::count(contacts_, enemy, &Contact::user_b);
  }
  std::size_t enemies_within(Vec2 centre, float radius) override {
    world_.bodies_overlapping(Disk{radius}, {centre}, found_, {.mask = enemy_layer});
    return found_.size();
  }
  bool has_nearest(Vec2 point, float max_distance) override {
    return world_.nearest(point, max_distance, {.mask = enemy_layer}).has_value();
  }
  [[nodiscard]] std::uint64_t hash() const override { return world_.hash(); }

 private:
  World world_;
  std::vector<BodyId> ids_ = std::vector<BodyId>(body_count);
  std::vector<Contact> contacts_;
  std::vector<BodyId> found_;
};

}  // namespace

std::unique_ptr<Physics> make_shove() { return std::make_unique<ShovePhysics>(); }

}  // namespace shove::bench::frame
