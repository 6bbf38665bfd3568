#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <shove/error.hpp>
#include <shove/scene/check.hpp>

#include "json/reading.hpp"

namespace shove::scene::maps {

/// Bounds the work that a small file can ask for, and reports progress. It counts and does not
/// time, so a map is taken or refused alike on every machine.
class Effort {
 public:
  explicit Effort(Progress progress) : progress_(std::move(progress)) {}

  /// A unit is about the work of testing two edges against each other. Throws Misread at `cause`.
  void spend(std::size_t units, const json::Value& cause) {
    spent_ += units;
    if (spent_ > most_units) {
      throw json::Misread(cause,
                          "over the limit on work: too many shapes, or polygons too intricate");
    }
  }

  /// Starts the count again, for another kind of work.
  void renew() { spent_ = 0; }

  /// From now on the job runs from `from` to `to` of the whole, in `items` calls of advance().
  void begin(float from, float to, std::size_t items) {
    share_ = from;
    last_share_ = to;
    share_per_item_ = static_cast<double>(to - from) / static_cast<double>(items + 1);
    tell();
  }
  /// Throws Error if the caller stops the job.
  void advance() {
    share_ = std::min(share_ + share_per_item_, last_share_);
    if (++items_ % items_per_call == 0) tell();
  }

 private:
  static constexpr std::size_t most_units = 600'000'000;
  static constexpr std::size_t items_per_call = 256;

  void tell() const {
    if (progress_ && !progress_(static_cast<float>(share_))) throw Error("the import was stopped");
  }

  Progress progress_;
  std::size_t spent_ = 0;
  std::size_t items_ = 0;
  double share_ = 0;
  double last_share_ = 0;
  double share_per_item_ = 0;
};

}  // namespace shove::scene::maps
