#pragma once

#include <span>

#include "narrow/body_geometry.hpp"

namespace shove::detail {

/// Makes flush walls, and the parts of a compound, act as one surface: no push points into a
/// neighbouring piece.
///
/// First a plane is turned to the face that the sliding body is really on. Then each piece that
/// lies wholly behind another's plane takes that plane for its own. This only ever gives more room,
/// and the piece is still kept clear, so true corners stop the body as before.
class Seams {
 public:
  /// A piece of the surface, as one convex part of the sliding body meets it.
  struct Piece {
    Lane lane;
    Convex shape;
    DVec2 origin{0, 0};        ///< Relative to the slider.
    DVec2 normal{1, 0};        ///< Of its plane, pointing at the slider.
    std::uint32_t behind = 0;  ///< The piece whose plane it takes.
    /// Its plane is a face that the slider is on. No plane tilted by a corner may replace that.
    bool underfoot = false;
    double height = 0;  ///< Of itself, along its normal.

    [[nodiscard]] double height_along(DVec2 direction) const {
      return dot(origin, direction) + shape.support(direction);
    }
  };

  /// For the constraints between a body and the pieces of one surface, relative to which it moves
  /// by `move`. Returns those of that part, or none if their planes agree already.
  std::span<const Piece> smooth(const State& state, std::span<const Lane> lanes,
                                std::uint32_t slider, std::size_t part, Vec2 move);

 private:
  void choose_planes(DVec2 move);
  void turn_to_face(Piece& piece, const Convex& slider, DVec2 middle, DVec2 move) const;
  /// A plane in use that the piece lies behind, or else its own.
  [[nodiscard]] std::uint32_t cover_of(std::uint32_t index) const;
  void hide_pieces();

  Buffer<Piece> pieces_;
  std::uint32_t plane_count_ = 0;  ///< Only the first pieces may lend their planes.
  double flush_ = 0;
  double buried_ = 0;
};

}  // namespace shove::detail
