#pragma once

#include <optional>
#include <span>
#include <vector>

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

/// What a step did to two solid bodies.
struct Encounter {
  ContactRecord record;  ///< Without its depth.
  float gap = 0;         ///< Along the normal, at the start.
  std::optional<float>
      distance{};         ///< At the end, if that is known well enough to keep its contact.
  bool decisive = false;  ///< And well enough to begin or end one.
};

/// Begins, refreshes and ends the contacts of solid pairs, once the bodies have their new poses.
class ContactUpdater {
 public:
  ContactUpdater(State& state, Frame& frame) : state_(state), frame_(frame) {}

  /// For the pairs of these constraints. The kernels have refreshed the others.
  void update(std::span<const std::uint32_t> ids);
  /// For encounters in order of slots.
  void update(std::span<const Encounter> encounters);

 private:
  [[nodiscard]] Encounter encounter_of(std::uint32_t a, std::uint32_t b) const;
  void update(const Encounter& encounter);
  void find_passed_walls();
  void report_passed_walls();
  /// `time` is within the bodies' last straight moves.
  void report(EventType type, std::uint32_t contact, float time);

  State& state_;
  Frame& frame_;
  std::vector<std::uint64_t> pairs_;
  std::vector<Fold> passed_;
};

}  // namespace shove::detail
