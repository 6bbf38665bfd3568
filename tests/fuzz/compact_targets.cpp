#include <algorithm>
#include <cstddef>
#include <sstream>

#include <shove/scene/runner.hpp>

#include "live/control.hpp"
#include "live/playback.hpp"
#include "tape/tape_file.hpp"
#include "targets.hpp"
#include "world/snapshot_bytes.hpp"

namespace shove::fuzz {
namespace {

namespace tape = scene::tape;

bool is_quick(const Settings& settings) {
  return settings.iterations <= 16 && settings.threads == 1;
}

std::string with_checksum(std::string_view snapshot) {
  std::string bytes(
      snapshot.substr(0, snapshot.size() - std::min<std::size_t>(snapshot.size(), 8)));
  detail::ByteWriter(bytes).fixed(detail::checksum(bytes));
  return bytes;
}

/// Bytes that start as a file does are its chunks. Others are records, which no fuzzer could get
/// past zstd's checksum and the snapshots' own.
std::string chunks_of(std::string_view bytes) {
  if (bytes.starts_with(tape::magic))
    return std::string(bytes.substr(std::min(bytes.size(), tape::header_bytes)));
  std::string records(bytes);
  try {
    tape::for_each_record(records, [&](tape::Tag tag, std::string_view content) {
      if (tag != tape::Tag::checkpoint) return;
      tape::ByteReader in(content, 0);
      static_cast<void>(in.get<std::uint64_t>());
      static_cast<void>(in.fixed<std::uint64_t>());
      if (in.rest().size() >= 8)
        std::ranges::copy(with_checksum(in.rest()),
                          records.begin() + (in.rest().data() - records.data()));
    });
  } catch (const Error&) {
    records += '\0';  // It is the reader that is to refuse them.
  }
  return tape::pack({records, records.size(), 0, tape::Opening::start}) +
         tape::pack({.opening = tape::Opening::end});
}

void play_a_little(const scene::Scene& scene) {
  try {
    scene::Runner runner(scene);
    while (runner.step_index() < 3) {
      runner.apply_script();
      if (!is_quick(runner.world().settings())) return;
      runner.step();
    }
    static_cast<void>(runner.capture());
  } catch (const Error&) {
    return;  // Such as for a keyframe far out of the world.
  }
}

}  // namespace

bool try_recording(std::string_view bytes) {
  scene::Scene scene;
  try {
    std::istringstream file(bytes.starts_with(tape::magic) ? std::string(bytes)
                                                           : tape::header(0) + chunks_of(bytes));
    scene = tape::read_part(file, 1);
  } catch (const Error&) {
    return false;
  }
  if (last_step(scene) < 10'000) {
    std::istringstream again(tape::to_tape(scene));
    const scene::Scene read = tape::read_part(again, 1);
    promise(read.bodies == scene.bodies && read.hashes == scene.hashes &&
                read.script.size() == scene.script.size(),
            "a saved recording reads back the same");
  }
  play_a_little(scene);
  return true;
}

bool try_stream(std::string_view bytes) {
  // The game's side reads the same bytes as orders.
  try {
    World world;
    world.add({});
    scene::live::Control control;
    std::string unread(bytes);
    for (const scene::live::Order& order : scene::live::take_orders(unread)) {
      control.obey(order, world, [](BodyId, const std::string&) {});
      control.drag(world);
      if (is_quick(world.settings())) world.step();
      control.stepped(world);
    }
    if (unread.empty() && !bytes.empty()) return true;
  } catch (const Error&) {
    promise(!bytes.empty(), "no orders are no error");
  }
  scene::live::Playback playback;
  bool taken = true;
  try {
    const std::string chunks = chunks_of(bytes);
    for (std::size_t at = 0; at < chunks.size(); at += 100)
      playback.take(std::string_view(chunks).substr(at, 100));
  } catch (const Error&) {
    taken = false;
  }
  const auto run = playback.run().scene();
  if (!run) return false;
  validate(*run);
  play_a_little(*run);
  return taken;
}

bool try_snapshot(std::string_view bytes) {
  const std::string mended = with_checksum(bytes);
  Snapshot snapshot;
  try {
    snapshot = Snapshot::from_bytes(std::as_bytes(std::span(mended)));
  } catch (const Error&) {
    return false;
  }
  World world;
  world.restore(snapshot);
  detail::validate_state(world);
  World twin;
  twin.restore(Snapshot::from_bytes(snapshot.to_bytes()));
  for (int step = 0; step < 2 && is_quick(world.settings()); ++step) {
    static_cast<void>(world.contacts());
    world.step();
    twin.step();
  }
  promise(world.hash() == twin.hash(), "a snapshot's bytes give the same world");
  detail::validate_state(world);
  return true;
}

}  // namespace shove::fuzz
