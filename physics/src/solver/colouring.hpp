#pragma once

#include <vector>

#include "simd/kernels.hpp"
#include "solver/problem.hpp"

namespace shove::detail {

/// Arranges an island's constraints so that vector lanes and threads can take them at once.
///
/// The constraints of one colour share no body, and are cut into blocks of eight. A large island is
/// first cut into strips. A tile has the constraints within one strip and towards the next, so
/// every second tile shares no body either, and each thread keeps to bodies of its own. The last
/// tile has those that span more. None of this depends on the thread count or the vector width.
class Colouring {
 public:
  struct Tile {
    std::uint32_t first_block = 0;
    std::uint32_t first_coupled = 0;  ///< The blocks of coupled constraints come last.
    std::uint32_t end_block = 0;
    std::uint32_t first_coupling = 0;  ///< Counts only such blocks.
    std::uint32_t fixed_place = 0;     ///< Its own stand-in for the bodies that stay put.
    Constraint idle;                   ///< For its lanes that have nothing to do.
  };

  /// Also lists in `hard` the constraints that have an end that yields to no push.
  void arrange(const Problem& problem, Buffer<std::uint32_t>& hard);

  std::vector<Tile> tiles;
  Buffer<Constraint*> lanes;  ///< Eight for each block.
  /// By body. The bodies of a strip come together, and the tiles' fixed places after them all.
  Buffer<std::uint32_t> places;
  Buffer<float> loads;  ///< By body: the sum of its pushes in the last step.
  std::uint32_t place_count = 0;
  std::uint32_t coupling_count = 0;

 private:
  void cut_into_strips(const Problem& problem, std::uint32_t strips);
  /// `strips` is a std::integral_constant where it is 1, so that the loop is simpler.
  void choose_colours(const Problem& problem, Buffer<std::uint32_t>& hard, auto strips);
  void lay_out(std::uint32_t first_fixed_place);

  Buffer<std::uint32_t> strip_of_;  ///< By body.
  Buffer<std::uint64_t> taken_;     ///< Each body's colours: in even tiles, odd ones and the last.
  Buffer<std::uint32_t> buckets_;   ///< By constraint: its tile, whether it is coupled, its colour.
  Buffer<std::uint32_t> ranks_;     ///< By constraint: its place in its bucket.
  /// By bucket, and then the first lane of each. The last is for those that wait.
  std::vector<std::uint32_t> counts_;
};

}  // namespace shove::detail
