#pragma once

#include <vector>

#include "broad/pair_cache.hpp"
#include "narrow/body_geometry.hpp"
#include "solver/kernel_loop.hpp"
#include "solver/push_log.hpp"

namespace shove::detail {

/// The paths of bodies that move over half their width in a step. The solver knows only straight
/// moves, so such a path is folded wherever walls turn it, as many small steps would. The solver
/// takes the last leg, or else the first one on which another body is in the way.
class Paths {
 public:
  Paths(State& state, PairCache& cache, Frame& frame)
      : state_(state), cache_(cache), frame_(frame) {}

  /// If a wall is in the way of a very fast body, ends its swept box there, so that it does not
  /// pair with all that lies beyond. The solver widens the box again if the body slides on. The
  /// caller fits it.
  void shorten_sweep(AwakeBody& awake);

  /// Before the solver, once the boxes are fitted. It changes their starts and predicted moves.
  void fold(std::span<std::uint32_t> fast, PushLog* log);

  /// After the solver: makes each Pressing part of its body's predicted move, as users see it.
  void add_pressings(KernelLoop& loop);
  /// For the sensors: adds a fold where the solver has turned or stopped the last leg.
  void bend(std::span<const std::uint32_t> fast);

 private:
  /// Part of a path, and of the step.
  struct Leg {
    DVec2 from{0, 0};
    DVec2 move{0, 0};
    double time = 0;
    double duration = 1;
  };
  struct Impact {
    std::uint32_t slot = none;
    Cast cast;
  };
  /// A part of a wall that the body touches.
  struct Touch {
    std::uint32_t wall = 0;
    Obstacle obstacle;
    DVec2 offset;
    DVec2 normal;
  };
  /// How the walls that it touches let it go on.
  struct Slide {
    DVec2 way{0, 0};               ///< In a whole step.
    const Touch* along = nullptr;  ///< Null if it is free.
  };

  [[nodiscard]] bool holds(std::uint32_t wall, std::uint32_t slot) const;
  [[nodiscard]] Impact first_hit(std::uint32_t slot, const Leg& leg, bool walls_only);
  [[nodiscard]] Impact first_hit_within(std::uint32_t slot, const Leg& leg, bool walls_only);
  /// False if it is in a wall, or at one that may not hold.
  bool find_touches(std::uint32_t slot, DVec2 place, bool at_start);
  [[nodiscard]] bool blocks(const Touch& touch, DVec2 way) const;
  [[nodiscard]] Slide slide(std::uint32_t slot, DVec2 wish, DVec2 heading) const;
  [[nodiscard]] double duration_of(const Slide& slide, DVec2 wish) const;
  [[nodiscard]] bool can_fold(std::uint32_t slot) const;
  void fold(AwakeBody& awake, PushLog* log);

  State& state_;
  PairCache& cache_;
  Frame& frame_;
  Nearby near_;
  std::vector<Touch> touches_;
  std::vector<Fold> bends_;
  double graze_ = 0;  ///< A path that goes no deeper into a wall, as at a seam, does not hit it.
};

}  // namespace shove::detail
