#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "live/orders.hpp"

namespace shove::scene::live {

/// What an editor's orders do to a game. A new one leaves the game alone.
class Control {
 public:
  using Namer = std::function<void(BodyId, const std::string&)>;

  /// One that the world refuses, such as for a body that has gone, does nothing.
  void obey(const Order& order, World& world, const Namer& name);
  [[nodiscard]] bool holds() const { return allowed_steps_ == 0U; }
  /// Just before a step, and just after it.
  void drag(World& world);
  void stepped(const World& world);

 private:
  std::optional<std::uint32_t> allowed_steps_;
  std::vector<BreakAt> breakpoints_;
  Pull pull_;
  Vec2 own_velocity_{0, 0};  ///< Of the pulled body, given back on release.
};

}  // namespace shove::scene::live
