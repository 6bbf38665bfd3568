#pragma once

#include <vector>

#include "narrow/body_geometry.hpp"
#include "solver/constraint.hpp"

namespace shove::detail {

/// Makes flush walls, and the parts of a compound, act as one surface: no push points into a
/// neighbouring piece.
///
/// First a line is turned to the face that the sliding body is really on. Then each piece that lies
/// wholly behind another's line takes that line for its own. This only ever gives more room, and
/// the piece is still kept clear, so true corners stop the body as before.
class Seams {
 public:
  /// Sets the normals and covers of the constraints between a body and the pieces of one surface.
  /// `move` is relative to those.
  void smooth(const State& state, std::span<Constraint> members, std::uint32_t slider, Vec2 move);

 private:
  /// A piece of the surface, as one convex part of the sliding body meets it.
  struct Piece {
    Constraint* constraint = nullptr;
    Convex shape;
    DVec2 origin{0, 0};  ///< Relative to the slider.
    float sign = 1;      ///< Turns the constraint's normal to point at the slider.
    /// Its line is a face that the slider is on. No line tilted by a corner may replace that.
    bool underfoot = false;
    DVec2 normal{1, 0};      ///< Of its line, pointing at the slider.
    double height = 0;       ///< Of itself, along that.
    std::size_t behind = 0;  ///< The piece whose line it takes; itself at first.

    [[nodiscard]] double height_along(DVec2 direction) const {
      return dot(origin, direction) + shape.support(direction);
    }
  };

  void choose_lines(DVec2 move);
  void turn_to_face(Piece& piece, const Convex& slider, DVec2 middle, DVec2 move) const;
  /// A line in use that the piece lies behind, or else its own.
  [[nodiscard]] std::size_t cover_of(std::size_t index) const;
  void hide_pieces();

  Buffer<Piece> pieces_;
  std::size_t line_count_ = 0;  ///< Only the first pieces may lend their lines.
  double flush_ = 0;
  double buried_ = 0;
};

}  // namespace shove::detail
