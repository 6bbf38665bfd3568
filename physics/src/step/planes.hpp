#pragma once

#include <optional>
#include <span>

#include "solver/kernel_loop.hpp"
#include "solver/seams.hpp"
#include "storage/marks.hpp"

namespace shove::detail {

/// Chooses the few planes that the kernel cannot: for fast pairs, at seams, and between bodies on
/// one spot. The kernel then measures the constraint along the normal that it is given.
class Planes {
 public:
  Planes(State& state, Frame& frame, KernelLoop& loop)
      : state_(state), frame_(frame), loop_(loop) {}

  /// For the constraints that the kernel has listed.
  void complete(std::span<const Listed> listed);

  /// For a fast pair: the tangent where its predicted path first hits, or a plane between that path
  /// and the obstacle.
  void choose_normal(std::uint32_t id);

  /// Prepares some constraints within a step.
  void prepare(std::span<const std::uint32_t> ids);

  /// Smooths the seams that a body may meet, unless that is done.
  void smooth(std::uint32_t slot);

  /// A plane that was chosen for one path can block another that is clear. Chooses such planes
  /// again for the moves as they are, and says whether there were any.
  bool replace_stale(std::span<const std::uint32_t> ids);

  /// Between a crowd's passes: likewise for those that were prepared since `forget_unsure`, taking
  /// back what they pushed.
  void revise();
  void forget_unsure() { unsure_.clear(); }

  /// Where two corners meet, the moves may keep to another face too, which holds them back less.
  [[nodiscard]] std::optional<Vec2> face_past_corner(std::uint32_t id) const;

 private:
  struct Replacement {
    std::uint32_t id = 0;
    Vec2 normal{1, 0};
  };

  void find_stale(std::span<const std::uint32_t> ids);
  void set_normal(std::uint32_t id, Vec2 normal);
  [[nodiscard]] std::optional<Vec2> fresh_normal(std::uint32_t id) const;
  void bound_eased(std::uint32_t id);
  void bound_blocking(std::uint32_t id);
  void smooth_pieces(std::uint32_t slider, Vec2 move);

  State& state_;
  Frame& frame_;
  KernelLoop& loop_;
  Buffer<Listed> listed_;
  Marks unsure_;
  Buffer<Replacement> stale_;
  Marks sliders_;
  Marks neighbours_;
  Buffer<Lane> pieces_;
  Seams seams_;
};

}  // namespace shove::detail
