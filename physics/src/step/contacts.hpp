#pragma once

#include <cstdint>
#include <vector>

#include "parallel/worker_pool.hpp"
#include "simd/kernels.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// The pair must be cached, and not in contact. Returns the record's index, and emits nothing.
std::uint32_t open_contact(State& state, const ContactRecord& record);
/// Frees the record, and emits nothing.
void close_contact(State& state, std::uint32_t contact);
/// Likewise in a step, where the pair may have stayed cached only for its contact.
void close_and_drop(State& state, std::uint32_t contact);
/// Between steps: its `end` comes with the next.
void end_contact(State& state, std::uint32_t contact);
void end_contacts_of(State& state, std::uint32_t slot);

/// The gap within which a contact begins, or if there is one, past which it ends.
[[nodiscard]] inline float contact_gap(bool in_contact, float width, float slop) {
  return (in_contact ? tolerance::release : tolerance::touch) * width + slop;
}

/// Begins, refreshes and ends the contacts of the step's solid pairs, once the bodies have their
/// new poses.
class ContactUpdater {
 public:
  ContactUpdater(State& state, Frame& frame, WorkerPool& pool)
      : state_(state), frame_(frame), pool_(pool) {}

  void update();

 private:
  [[nodiscard]] float distance_of(const Constraint& constraint, float limit) const;
  /// What the kernel leaves undone. False for a link, or if the contact begins or ends.
  bool refresh(std::uint32_t index, float& deepest);
  void write_record(std::uint32_t index, std::uint32_t contact, float& deepest);
  /// On all threads. Leaves in `listed_` the constraints that need more.
  void refresh_all();
  void report_ricochets();
  void watch_link(const Constraint& link);
  void begin_or_end(std::uint32_t index);
  void end_one_way_contacts();
  /// `time` is within the bodies' last straight moves.
  void report(EventType type, const Constraint& constraint, std::uint32_t contact, float time);

  State& state_;
  Frame& frame_;
  WorkerPool& pool_;
  Buffer<float> end_distances_;  ///< By constraint.
  Buffer<std::uint32_t> listed_;
  std::vector<Finished> finished_;  ///< By chunk.
};

}  // namespace shove::detail
