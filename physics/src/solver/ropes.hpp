#pragma once

#include <span>
#include <vector>

#include <glm/vec3.hpp>

#include "solver/link.hpp"
#include "storage/frame.hpp"
#include "storage/marks.hpp"

namespace shove::detail {

/// Solves the links between the passes. A pass carries a pull only one link further, so a chain
/// would need as many as it has links, and light links would let a heavy load go.
///
/// The links are cut into ropes: paths that visit no body twice. A rope is solved with the walls
/// that it lies against by Newton's method, each step of which is one sweep there and back. On the
/// way there, each body takes on the compliance of all that is before it. On the way back, each
/// link learns what all that is after it pulls with. A taut link resists sideways moves by its
/// tension over its length, which is what keeps a light chain from overshooting its line.
class Ropes {
 public:
  Ropes(State& state, const Frame& frame) : state_(state), frame_(frame) {}

  /// Takes prepared links in the solver's order, and applies their last pulls.
  void begin(std::span<const std::uint32_t> ids);
  /// After each pass.
  void solve();
  /// After the passes: writes each link's pull to its lane.
  void finish();
  /// Once drivers have their real moves: adds to the corrections what keeps the links, and what
  /// undoes part of their stretch.
  void correct();

 private:
  /// A move and a turn, or an impulse and a torque.
  using Twist = glm::dvec3;
  /// The Twist that a unit of each impulse causes.
  struct Compliance {
    std::array<Twist, 3> columns;

    [[nodiscard]] Twist operator*(const Twist& impulse) const {
      return columns[0] * impulse.x + columns[1] * impulse.y + columns[2] * impulse.z;
    }
    void subtract(const Twist& left, const Twist& right) {
      for (int i = 0; i < 3; ++i) columns[i] -= left * right[i];
    }
  };
  /// A symmetric matrix.
  struct Symmetric {
    double xx = 0;
    double xy = 0;
    double yy = 0;

    [[nodiscard]] DVec2 operator*(DVec2 v) const {
      return {xx * v.x + xy * v.y, xy * v.x + yy * v.y};
    }
    [[nodiscard]] Symmetric inverse() const {
      const double scale = 1 / (xx * yy - xy * xy);
      return {yy * scale, -xy * scale, xx * scale};
    }
  };

  /// A link, from the body before it in its rope to the one after.
  struct Segment {
    Link link;
    std::uint32_t id = none;
    double sign = 1;  ///< -1 if the rope runs from b to a.
    bool hitch = false;
    double length = 0;
    double tolerance = 0;
    DVec2 pull{0, 0};  ///< On the body after it.
    DVec2 span{0, 0};  ///< For the bodies' motions.
    DVec2 last_pull{0, 0};
    // Of one sweep.
    DVec2 change{0, 0};
    Symmetric stiffness;
  };
  /// One point of a constraint between a body of the rope and a wall.
  struct Stop {
    Twist direction;
    double gap = 0;
    float* push = nullptr;
    double impulse = 0;
    double change = 0;
    Twist gain;
  };
  struct Node {
    std::uint32_t slot = 0;  ///< 0 for a wall.
    std::uint32_t first_stop = 0;
    std::uint32_t end_stop = 0;
    Twist motion;
    Compliance own;
    double give = 0;  ///< The size of that.
    Segment next;     ///< The last of a rope has none.
  };
  enum class Outcome : std::uint8_t { unchanged, changed, failed };
  using Rope = std::span<Node>;

  void follow(std::uint32_t slot, std::vector<std::uint32_t>& ids);
  void add_node(std::uint32_t slot, std::uint32_t id);
  void for_each_rope(auto visit);
  void weigh(Rope rope);
  void read(Rope rope, bool corrected);
  static void damp_turns(Rope rope, bool first);
  /// Brings the spans up to date. Returns the worst error, in tolerances.
  double measure(Rope rope);
  static void solve_segment(Segment& segment, Symmetric response, DVec2 span);
  void sweep(Rope rope, int step);
  /// Sweeps until only the part `enough` of the error is left. If it fails, the pulls are as they
  /// were and the motions are not to be used.
  Outcome converge(Rope rope, double enough);
  void write(Rope rope);

  State& state_;
  const Frame& frame_;
  int passes_ = 0;
  std::vector<Node> nodes_;
  std::vector<Stop> stops_;
  Marks taken_;  ///< Links.
  Marks members_;
  Marks knots_;    ///< Bodies of more than one rope.
  Marks visited_;  ///< The bodies of one rope.
  std::vector<std::uint32_t> path_;
};

}  // namespace shove::detail
