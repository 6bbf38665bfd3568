#pragma once

#include <memory>
#include <vector>

#include <shove/world.hpp>

#include "step/stepper.hpp"
#include "step/walls.hpp"
#include "world/callbacks.hpp"
#include "world/continuation.hpp"
#include "world/snapshots.hpp"

namespace shove::detail {

struct PlaceSearchMemory;

/// What a World holds. Its methods take values that are already checked.
struct Engine {
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  State state;
  PairCache cache{state};
  Stepper stepper{state, cache};
  SnapshotKeeper snapshots{state};
  CallbackQueue callbacks;
  bool in_callbacks = false;
  std::vector<Contact> contact_list;
  std::vector<const ContactRecord*> contact_records;
  bool contacts_listed = false;  ///< `contact_list` is up to date.
  // Scratch for queries.
  Nearby inner_near;  ///< For a search while a query goes through `near`.
  Nearby near;
  Buffer<CachedPair> neighbours;
  std::shared_ptr<PlaceSearchMemory> place_search;
  /// With the plain pointer, since locking for each velocity would cost more than noting it.
  struct Attached {
    std::weak_ptr<Journal> weak;
    Journal* journal = nullptr;
  };
  std::vector<Attached> journals;

  void set_settings(const Settings& settings);
  /// Takes a free slot, or makes one.
  std::uint32_t claim_slot();
  void fill_slot(std::uint32_t slot, const BodyDef& def);
  void set_rule(std::uint32_t a, std::uint32_t b, PairRule rule);

  void change(std::uint32_t slot, const BodyDef& before, const BodyDef& after);
  void shift_origin(Vec2 origin);
  /// Throws Error unless the sensor in `slot`, or a new one for `none`, may be attached so.
  void check_attachment(std::uint32_t slot, const Attachment& attach) const;
  /// An attached sensor with the pose that it gets: its seat, unless it was following that body
  /// before.
  [[nodiscard]] BodyDef seated(BodyDef def, const BodyDef* before) const;
  void set_velocity(std::uint32_t slot, Vec2 velocity) {
    snapshots.note_change(slot);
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
    std::erase_if(journals, [](const Attached& attached) { return attached.weak.expired(); });
    // By index, as a journal may make calls that drop another.
    for (std::size_t i = 0; i < journals.size(); ++i) {  // NOLINT(modernize-loop-convert)
      if (const std::shared_ptr<Journal> journal = journals[i].weak.lock()) tell(*journal);
    }
  }

 private:
  [[noreturn]] static void refuse_id(BodyId id);
  void write_shape(std::uint32_t slot, const BodyDef& def);
  void write_fields(std::uint32_t slot, const BodyDef& def);
  void place_side(std::uint32_t slot);
  void place_sides();
};

[[nodiscard]] BodyDef def_of(const State& state, std::uint32_t slot);
/// With the default shape in place of its own, which may be dear to copy.
[[nodiscard]] BodyDef shapeless_def_of(const State& state, std::uint32_t slot);
/// Ordered by id.
[[nodiscard]] std::vector<RuledPair> rules_of(const State& state);

struct WorldAccess {
  static const std::shared_ptr<Engine>& engine(const World& world) { return world.engine_; }
  /// Another view of the same engine.
  static World view(std::shared_ptr<Engine> engine) { return World(std::move(engine)); }
};

}  // namespace shove::detail
