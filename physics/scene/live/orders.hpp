#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "live/intervention.hpp"
#include "tape/records.hpp"

// What an editor sends to a game that allows it: four bytes of length, and then an Order.

namespace shove::scene::live {

inline constexpr std::size_t max_order_bytes = std::size_t{1} << 20U;

/// Lets the game take this many steps and then holds it, or with none lets it run.
struct Allow {
  std::optional<std::uint32_t> steps;
};

struct BreakAt {
  BreakOn kind = BreakOn::begin;
  std::optional<BodyId> body;  ///< None: any.
  std::optional<BodyId> other;
  float limit = 0;

  bool operator==(const BreakAt&) const = default;
};

/// Drags a body in each step, until one with a null id.
struct Pull {
  BodyId body;
  Vec2 target{0, 0};
};

/// A script entry's action, with the ids of the one or two bodies that it names.
struct Edit {
  Action action;
  BodyId a;
  BodyId b;
};

using Order = std::variant<Allow, std::vector<BreakAt>, Pull, Edit>;

[[nodiscard]] std::string order_bytes(const Order& order);
/// Takes the whole orders from the front of `bytes`. Throws Error for damage, or beyond the limit.
[[nodiscard]] std::vector<Order> take_orders(std::string& bytes);

}  // namespace shove::scene::live
