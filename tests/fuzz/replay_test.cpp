#include <filesystem>
#include <string>

#include <doctest/doctest.h>
#include <shove/scene/file.hpp>

#include "targets.hpp"

namespace shove::fuzz {
namespace {

/// An input must be refused if its name starts with "refused", and else be taken.
void replay(const std::string& folder, bool (*target)(std::string_view)) {
  int inputs = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(SHOVE_SOURCE_DIR "/tests/fuzz/inputs/" + folder)) {
    const std::string name = entry.path().filename().string();
    INFO(name);
    bool taken = false;
    CHECK_NOTHROW(taken = target(scene::read_file(entry.path())));
    CHECK(taken != name.starts_with("refused"));
    ++inputs;
  }
  CHECK(inputs > 0);
}

}  // namespace

TEST_CASE("the kept scenes keep every promise") { replay("scene", try_scene); }
TEST_CASE("the kept maps keep every promise") { replay("map", try_map); }
TEST_CASE("the kept recordings keep every promise") { replay("recording", try_recording); }
TEST_CASE("the kept streams keep every promise") { replay("stream", try_stream); }
TEST_CASE("the kept snapshots keep every promise") { replay("snapshot", try_snapshot); }
TEST_CASE("the kept calls keep every promise") { replay("world", try_world); }
#ifdef SHOVE_HAS_C
TEST_CASE("the kept calls from C keep every promise") { replay("c", try_c); }
#endif

}  // namespace shove::fuzz
