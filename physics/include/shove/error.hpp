#pragma once

#include <stdexcept>

namespace shove {

/// A refused call. The message names the value and the cause; nothing was changed.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace shove
