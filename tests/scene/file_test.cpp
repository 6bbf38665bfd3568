#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bit>
#include <cmath>
#include <csignal>

#include "scratch.hpp"
#include "support.hpp"
#include "system/files.hpp"

namespace shove::scene::testing {

namespace fs = std::filesystem;
using shove::testing::Scratch;

namespace {

constexpr uid_t ordinary_user = 60001;
constexpr uid_t other_user = 60002;

/// The message of a save that fails; empty if it works. The superuser saves as an ordinary user.
std::string save_without_rights(const fs::path& path) {
  const bool superuser = geteuid() == 0;
  if (superuser) REQUIRE(seteuid(ordinary_user) == 0);
  std::string message;
  try {
    save(Scene{"new"}, path);
  } catch (const Error& error) {
    message = error.what();
  }
  if (superuser) REQUIRE(seteuid(0) == 0);
  return message;
}

std::pair<uid_t, gid_t> owner_of(const fs::path& path) {
  struct stat status{};
  REQUIRE(stat(path.c_str(), &status) == 0);
  return {status.st_uid, status.st_gid};
}

}  // namespace

TEST_CASE("a saved scene with every field loads and saves to the same bytes") {
  const std::string text = R"({
 "format": "shove-scene",
 "version": 1,
 "description": "Quotes \" and\nlines, {} and %s.",
 "user": {"z": [1.50, null, 123456789012345678901234567890], "A": {"ü": true}},
 "settings": {"steps_per_second": 30, "bounds": {"min": [-5, -5], "max": [5, 5]}, "solver": "pairwise", "iterations": 8, "broad_phase": "brute_force", "push": false, "bounce": false, "events": false, "continuous": false, "sleep": false, "crush_ratio": 2, "threads": 2, "simd": false},
 "bodies": [
  {"name": "a", "shape": {"type": "disk", "radius": 0.1}, "position": [-0.0, 2], "angle": 45, "mass": "infinite", "velocity": [1, 0], "bounce": 0.5, "label": "A", "color": "#00ff7f", "user_value": 18446744073709551615, "user": [1]},
  {"name": "b", "shape": {"type": "compound", "parts": [{"shape": {"type": "box", "size": [1, 2]}}, {"shape": {"type": "capsule", "length": 1, "radius": 0.25}, "position": [1, 0], "angle": 90}]}}
 ],
 "script": [
  {"step": 0, "body": "a", "mass": 1, "velocity": [0, 0], "label": "", "color": null, "user": null},
  {"step": 1, "add": {"name": "c", "shape": {"type": "polygon", "points": [[0, 0], [1, 0], [0, 1]]}}},
  {"step": 1, "body": "b", "remove": true},
  {"step": 2, "settings": {"bounds": null, "solver": "robust"}},
  {"step": 3, "settings": {"push": true}}
 ],
 "expect": [
  {"step": 4, "body": "a", "position": [1, 2], "velocity": [3, 4], "angle": 5, "within": 0.5},
  {"step": 0, "pair": ["bounds", "b"], "depth": 0, "normal": [1, 0]},
  {"step": 4, "max_overlap": 0.01, "from": 2},
  {"step": 4, "event": "crush", "body": "c", "at_least": 1},
  {"step": 4, "event": "end", "pair": ["a", "b"], "count": 0}
 ],
 "state": {"version": 99, "unknown": []},
 "hashes": [
  "0000000000000001", "ffffffffffffffff"
 ]
}
)";
  CHECK(to_json(parse(text)) == text);
}

TEST_CASE("scenes survive saving") {
  for (std::uint32_t seed = 0; seed < 10; ++seed)
    CHECK(parse(to_json(busy_scene(seed))) == busy_scene(seed));
  for (const fs::path& path : find_scenes(SHOVE_SOURCE_DIR "/tests/scenes")) {
    const Scene scene = load(path);
    CHECK(parse(to_json(scene)) == scene);
  }
}

TEST_CASE("every float reads back to the same bits") {
  Random random(1);
  // The last is misread by way of a double.
  std::vector<float> values{-0.0F, 1e-45F, 1e9F, 7.038531e-26F};
  while (values.size() < 5000) {
    if (const auto value = std::bit_cast<float>(random.bits()); std::abs(value) <= max_magnitude)
      values.push_back(value);
  }
  Scene scene;
  for (const float value : values)
    scene.bodies.push_back({std::to_string(scene.bodies.size()), {.position = {value, 0}}});
  const Scene loaded = parse(to_json(scene));
  for (std::size_t i = 0; i < values.size(); ++i) {
    CHECK(std::bit_cast<std::uint32_t>(loaded.bodies[i].def.position.x) ==
          std::bit_cast<std::uint32_t>(values[i]));
  }
}

TEST_CASE("difference and apply are inverses") {
  Random random(2);
  Body from{"a", random_body(random), "old", 0x123456, "1"};
  const Body to{"a", random_body(random)};
  apply(difference(from, to), from);
  CHECK(from == to);
  CHECK(difference(to, to).fields.empty());
  CHECK_THROWS_AS(apply({{}, {"mass", "weight"}}, from), Error);
  CHECK(from == to);
}

TEST_CASE("a failed save keeps the old file and leaves nothing else") {
  const Scratch folder;
  const fs::path path = folder / "szene ü.json";
  save(Scene{"old"}, path);
  CHECK_THROWS_AS(save(Scene{.bodies = {{"twin"}, {"twin"}}}, path), Error);
  CHECK_THROWS_AS(save(Scene{}, folder / "missing/scene.json"), Error);
  CHECK_THROWS_AS(save(Scene{}, folder.path()), Error);

  // A limit on file size stands for a full disk.
  const Scene large = busy_scene(1);
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    save(large, path);
  } catch (const Error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  CHECK(message.starts_with(path.string() + ": cannot write: "));
  CHECK(load(path).description == "old");
  CHECK(folder.file_count() == 1);
}

TEST_CASE("saving keeps links and permissions") {
  const Scratch folder;
  const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
  save(Scene{"old"}, folder / "real.json");
  fs::permissions(folder / "real.json", own);
  fs::create_symlink("real.json", folder / "link.json");
  save(Scene{"new"}, folder / "link.json");
  CHECK(load(folder / "real.json").description == "new");
  CHECK(fs::status(folder / "real.json").permissions() == own);
}

TEST_CASE("saving through links with no target makes the target") {
  const Scratch folder;
  fs::create_directory(folder / "levels");
  fs::create_symlink("levels/next.json", folder / "link.json");
  fs::create_symlink("real.json", folder / "levels/next.json");
  save(Scene{"new"}, folder / "link.json");
  CHECK((fs::is_symlink(folder / "link.json") && fs::is_symlink(folder / "levels/next.json")));
  CHECK(load(folder / "levels/real.json").description == "new");
  for (const char* target : {"loop.json", "missing/real.json"}) {
    fs::create_symlink(target, folder / "loop.json");
    CHECK_THROWS_AS(save(Scene{}, folder / "loop.json"), Error);
    CHECK(fs::is_symlink(folder / "loop.json"));
    fs::remove(folder / "loop.json");
  }
}

// Only the superuser can make another user's file.
TEST_CASE("saving keeps a file's owner, whoever saves" * doctest::skip(geteuid() != 0)) {
  const Scratch folder;
  const fs::path path = folder / "theirs.json";
  save(busy_scene(1), path);
  fs::permissions(folder.path(), fs::perms::all);
  fs::permissions(path, fs::perms::all);
  REQUIRE(chown(path.c_str(), other_user, other_user) == 0);
  save(busy_scene(2), path);
  CHECK(owner_of(path) == std::pair(other_user, other_user));
  CHECK(save_without_rights(path) == "");
  CHECK(owner_of(path) == std::pair(other_user, other_user));
  CHECK(load(path) == Scene{"new"});
  CHECK(folder.file_count() == 1);
}

TEST_CASE("a read-only folder is named as the cause") {
  const Scratch folder;
  save(Scene{"old"}, folder / "old.json");
  fs::permissions(folder / "old.json", fs::perms::all);
  fs::permissions(folder.path(), fs::perms(0555));
  for (const char* name : {"old.json", "new.json"}) {
    CHECK(save_without_rights(folder / name) ==
          (folder / name).string() + ": cannot write: the folder " +
              fs::canonical(folder.path()).string() + " is read-only");
  }
  fs::permissions(folder.path(), fs::perms::owner_all);
  CHECK(load(folder / "old.json").description == "old");
}

TEST_CASE("a name for an open file is written to from where the file stands") {
  const Scratch folder;
  write_file(folder / "log", "1");
  const system::File log = system::open_file(folder / "log", "ab");
  const std::string name = "/dev/fd/" + std::to_string(fileno(log.get()));
  fs::create_symlink(name, folder / "link");
  write_file(name, "2");
  write_file(folder / "link", "3");
  CHECK(read_file(folder / "log") == "123");
}

TEST_CASE("state folders are made for their owner alone, and those that exist are left") {
  const Scratch folder;
  fs::permissions(folder.path(), fs::perms(0755));
  make_private_folders(folder / "state/shove/");
  CHECK(fs::status(folder.path()).permissions() == fs::perms(0755));
  for (const char* name : {"state", "state/shove"})
    CHECK(fs::status(folder / name).permissions() == fs::perms::owner_all);
  write_file(folder / "file", "");
  CHECK_THROWS_AS(make_private_folders(folder / "file/shove"), Error);
}

TEST_CASE("find_scenes lists a folder's scenes in order") {
  const Scratch folder;
  fs::create_directory(folder / "a");
  for (const char* name : {"b.json", "a/c.JSON", "notes.txt"}) write_file(folder / name, "");
  CHECK(find_scenes(folder.path()) == std::vector{folder / "a/c.JSON", folder / "b.json"});
  CHECK_THROWS_AS(static_cast<void>(find_scenes(folder / "missing")), Error);
  CHECK_THROWS_AS(static_cast<void>(load(folder.path())), Error);
}

}  // namespace shove::scene::testing
