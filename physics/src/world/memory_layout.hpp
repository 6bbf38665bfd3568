#pragma once

#include <tuple>

#include "world/bytes.hpp"
#include "world/continuation.hpp"

// What a world remembers between steps, member by member. A snapshot's bytes and a scene's `state`
// block are both made from these lists. Add a member at the end of its list.

namespace shove::detail {

/// Version 1 of a snapshot had no constraints, and kept how a contact bore its load with the
/// contact.
namespace version_1 {
struct BodyMemory : detail::BodyMemory {};
struct ContactMemory : detail::ContactMemory {
  float second_point = 0;
  float friction = 0;
};
}  // namespace version_1

template <>
inline constexpr auto layout<version_1::BodyMemory> =
    std::tuple{&BodyMemory::id,          &BodyMemory::last_move,     &BodyMemory::awake,
               &BodyMemory::crush_steps, &BodyMemory::last_intended, &BodyMemory::has_moved,
               &BodyMemory::relaxation,  &BodyMemory::last_turn};
template <>
inline constexpr auto layout<BodyMemory> = std::tuple_cat(
    layout<version_1::BodyMemory>,
    std::tuple{&BodyMemory::rank, &BodyMemory::load, &BodyMemory::core, &BodyMemory::remainder});
template <>
inline constexpr auto layout<ContactMemory> =
    std::tuple{&ContactMemory::a,      &ContactMemory::b,     &ContactMemory::load,
               &ContactMemory::normal, &ContactMemory::depth, &ContactMemory::correction};
template <>
inline constexpr auto layout<version_1::ContactMemory> =
    std::tuple_cat(layout<ContactMemory>, std::tuple{&version_1::ContactMemory::second_point,
                                                     &version_1::ContactMemory::friction});
template <>
inline constexpr auto layout<ConstraintMemory> = std::tuple{
    &ConstraintMemory::a,         &ConstraintMemory::b,           &ConstraintMemory::part_a,
    &ConstraintMemory::part_b,    &ConstraintMemory::link,        &ConstraintMemory::colour,
    &ConstraintMemory::push,      &ConstraintMemory::second_push, &ConstraintMemory::friction,
    &ConstraintMemory::correction};
template <>
inline constexpr auto layout<WorldMemory> =
    std::tuple{&WorldMemory::bodies,         &WorldMemory::free_ids,    &WorldMemory::contacts,
               &WorldMemory::pending_events, &WorldMemory::constraints, &WorldMemory::last_rank,
               &WorldMemory::solver_steps};

}  // namespace shove::detail
