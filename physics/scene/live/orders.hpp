#pragma once

#include <string>
#include <vector>

#include <shove/scene/live.hpp>

#include "tape/records.hpp"

// What an editor sends to a game that allows it: four bytes of length, and then an Order.

namespace shove::scene::live {

inline constexpr std::size_t max_order_bytes = std::size_t{1} << 20U;

[[nodiscard]] std::string order_bytes(const Order& order);
/// Takes the whole orders from the front of `bytes`. Throws Error for damage, or beyond the limit.
[[nodiscard]] std::vector<Order> take_orders(std::string& bytes);

}  // namespace shove::scene::live
