#pragma once

#include <span>
#include <string>

#include <doctest/doctest.h>
#include <shove/shove.h>
#include <shove/shove.hpp>

namespace shove::c_test {

inline void ok(shove_status status) { REQUIRE_MESSAGE(status == SHOVE_OK, shove_last_error()); }

inline bool operator==(shove_vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }

inline bool same(shove_body_id a, BodyId b) {
  return a % SHOVE_INDEX_LIMIT == b.index && a / SHOVE_INDEX_LIMIT == b.generation;
}

struct CWorld {
  CWorld() { ok(shove_world_create(nullptr, &world)); }
  CWorld(const CWorld&) = delete;
  CWorld& operator=(const CWorld&) = delete;
  ~CWorld() { shove_world_destroy(world); }

  shove_body_id add(shove_body_def body) const {
    shove_body_id id = 0;
    ok(shove_world_add(world, &body, &id));
    return id;
  }

  shove_body_id add_disk(shove_vec2 position) const {
    shove_body_def body = shove_default_body_def();
    body.position = position;
    return add(body);
  }

  void load_busy_scene() const {
    shove_map* map = nullptr;
    shove_map_data level{};
    ok(shove_map_create(SHOVE_SOURCE_DIR "/tests/bindings/busy.json", nullptr, &map));
    ok(shove_map_contents(map, &level));
    ok(shove_world_set_settings(world, &level.settings));
    ok(shove_map_add_to(map, world, nullptr, nullptr));
    ok(shove_map_destroy(map));
  }

  /// Through a snapshot's bytes, which the C layer does not convert.
  [[nodiscard]] World in_cpp() const {
    shove_snapshot* snapshot = nullptr;
    const std::uint8_t* bytes = nullptr;
    std::uint32_t count = 0;
    ok(shove_snapshot_create(&snapshot));
    ok(shove_world_save(world, snapshot));
    ok(shove_snapshot_to_bytes(snapshot, &bytes, &count));
    World twin;
    twin.restore(Snapshot::from_bytes(std::as_bytes(std::span(bytes, count))));
    ok(shove_snapshot_destroy(snapshot));
    return twin;
  }

  shove_world* world = nullptr;
};

}  // namespace shove::c_test
