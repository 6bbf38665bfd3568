#include <span>
#include <stdexcept>
#include <vector>

#include <shove/shove.h>

#include "bench/peers.hpp"
#include "bench/shove_engine.hpp"

namespace shove::bench {
namespace {

void must(shove_status status) {
  if (status != SHOVE_OK) throw std::runtime_error(shove_last_error());
}

/// Shove through the shared C library, one call for each body.
class CEngine final : public Engine {
 public:
  CEngine(const Workload& workload, const Settings& settings) : ids_(workload.bodies.size()) {
    Snapshot made;
    ShoveEngine(workload, settings).world.save(made);
    const std::vector<std::byte> bytes = made.to_bytes();
    shove_snapshot* snapshot = nullptr;
    must(shove_snapshot_create(&snapshot));
    must(shove_snapshot_from_bytes(snapshot, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                   static_cast<std::uint32_t>(bytes.size())));
    must(shove_world_create(nullptr, &world_));
    must(shove_world_restore(world_, snapshot));
    must(shove_snapshot_destroy(snapshot));
    must(shove_world_bodies(world_, ids_.data(), static_cast<std::uint32_t>(ids_.size()), nullptr));
  }
  CEngine(const CEngine&) = delete;
  CEngine& operator=(const CEngine&) = delete;
  ~CEngine() override { shove_world_destroy(world_); }

  void set_velocity(std::size_t body, Vec2 velocity) override {
    must(shove_world_set_velocity(world_, ids_[body], {velocity.x, velocity.y}));
  }
  [[nodiscard]] Vec2 position(std::size_t body) const override {
    shove_vec2 at{};
    must(shove_world_position(world_, ids_[body], &at));
    return {at.x, at.y};
  }
  [[nodiscard]] float angle(std::size_t body) const override {
    float degrees = 0;
    must(shove_world_angle(world_, ids_[body], &degrees));
    return degrees;
  }
  void replace(std::size_t body) override {
    shove_body_def def{};
    const shove_body_id old = ids_[body];
    must(shove_world_body(world_, old, &def));
    must(shove_world_remove(world_, old, nullptr));
    must(shove_world_add(world_, &def, &ids_[body]));
  }
  void step() override { must(shove_world_step(world_)); }
  [[nodiscard]] bool casts_into_something(Vec2 from, Vec2 move) const override {
    bool found = false;
    must(
        shove_world_cast_ray(world_, {from.x, from.y}, {move.x, move.y}, nullptr, &found, nullptr));
    return found;
  }

 private:
  std::vector<shove_body_id> ids_;
  shove_world* world_ = nullptr;
};

}  // namespace

std::unique_ptr<Engine> make_shove_c(const Workload& workload, int threads) {
  return std::make_unique<CEngine>(workload, Settings{.threads = threads});
}

}  // namespace shove::bench
