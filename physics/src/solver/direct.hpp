#pragma once

#include "solver/active_set.hpp"
#include "solver/island.hpp"

namespace shove::detail {

/// Solves an island exactly: the least mass-weighted change of its predicted moves and turns that
/// satisfies all its constraints. It reads their lanes, and writes the moves and the impulses.
///
/// Friction and turns are not linear, so a few rounds follow the first solution. Each sets the
/// friction's bounds from the impulses, and takes what the turns really cost out of the gaps.
class DirectSolver {
 public:
  enum class Result : std::uint8_t {
    too_dear,  ///< Its budget ran out. The moves are not to be used.
    solved,
    doubtful,  ///< Some constraint may still be violated.
  };

  DirectSolver(State& state, const Frame& frame) : state_(state), frame_(frame) {}

  /// The island must be in order. Unless it is the `last` solution, a link keeps to its tangent.
  Result solve(const Island& island, bool last);

 private:
  using Row = ActiveSet::Row;
  /// With its aim and its true masses. The first stands for everything that stays put.
  struct Member : ActiveSet::Unknown {
    std::uint32_t slot = 0;
    Vec2 turn_limits{0, 0};
    Vec2 axis{0, 0};    ///< If it has one.
    bool held = false;  ///< See hold_guarded.

    [[nodiscard]] bool yields() const { return inverse_mass + inverse_inertia > 0; }
  };
  /// It has a row for each of its points, and then may have one along its tangent.
  struct Constraint {
    Lane lane;
    std::uint32_t first_row = 0;
    std::uint32_t points = 1;
    bool has_tangent = false;
    bool immovable = false;
    bool deep = false;  ///< A bad start, which yields to the clean constraints.
    float bound = 0;
    float friction = 0;
  };
  /// A constraint that may push only the second of two members.
  struct Guard {
    std::uint32_t guarded = 0;
    std::uint32_t pushed = 0;
  };
  enum class Masses : std::uint8_t {
    real,     ///< Drivers cannot be moved at all.
    stopping  ///< All else weighs next to nothing, to find how far the drivers get.
  };

  [[nodiscard]] std::span<Row> points_of(const Constraint& constraint) {
    return {&set_.rows[constraint.first_row], constraint.points};
  }
  [[nodiscard]] Row& tangent_of(const Constraint& constraint) {
    return set_.rows[constraint.first_row + constraint.points];
  }

  // In direct_rows.cpp: from the table to the active set, and back.
  void load_members();
  void add_rows(Lane lane, std::uint32_t a, std::uint32_t b);
  void add_limits(std::uint32_t index);
  void load(Masses masses);
  void write_moves();
  void write_impulses();

  bool damp_turns(double margin);
  bool update_friction(int round);
  bool stiffen_links();
  bool tighten_gaps();
  /// Solves, and then refines.
  Result settle(bool drivers_may_jam);
  bool hold_guarded(bool all);

  // In drivers.cpp.
  [[nodiscard]] bool drivers_got_through();
  /// False if it is no driver.
  bool free_driver(std::uint32_t index, bool free);
  Result take_turns();
  Result stop_drivers();

  State& state_;
  const Frame& frame_;
  const Island* island_ = nullptr;
  bool last_ = false;
  ActiveSet set_;
  Masses masses_ = Masses::real;
  Buffer<Member> members_;  ///< By unknown.
  Slots member_of_;         ///< By slot.
  Buffer<Constraint> constraints_;
  Buffer<Guard> guards_;
  Marks waiting_;
  std::vector<std::uint32_t> drivers_;
  std::vector<ActiveSet::Unknown> stopped_;
  std::vector<double> leverages_;          ///< By unknown: its loads times their arms.
  std::vector<double> stopping_impulses_;  ///< By row.
  std::vector<double> shortfalls_;         ///< By row.
  double heaviest_ = 1;                    ///< The least inverse mass that is not 0.
  double most_friction_ = 0;               ///< No bound is larger.
  double launch_limit_ = 0;
};

}  // namespace shove::detail
