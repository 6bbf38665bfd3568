#include "recording_bench.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/live.hpp>
#include <shove/scene/shrink.hpp>

#include "live/address.hpp"
#include "support/horde.hpp"
#include "support/waiting.hpp"

namespace shove::scene {
namespace {

using test::Horde;

template <class Work>
double time_ms(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// Two equal games take turns, so that a busy spell slows them alike.
void measure_cost(std::string_view name, Horde& recorded) {
  constexpr int turns = 60;
  constexpr int steps = 25;
  Horde plain(static_cast<int>(recorded.enemies.size()));
  plain.play(static_cast<int>(recorded.world.step_count()));
  double without = 0;
  double with = 0;
  for (int turn = 0; turn < turns; ++turn) {
    without += time_ms([&] { plain.play(steps); });
    with += time_ms([&] { recorded.play(steps); });
  }
  fmt::print("{:<22} {:.3f} ms a step against {:.3f}: {:+.1f}%\n", name, with / (turns * steps),
             without / (turns * steps), 100 * (with / without - 1));
}

void measure_saving(const Recorder& recorder, const std::filesystem::path& path) {
  std::future<void> saving;
  const double stall = time_ms([&] { saving = recorder.save_in_background(path); });
  const double whole = stall + time_ms([&] { saving.get(); });
  fmt::print("{:.1f} s take {:.1f} MB of memory and {:.1f} MB on disk\n", recorder.status().seconds,
             static_cast<double>(recorder.bytes()) / 1e6,
             static_cast<double>(file_size(path)) / 1e6);
  fmt::print("saving holds the game for {:.2f} ms, and takes {:.0f} ms; opening takes {:.0f} ms\n",
             stall, whole, time_ms([&] { static_cast<void>(load(path)); }));
}

void measure_shrinking(const std::filesystem::path& path) {
  Horde horde(500);
  Recorder recorder(horde.world);
  horde.give_names(recorder);
  horde.play_with_a_fault();
  recorder.save(path);
  const Expectation pinned{120, ExpectBody{"hero", Vec2{0, 9}}};
  for (const auto& [name, expectation] :
       {std::pair("an overlap", Expectation{120, ExpectMaxOverlap{0.3F}}),
        std::pair("a pinned pose", pinned)}) {
    Scene scene = load(path);
    scene.expect = {expectation};
    const double time = time_ms([&] { scene = shrink(scene); });
    fmt::print("shrinking {} among 500: {} bodies and {} steps in {:.1f} s\n", name,
               scene.bodies.size(), last_step(scene), time / 1000);
  }
}

}  // namespace

void measure_recordings() {
  const test::OwnStateFolder folder;
  for (const std::string_view mode : {"recorded", "also appended", "also streamed"}) {
    Horde horde(3000);
    Recorder recorder(horde.world);
    horde.give_names(recorder);
    std::jthread editor;
    if (mode == "also appended") recorder.append_to(folder / "run.shove");
    if (mode == "also streamed") {
      editor = std::jthread([feed = live::listen(state_folder(), 0)](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(16)))
          feed->poll(std::size_t{1} << 20U);
      });
      recorder.stream();
      if (!test::eventually([&] { return recorder.status().watched; }))
        throw Error("the listener did not answer");
    }
    measure_cost(mode, horde);
    if (mode == "recorded") measure_saving(recorder, folder / "saved.shove");
  }
  measure_shrinking(folder / "small.shove");
}

}  // namespace shove::scene
