#include "solver/crowd_masses.hpp"

#include <algorithm>
#include <bit>

namespace shove::detail {
namespace {

/// A kind of body is common if it is one in this many, and at most 2^5 times the typical mass.
constexpr std::size_t common_one_in = 40;
constexpr std::uint32_t common_doublings = 5;
constexpr double most_added_ratio = 512;

}  // namespace

CrowdMasses::CrowdMasses(const Problem& problem) {
  std::array<std::uint32_t, 256> counts{};
  for (const SolverBody& body : problem.bodies.subspan(1)) {
    ++counts[std::bit_cast<std::uint32_t>(body.inverse_mass) >> 23U];
  }
  const std::size_t finite = problem.bodies.size() - 1 - counts[0];
  const auto exponent_past = [&](std::uint32_t exponent, std::size_t count) {
    for (std::size_t seen = counts[exponent]; seen <= count && exponent < 253;)
      seen += counts[++exponent];
    return exponent;
  };
  const auto top_of = [](std::uint32_t exponent) {
    return std::bit_cast<float>((exponent + 1) << 23U);
  };
  const std::uint32_t median = finite > 0 ? exponent_past(1, (finite - 1) / 2) : 127;
  typical = top_of(median);
  common =
      top_of(std::min(median, exponent_past(median - common_doublings, finite / common_one_in)));
  has_giant = problem.has(Constraint::driven) || exponent_past(0, 0) + common_doublings < median;
  for (std::uint32_t i = 1; has_giant && i < problem.bodies.size(); ++i) {
    const float inverse_mass = problem.stored(problem.bodies[i].slot).inverse_mass;
    if (inverse_mass == 0) continue;
    total_mass += 1.0 / inverse_mass;
    total_drive += double{problem.predicted_travel(i)} / inverse_mass;
  }
  most_added = static_cast<float>(std::min(std::max(most_added_ratio / typical, total_mass), 1e30));
}

}  // namespace shove::detail
