#include <array>
#include <memory>
#include <vector>

#include "choices.hpp"
#include "targets.hpp"
#include "values.hpp"

namespace shove::fuzz {
namespace {

using c::to_c;

/// Makes the calls that a careless C program might: with nulls, stale ids and wrong enums.
class CGame {
 public:
  explicit CGame(std::string_view bytes) : choose_(bytes) {
    shove_world_create(nullptr, &world_);
    shove_snapshot_create(&snapshot_);
  }
  CGame(const CGame&) = delete;
  CGame& operator=(const CGame&) = delete;
  ~CGame() {
    shove_world_destroy(world_);
    shove_recorder_destroy(recorder_);
    shove_snapshot_destroy(snapshot_);
  }

  void play() {
    for (int calls = 0; calls < 200 && !choose_.used_up(); ++calls) {
      const shove_hash before = hash();
      const unsigned pick = choose_.below(48);
      const shove_status status = pick < 18   ? change(pick)
                                  : pick < 30 ? run(pick - 18)
                                              : ask(pick - 30);
      if (status == SHOVE_OK) continue;
      promise(status == SHOVE_REFUSED, shove_last_error());
      promise(*shove_last_error() != 0 && hash() == before,
              "a refusal says why, and changes nothing");
    }
  }

 private:
  [[nodiscard]] shove_hash hash() const {
    shove_hash value = 0;
    shove_world_hash(world_, &value);
    return value;
  }

  template <class T>
  T* or_null(T* pointer) {
    return choose_.one_in(32) ? nullptr : pointer;
  }
  /// Lasts until the end. Each has a block of its own, so that ASan sees an overrun.
  template <class T>
  T* kept(T value) {
    auto held = std::make_shared<T>(value);
    if constexpr (requires { value.reserved; }) held->reserved[0] = choose_.one_in(64);
    held_.push_back(held);
    return or_null(held.get());
  }
  template <class T>
  T* out() {
    return kept(T{});
  }
  template <class T>
  T* room(std::uint32_t capacity) {
    auto held = std::make_shared<std::vector<T>>(capacity);
    held_.push_back(held);
    return or_null(held->data());
  }

  shove_world* world() { return or_null(world_); }
  shove_vec2 point() { return to_c(choose_.point(5)); }
  shove_pose pose() { return to_c(choose_.pose()); }
  std::int32_t enum_of(unsigned count) {
    return choose_.one_in(16) ? static_cast<std::int32_t>(choose_.byte()) - 128
                              : static_cast<std::int32_t>(choose_.below(count));
  }
  shove_body_id id() {
    const shove_body_id known = ids_[choose_.below(ids_.size())];
    return choose_.one_in(16) ? known ^ (1ULL << choose_.below(64)) : known;
  }

  shove_shape shape() {
    shove_shape made = to_c(choose_.shape(), store_);
    if (choose_.one_in(8)) made.type = enum_of(6);
    if (choose_.one_in(32))
      made = {
          .type = enum_of(6), .point_count = choose_.byte() << 4U, .part_count = choose_.byte()};
    return made;
  }
  shove_body_def* body() {
    shove_body_def def = to_c(choose_.body(), shape());
    if (choose_.one_in(8)) def.sensor = def.has_attach = true;
    def.attach.to = id();
    return kept(def);
  }
  shove_query_filter* filter() {
    return kept(
        shove_query_filter{choose_.byte(), id(), choose_.one_in(2), choose_.one_in(2), enum_of(3)});
  }

  static void on_contact(const shove_contact* contact, void* context) {
    auto& game = *static_cast<CGame*>(context);
    promise(shove_world_destroy(game.world_) == SHOVE_REFUSED, "a world outlives its step");
    if (game.choose_.one_in(2)) shove_world_remove(game.world_, contact->a, nullptr);
    const unsigned pick = game.choose_.below(36);
    pick < 18 ? game.change(pick) : game.ask(pick - 18);
  }

  // The order of a call's arguments is the compiler's, so kept inputs may mean other calls
  // elsewhere.
  shove_status change(unsigned pick) {
    switch (pick) {
      case 0:
        return shove_world_remove(world(), id(), out<bool>());
      case 1:
        return shove_world_set_body(world(), id(), body());
      case 2:
        return shove_world_set_position(world(), id(), point());
      case 3:
        return shove_world_set_velocity(world(), id(), point());
      case 4:
        return shove_world_set_angle(world(), id(), choose_.angle());
      case 5:
        return shove_world_set_mass(world(), id(), choose_.number(0, 9));
      case 6:
        return shove_world_set_enabled(world(), id(), choose_.one_in(2));
      case 7:
        return shove_world_set_attachment(world(), id(), kept(shove_attachment{id(), point()}));
      case 8:
        return shove_world_set_pair_rule(
            world(), id(), id(), kept(shove_pair_rule{choose_.one_in(2), choose_.number(0, 4)}));
      case 9:
        return shove_world_set_callbacks(
            world(), id(),
            kept(shove_callbacks{on_contact, or_null(on_contact), on_contact, this}));
      case 10:
        return shove_world_shift_origin(world(), point());
      case 11: {
        const std::array ids{id(), id(), id()};
        const std::array velocities{point(), point(), point()};
        return shove_world_set_velocities(world(), or_null(ids.data()), choose_.below(4),
                                          or_null(velocities.data()));
      }
      case 12: {
        shove_settings settings = to_c(choose_.settings());
        settings.solver = enum_of(2);
        return shove_world_set_settings(world(), kept(settings));
      }
      case 13: {
        const shove_body_id which = id();
        shove_body_def def{};
        const shove_status status = shove_world_body(world_, which, &def);
        return status == SHOVE_OK ? shove_world_set_body(world_, id(), &def) : status;
      }
      default:
        return shove_world_add(world(), body(), or_null(&ids_[choose_.below(ids_.size())]));
    }
  }

  shove_status run(unsigned pick) {
    switch (pick) {
      case 0:
        return shove_world_save(world(), or_null(snapshot_));
      case 1:
        return shove_world_restore(world(), or_null(snapshot_));
      case 2: {
        const std::uint8_t* bytes = nullptr;
        std::uint32_t count = 0;
        shove_snapshot_to_bytes(snapshot_, &bytes, &count);
        return shove_snapshot_from_bytes(snapshot_, or_null(bytes), count >> choose_.below(2));
      }
      case 3:
        shove_recorder_destroy(std::exchange(recorder_, nullptr));
        return shove_recorder_create(
            world(), kept(shove_recorder_options{choose_.number(0, 1), choose_.byte() << 12U}),
            or_null(&recorder_));
      case 4:
        return shove_recorder_name(recorder_, id(), or_null("a\xff"));
      case 5:
        return shove_recorder_mark(recorder_, or_null("%s"), id());
      case 6:
        return shove_recorder_status(recorder_, out<shove_recorder_state>());
      case 7:
        return shove_world_step_traced(world(), out<shove_trace>());
      default:
        return shove_world_step(world());
    }
  }

  shove_status ask(unsigned pick) {
    const std::uint32_t most = choose_.below(4);
    auto* const count = out<std::uint32_t>();
    switch (pick) {
      case 0:
        return shove_world_bodies(world(), room<shove_body_id>(most), most, count);
      case 1:
        return shove_world_bodies_at(world(), point(), filter(), room<shove_body_id>(most), most,
                                     count);
      case 2:
        return shove_world_bodies_in(world(), {point(), point()}, filter(),
                                     room<shove_body_id>(most), most, count);
      case 3:
        return shove_world_bodies_overlapping(world(), kept(shape()), pose(), filter(),
                                              room<shove_body_id>(most), most, count);
      case 4:
        return shove_world_cast_ray(world(), point(), point(), filter(), out<bool>(),
                                    out<shove_hit>());
      case 5:
        return shove_world_cast_shape_all(world(), kept(shape()), pose(), point(), filter(),
                                          room<shove_hit>(most), most, count);
      case 6:
        return shove_world_free_place(world(), kept(shape()), pose(), choose_.number(0, 3),
                                      filter(), out<bool>(), out<shove_vec2>());
      case 7:
        return shove_world_separation(world(), id(), id(), out<shove_separation>());
      case 8:
        return shove_world_overlaps(world(), room<shove_overlap>(most), most, count);
      case 9:
        return shove_world_pair_rules(world(), room<shove_ruled_pair>(most), most, count);
      case 10:
        return shove_world_pair_role(world(), id(), id(), out<shove_pair_role>());
      case 11:
        return shove_world_events(world(), out<const shove_event*>(), count);
      case 12:
        return shove_world_contacts(world(), out<const shove_contact*>(), count);
      case 13:
        return shove_world_draw(
            world(),
            kept(shove_draw_options{choose_.one_in(2), {point(), point()}, true, true, true}),
            out<const shove_figure*>(), count);
      case 14:
        return shove_world_survey(world(), out<shove_trace>());
      case 15:
        return shove_world_read_poses(world(), or_null(ids_.data()), most, choose_.number(0, 1),
                                      room<shove_pose>(most));
      case 16:
        return shove_shape_separation(kept(shape()), pose(), kept(shape()), pose(),
                                      out<shove_separation>());
      default:
        return shove_shape_minkowski_difference(kept(shape()), pose(), enum_of(2), kept(shape()),
                                                pose(), enum_of(2), room<shove_vec2>(most), most,
                                                count, out<float>());
    }
  }

  Choices choose_;
  c::Store store_;
  std::vector<std::shared_ptr<void>> held_;
  std::array<shove_body_id, 12> ids_{};
  shove_world* world_ = nullptr;
  shove_snapshot* snapshot_ = nullptr;
  shove_recorder* recorder_ = nullptr;
};

}  // namespace

bool try_c(std::string_view bytes) {
  CGame(bytes).play();
  return true;
}

}  // namespace shove::fuzz
