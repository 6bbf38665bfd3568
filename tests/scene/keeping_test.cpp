// What a game has written outlasts full disks, restarts and kills.

#include <csignal>
#include <fstream>
#include <set>

#include <fcntl.h>
#include <sys/resource.h>
#include <shove/scene/live.hpp>

#include "games.hpp"
#include "live/address.hpp"
#include "record/earlier_runs.hpp"
#include "support/horde.hpp"
#include "support/waiting.hpp"
#include "system/draft.hpp"
#include "tape/chunks.hpp"

namespace shove::scene::testing {
namespace {

struct Runs : shove::testing::Scratch {
  /// Each run is known by its number of steps. A crash leaves the file without its last bytes.
  void play(int steps, bool crashes = false) const {
    {
      test::Horde horde(3);
      Recorder recorder(horde.world);
      recorder.append_to(file);
      horde.play(steps);
    }
    if (crashes) resize_file(file, file_size(file) - 1);
  }

  /// Newest first.
  [[nodiscard]] std::vector<int> earlier() const {
    std::vector<int> steps;
    for (int age = 1; age < 20; ++age) {
      const auto run = path() / (age == 1 ? "run.previous.shove"
                                          : "run.previous-" + std::to_string(age) + ".shove");
      if (exists(run)) steps.push_back(last_step(load(run)));
    }
    return steps;
  }

  std::filesystem::path file = path() / "run.shove";
};

/// As on a full disk, no file can grow while it lives.
class NoRoom {
 public:
  NoRoom() {
    getrlimit(RLIMIT_FSIZE, &limit_);
    const rlimit none{0, limit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &none);
  }
  NoRoom(const NoRoom&) = delete;
  NoRoom& operator=(const NoRoom&) = delete;
  ~NoRoom() {
    setrlimit(RLIMIT_FSIZE, &limit_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
  rlimit limit_{};
};

TEST_CASE_FIXTURE(Runs, "appending that cannot start moves no file, and stops no other") {
  play(5);
  play(6, true);
  test::Horde horde(3);
  Recorder recorder(horde.world);
  int failures = 0;
  for (const NoRoom full; failures < 2; ++failures) {
    try {
      recorder.append_to(file);
      break;
    } catch (const Error&) {
      continue;
    }
  }
  CHECK(failures == 2);
  CHECK(last_step(load(file)) == 6);
  CHECK(earlier() == std::vector{5});
  CHECK(file_count() == 2);

  recorder.append_to(file);
  CHECK_THROWS(recorder.append_to(path() / "none/run.shove"));
  horde.play(7);
  recorder.append_to({});
  CHECK(last_step(load(file)) == 7);
}

TEST_CASE_FIXTURE(Runs, "nine earlier runs are kept, and a crash outlasts those that ended well") {
  play(30, true);
  for (int steps = 1; steps <= 12; ++steps) play(steps);
  CHECK(earlier() == std::vector{11, 10, 9, 8, 7, 6, 5, 4, 30});

  resize_file(file, tape::header_bytes);
  play(13);
  CHECK(earlier() == std::vector{11, 10, 9, 8, 7, 6, 5, 4, 30});
}

TEST_CASE_FIXTURE(Runs, "the limit on bytes spares only the last run and the last crash") {
  play(1, true);
  play(2, true);
  play(3);
  play(4);
  std::uintmax_t all = 0;
  for (const auto& entry : std::filesystem::directory_iterator(path())) all += entry.file_size();
  record::shelve_run(file, all - 1);
  CHECK(earlier() == std::vector{4, 2, 1});
  play(5);
  record::shelve_run(file, 0);
  CHECK(earlier() == std::vector{5, 2});
}

TEST_CASE("a save clears up the drafts that a kill left, but not one that is in use") {
  const shove::testing::Scratch folder;
  system::Draft in_use(folder.path());
  for (const char* left : {".shove-draft-1", ".shove-draft-4"}) std::ofstream(folder / left) << "{";
  write_file(folder / "a", "first");
  CHECK(folder.file_count() == 2);
  in_use.write("second");
  write_file(folder / "a", "first");
  in_use.publish(folder / "b");
  CHECK(read_file(folder / "a") + read_file(folder / "b") == "firstsecond");
  CHECK(folder.file_count() == 2);
}

TEST_CASE("a child process would inherit neither a game's file nor its socket") {
  const auto inheritable = [] {
    std::set<int> descriptors;
    for (int descriptor = 0; descriptor < 256; ++descriptor) {
      if (fcntl(descriptor, F_GETFD) == 0) descriptors.insert(descriptor);
    }
    return descriptors;
  };
  const std::set<int> before = inheritable();
  const test::OwnStateFolder folder;
  const auto feed = live::listen(state_folder(), 0);
  test::Horde horde(3);
  Recorder recorder(horde.world);
  recorder.append_to(folder / "run.shove");
  recorder.stream();
  REQUIRE(test::eventually([&] {
    horde.play(1);
    feed->poll(1U << 20U);
    return recorder.status().watched;
  }));
  const system::Draft draft(folder.path());
  CHECK(inheritable() == before);
}

}  // namespace
}  // namespace shove::scene::testing
