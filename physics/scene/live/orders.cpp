#include "live/orders.hpp"

namespace shove::detail {

template <>
inline constexpr auto last_enumerator<scene::live::BreakOn> = scene::live::BreakOn::move;
template <>
inline constexpr auto layout<scene::live::Allow> = std::tuple{&scene::live::Allow::steps};
template <>
inline constexpr auto layout<scene::live::BreakAt> =
    std::tuple{&scene::live::BreakAt::kind, &scene::live::BreakAt::body,
               &scene::live::BreakAt::other, &scene::live::BreakAt::limit};
template <>
inline constexpr auto layout<scene::live::Pull> =
    std::tuple{&scene::live::Pull::body, &scene::live::Pull::target};
template <>
inline constexpr auto layout<scene::live::Edit> =
    std::tuple{&scene::live::Edit::action, &scene::live::Edit::a, &scene::live::Edit::b};

}  // namespace shove::detail

namespace shove::scene::live {

std::string order_bytes(const Order& order) {
  std::string content;
  tape::ByteWriter{content}(order);
  if (content.size() > max_order_bytes) throw Error("the change is too large to send to a game");
  std::string bytes;
  tape::ByteWriter(bytes).fixed(static_cast<std::uint32_t>(content.size()));
  return bytes + content;
}

std::vector<Order> take_orders(std::string& bytes) {
  std::vector<Order> orders;
  std::string_view rest = bytes;
  while (rest.size() >= sizeof(std::uint32_t)) {
    tape::ByteReader in(rest, 0);
    const auto size = in.fixed<std::uint32_t>();
    if (size > max_order_bytes) throw Error("an order is over the limit of 1 MiB");
    if (size > in.rest().size()) break;
    orders.push_back(tape::ByteReader(in.take(size), 8 * max_order_bytes).get<Order>());
    rest = in.rest();
  }
  bytes.erase(0, bytes.size() - rest.size());
  return orders;
}

}  // namespace shove::scene::live
