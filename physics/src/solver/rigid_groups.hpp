#pragma once

#include <span>
#include <vector>

#include "storage/marks.hpp"
#include "storage/state.hpp"

namespace shove::detail {

/// The last resort of a crowd. Two bodies that make the same move and do not turn keep their gap,
/// so joining them satisfies their constraint. A group makes the mean of its moves, by mass, as far
/// as the walls that it has met allow. So a heavy body is slowed no more than the masses say.
///
/// Each call joins groups or restricts one, so repeating it ends.
class RigidGroups {
 public:
  explicit RigidGroups(State& state) : state_(state) {}

  void clear();

  /// Satisfies these constraints, in this order. Adds to `moved` the bodies whose moves change.
  void join(std::span<const std::uint32_t> ids, float launch_limit, Marks& moved);

 private:
  struct Group {
    std::uint32_t parent = 0;  ///< A slot; its own if it stands for the group.
    std::uint32_t next = 0;    ///< The members form a ring.
    double mass = 0;           ///< Infinite if a member yields to none of the others.
    DVec2 move{0, 0};
    int freedom = 2;   ///< In how many directions it may move.
    DVec2 axis{1, 0};  ///< If that is one.

    void keep_to(DVec2 direction);
    void absorb(const Group& other);
  };

  std::uint32_t cut_fast_end(Lane lane, float launch_limit, Marks& moved);
  /// Makes it a group of its own if it is in none.
  std::uint32_t root_of(std::uint32_t slot);

  State& state_;
  std::vector<Group> groups_;  ///< By slot, for `members_`.
  Marks members_;
  Marks joined_;  ///< Constraints.
  Marks changed_;
  int rounds_ = 0;
};

}  // namespace shove::detail
