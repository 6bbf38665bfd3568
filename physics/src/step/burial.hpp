#pragma once

#include <cstdint>
#include <vector>

#include "solver/push_log.hpp"
#include "storage/state.hpp"

namespace shove::detail {

/// If the body's middle is inside a wall, and that wall's own MTV leads into another, moves it the
/// shortest straight way to where it is clear of them all. The caller refits it.
void unbury(State& state, std::uint32_t slot, Nearby& near, PushLog* log);

}  // namespace shove::detail
