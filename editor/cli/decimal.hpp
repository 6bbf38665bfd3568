#pragma once

#include <algorithm>
#include <string>

namespace shove::cli {

/// The transform for a flag that takes a whole number: CLI11 would read "010" as octal.
inline std::string without_leading_zeros(std::string number) {
  const std::size_t zeros = std::min(number.find_first_not_of('0'), number.size() - 1);
  return number.erase(0, zeros);
}

}  // namespace shove::cli
