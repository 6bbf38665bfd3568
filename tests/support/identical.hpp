#pragma once

#include <algorithm>
#include <span>

#include <shove/contact.hpp>

namespace shove::test {

/// Equal also in the members that `==` leaves out.
inline bool identical(std::span<const Event> some, std::span<const Event> others) {
  return std::ranges::equal(some, others, [](const Event& a, const Event& b) {
    return a == b && a.fraction == b.fraction;
  });
}

inline bool identical(std::span<const Contact> some, std::span<const Contact> others) {
  return std::ranges::equal(some, others, [](const Contact& a, const Contact& b) {
    return a == b && a.fraction == b.fraction && a.load == b.load;
  });
}

}  // namespace shove::test
