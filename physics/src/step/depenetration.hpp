#pragma once

#include "solver/push_log.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// If the body's middle is inside a wall, and that wall's own MTV leads into another, moves its
/// start the shortest straight way to where it is clear of them all. It crosses no wall that it is
/// clear of, if there is any other way. True if it did; the caller refits it.
bool depenetrate(const State& state, AwakeBody& awake, Nearby& near, PushLog* log);

}  // namespace shove::detail
