#pragma once

#include <chrono>
#include <cstdlib>
#include <thread>

#include "scene/scratch.hpp"

namespace shove::test {

/// Retries for up to half a minute.
template <class Condition>
bool eventually(Condition holds) {
  using namespace std::chrono_literals;
  for (const auto end = std::chrono::steady_clock::now() + 30s;
       std::chrono::steady_clock::now() < end;) {
    if (holds()) return true;
    std::this_thread::sleep_for(1ms);
  }
  return false;
}

/// Games and editors made while it lives find each other, and no editor of the user's.
struct OwnStateFolder : testing::Scratch {
  OwnStateFolder() { setenv("XDG_STATE_HOME", path().c_str(), 1); }
};

}  // namespace shove::test
