#pragma once

#include <limits>

namespace shove::editor {

/// A limit on the time that a long job may take out of one frame. The default never passes.
class Deadline {
 public:
  Deadline() = default;
  explicit Deadline(double seconds_from_now);

  [[nodiscard]] bool passed() const;

 private:
  double end_ = std::numeric_limits<double>::infinity();
};

/// Seconds on a steady clock.
[[nodiscard]] double seconds_now();

}  // namespace shove::editor
