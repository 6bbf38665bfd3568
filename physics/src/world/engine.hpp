#pragma once

#include <memory>
#include <vector>

#include <shove/world.hpp>

#include "step/stepper.hpp"
#include "step/walls.hpp"
#include "world/callbacks.hpp"
#include "world/continuation.hpp"

namespace shove::detail {

/// What a World holds. Its methods take values that are already checked.
struct Engine {
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  State state;
  PairCache cache{state};
  Stepper stepper{state, cache};
  CallbackQueue callbacks;
  bool in_callbacks = false;
  std::vector<Contact> contact_list;
  std::vector<const ContactRecord*> contact_records;
  bool contacts_listed = false;  ///< `contact_list` is up to date.
  Nearby near;                   ///< Scratch for queries.
  std::vector<std::weak_ptr<Journal>> journals;

  void set_settings(const Settings& settings);
  /// Takes a free slot, or makes one.
  std::uint32_t claim_slot();
  void fill_slot(std::uint32_t slot, const BodyDef& def);
  void set_rule(std::uint32_t a, std::uint32_t b, PairRule rule);
  [[nodiscard]] BodyDef def_of(std::uint32_t slot) const;
  void change(std::uint32_t slot, const BodyDef& before, const BodyDef& after);
  void set_velocity(std::uint32_t slot, Vec2 velocity) {
    state.bodies[slot].velocity = velocity;
    state.wake(slot);
    if (state.bodies[slot].inverse_mass == 0) update_wall_status(state, cache, slot);
  }

  /// Throws Error for a stale id.
  [[nodiscard]] std::uint32_t slot_of(BodyId id) const {
    if (!state.holds(id)) refuse_id(id);
    return id.index;
  }
  /// Call after every change to the world.
  template <typename Tell>
  void changed(Tell tell) {
    contacts_listed = false;
    tell_journals(tell);
  }
  template <typename Tell>
  void tell_journals(Tell tell) {
    if (journals.empty()) return;
    std::erase_if(journals, [](const std::weak_ptr<Journal>& weak) { return weak.expired(); });
    for (const std::weak_ptr<Journal>& weak : journals) tell(*weak.lock());
  }

 private:
  [[noreturn]] static void refuse_id(BodyId id);
  void write_shape(std::uint32_t slot, const BodyDef& def);
  void write_fields(std::uint32_t slot, const BodyDef& def);
  void place_sides();
};

struct WorldAccess {
  static const std::shared_ptr<Engine>& engine(const World& world) { return world.engine_; }
  /// Another view of the same engine.
  static World view(std::shared_ptr<Engine> engine) { return World(std::move(engine)); }
};

}  // namespace shove::detail
