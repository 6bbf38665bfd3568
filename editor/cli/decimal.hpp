#pragma once

#include <algorithm>
#include <string>

namespace shove::cli {

/// The transform for a flag that takes a whole number: CLI11 would read "010" as octal.
inline std::string without_leading_zeros(std::string number) {
  const std::size_t sign = number.starts_with('-') ? 1 : 0;
  const std::size_t digits = std::min(number.find_first_not_of('0', sign), number.size() - 1);
  return number.erase(sign, digits - std::min(sign, digits));
}

}  // namespace shove::cli
