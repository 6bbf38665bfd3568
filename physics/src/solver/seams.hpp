#pragma once

#include <vector>

#include "geometry/hull.hpp"
#include "solver/problem.hpp"

namespace shove::detail {

/// Makes flush walls, and the parts of a compound, act as one surface: no push points into a
/// neighbouring piece.
///
/// First a row is turned to the face that the sliding body is really on. Then each piece that lies
/// wholly behind another's line takes that line for its own. This only ever gives more room, and
/// the piece is still kept clear, so true corners stop the body as before.
class Seams {
 public:
  void smooth(Problem& problem);

 private:
  /// A piece of the surface, as one convex part of the sliding body meets it.
  struct Piece {
    Row* row = nullptr;
    std::uint32_t slot = 0;
    std::uint16_t part = 0;
    std::uint16_t slider_part = 0;
    float sign = 1;      ///< Turns the row's normal to point at the slider.
    DVec2 origin{0, 0};  ///< Relative to the slider.
    /// Its line is a face that the slider is on. No line tilted by a corner may replace that.
    bool underfoot = false;
    std::size_t behind = 0;  ///< The piece whose line it takes; itself at first.
  };

  void add(const Problem& problem, Row& row, bool slider_is_b);
  void smooth_compounds(Problem& problem);
  /// Takes the pieces that were added, one part of the slider at a time.
  void smooth_pieces(Problem& problem, std::uint32_t slider, Vec2 move);
  [[nodiscard]] bool is_inner_corner(const State& state, std::uint32_t slider) const;
  void choose_lines(const State& state, DVec2 move);
  void turn_to_face(Problem& problem, std::size_t index, const Hull& slider, DVec2 move);
  void hide_pieces(Problem& problem, const Hull& slider);
  [[nodiscard]] DVec2 normal_of(std::size_t index) const;
  [[nodiscard]] double height_of(std::size_t index, DVec2 normal) const;
  [[nodiscard]] bool is_behind(std::size_t index, std::size_t line) const;
  /// A line in use that the piece lies behind, or else its own.
  [[nodiscard]] std::size_t cover_of(std::size_t index) const;
  void draw(Problem& problem, std::size_t index, const Hull& slider, DVec2 normal);

  std::vector<Piece> added_;
  std::vector<Piece> pieces_;
  std::size_t line_count_ = 0;  ///< Only the first pieces may lend their lines.
  std::vector<Hull> hulls_;
  double flush_ = 0;
};

}  // namespace shove::detail
