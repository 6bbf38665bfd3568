// A game with no window, for the editor to watch: horde-game COUNT [FILE.shove]
// Its fault, for the manual, is a trap that shuts on the hero after ten seconds.

#include <chrono>
#include <cstdio>
#include <string>
#include <thread>

#include "support/horde.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a crash is the right report
  shove::test::Horde horde(argc > 1 ? std::stoi(argv[1]) : 500);
  shove::scene::Recorder recorder(horde.world);
  horde.give_names(recorder);
  recorder.stream({.control = true});
  if (argc > 2) recorder.append_to(argv[2]);
  while (true) {
    const auto next = std::chrono::steady_clock::now() + std::chrono::microseconds(16'667);
    if (horde.world.step_count() == 600) recorder.name(horde.shut_jaws(0.8F), "trap");
    horde.play(1);
    if (horde.world.step_count() % 120 == 0) recorder.mark("hero took damage", horde.hero);
    std::printf("%s\n", std::to_string(horde.world.step_count()).c_str());
    std::fflush(stdout);
    std::this_thread::sleep_until(next);
  }
}
