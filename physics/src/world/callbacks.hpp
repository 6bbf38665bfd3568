#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "storage/state.hpp"

namespace shove::detail {

/// Turns a step's events and contacts into calls. All are listed before the first runs, so that a
/// callback may change the world.
class CallbackQueue {
 public:
  void collect(State& state);
  /// Makes every call, since an event comes only once. Then throws the first exception, if any.
  void run(const State& state);

 private:
  using Member = std::function<void(const Contact&)> Callbacks::*;

  struct Call {
    Member member = nullptr;
    Contact contact;  ///< Its `a` is the body to call.
  };

  void add_for_both(const State& state, Member member, const Contact& contact);

  std::vector<Call> calls_;
  std::vector<std::uint32_t> begun_;  ///< The contacts that began in this step.
};

}  // namespace shove::detail
