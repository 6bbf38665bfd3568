#include <algorithm>

#include <doctest/doctest.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>
#include <shove/scene/recorder.hpp>
#include <shove/scene/runner.hpp>

#include "process.hpp"
#include "scratch.hpp"

namespace shove::testing {
namespace {

/// A folder with a scene in which `a` walks a unit a step, and overlaps `b` in steps 4 to 7.
struct Folder : Scratch {
  Folder() { write("good.json", R"({"step": 4, "body": "a", "position": [4, 0]})"); }

  void write(const std::string& name, const std::string& expectations,
             const std::string& b = "b") const {
    scene::write_file(path() / name,
                      R"({"format": "shove-scene", "version": 1,
      "settings": {"steps_per_second": 1, "push": false, "continuous": false},
      "bodies": [{"name": "a", "shape": {"type": "disk", "radius": 1}, "velocity": [1, 0]},
                 {"name": ")" +
                          b + R"(", "shape": {"type": "disk", "radius": 1}, "position": [5.25, 0]}],
      "expect": [)" + expectations +
                          "]}");
  }
  [[nodiscard]] std::string read(const std::string& name) const {
    return scene::read_file(path() / name);
  }
  [[nodiscard]] Finished shove(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), SHOVE_PROGRAM);
    return run(path(), std::move(arguments));
  }
};

const std::string wrong_place = R"({"step": 4, "body": "a", "position": [9, 0]})";

void check_has(const std::string& text, const std::string& part) {
  INFO(text, " should have ", part);
  CHECK(text.find(part) != std::string::npos);
}

}  // namespace

TEST_CASE_FIXTURE(Folder,
                  "test --pages writes one for each failure, if the editor's is installed") {
  const std::string program = path() / "shove";
  std::filesystem::copy(SHOVE_PROGRAM, program);
  std::filesystem::create_directory(path() / "more");
  write("bad.json", wrong_place);
  write("more/bad.json", wrong_place);
  const Finished refused = run(path(), {program, "test", ".", "--pages", "out"});
  CHECK(refused.status == 2);
  check_has(refused.err, "needs shove-editor.html in " + path().string());

  std::filesystem::copy(SHOVE_SOURCE_DIR "/editor/page/index.html", path() / "shove-editor.html");
  const Finished finished = run(path(), {program, "test", ".", "--pages", "out"});
  CHECK(finished.status == 1);
  check_has(finished.out, "in a browser: out/bad-2.html");
  check_has(read("out/bad.html"), R"(<script id="bug" type="text/plain">ey)");
  CHECK_FALSE(exists(path() / "out/good.html"));

  scene::write_file(path() / "out/bad.html", "<p>Mine");
  check_has(run(path(), {program, "test", "bad.json", "--pages", "out"}).out, "out/bad-2.html");
  CHECK(read("out/bad.html") == "<p>Mine");
}

TEST_CASE_FIXTURE(Folder, "help and version succeed, and bad usage exits 2") {
  check_has(shove({"--help"}).out, "shrink");
  check_has(shove({"test", "--help"}).out, "--junit");
  CHECK(shove({"--version"}).out == "shove " SHOVE_VERSION "\n");
  const std::vector<std::vector<std::string>> misuses{
      {},
      {"walk"},
      {"run"},
      {"run", "missing.json"},
      {"run", "."},
      {"run", "good.json", "--steps", "-1"},
      {"run", "good.json", "--every", "0"},
      {"run", "good.json", "--steps", "10000001"},
      {"diff", "good.json"},
      {"diff", "good.json", "missing.json"},
      {"diff", "good.json", "good.json", "--within", "nan"},
      {"diff", "good.json", "good.json", "--steps", "5", "--offset", "9"},
      {"test", "missing"},
      {"test", ".", "--filter", "nothing"},
      {"shrink", "good.json"},
      {"shrink", "good.json", "-o", "out.json"}};
  for (const auto& arguments : misuses) {
    const Finished finished = shove(arguments);
    CHECK(finished.status == 2);
    CHECK(finished.out == "");
    CHECK(finished.err != "");
  }
  CHECK(file_count() == 1);
}

TEST_CASE_FIXTURE(Folder, "run says who broke a body, and how hard") {
  const Finished finished =
      shove({"run", SHOVE_SOURCE_DIR "/tests/scenes/game/breakable.json", "--json"});
  CHECK(finished.status == 0);
  check_has(finished.out, R"("type": "break", "a": "smashed", "b": "ogre", "point": )");
  check_has(finished.out, R"("mass": 1000, "speed": )");
}

TEST_CASE_FIXTURE(Folder, "run prints the state at the last expectation, without judging it") {
  write("bad.json", wrong_place, R"({} \"%s\")");
  const Finished finished = shove({"run", "bad.json", "--json"});
  CHECK(finished.status == 0);
  CHECK(finished.out.starts_with(R"({"step": 4, "hash": ")"));
  CHECK(finished.out.substr(37) ==
        R"(", "bodies": [{"name": "a", "position": [4, 0], "angle": 0, "velocity": [1, 0]}, )"
        R"({"name": "{} \"%s\"", "position": [5.25, 0], "angle": 0, "velocity": [0, 0]}], )"
        R"("contacts": [{"a": "a", "b": "{} \"%s\"", "depth": 0.75, "normal": [1, 0]}], )"
        R"("events": [{"step": 4, "type": "begin", "a": "a", "b": "{} \"%s\""}]})"
        "\n");
  check_has(shove({"run", "good.json"}).out, "a  position [4, 0]");
}

TEST_CASE_FIXTURE(Folder, "run --every prints step 0, each K-th and the last") {
  const std::string out =
      shove({"run", "good.json", "--json", "--every", "5", "--steps", "11"}).out;
  CHECK(std::count(out.begin(), out.end(), '\n') == 4);
  for (const char* step : {"0", "5", "10", "11"})
    check_has(out, std::string("{\"step\": ") + step + ", \"hash\"");
  CHECK(out.find("begin") == out.rfind("begin"));
  CHECK(shove({"run", "good.json", "--json", "--every", "05", "--steps", "011"}).out == out);
  CHECK(shove({"run", "good.json", "--steps", "00"}).out.starts_with("step 0 "));
}

TEST_CASE_FIXTURE(Folder, "test prints each failure with the command that opens it") {
  CHECK(shove({"test", "."}).out == "1 passed, 0 failed\n");
  write("it's.json", R"({"step": 9, "max_overlap": 0.5})", "$b");
  const Finished finished = shove({"test", "good.json", "it's.json"});
  CHECK(finished.status == 1);
  CHECK(finished.out == R"(FAILED it's.json
  step 4: expected no overlap above 0.5 in steps 1 to 9
    actual: a and $b overlap by 0.75; the deepest is 1.75 at step 5
    shove-editor 'it'\''s.json' --steps 4 --select 'a,$b'
1 passed, 1 failed
)");
  CHECK(shove({"test", "--filter", "**g??d*.json*", "."}).out == "1 passed, 0 failed\n");
  CHECK(shove({"test", "--filter", "good.json?", "."}).status == 2);
  CHECK(shove({"test", "--filter", "g*d", "."}).out == "1 passed, 0 failed\n");
  write("müßig.json", "");
  CHECK(shove({"test", "--filter", "m??ig", "."}).status == 1);
}

TEST_CASE_FIXTURE(Folder, "test goes on past a broken file, and reports all in JUnit") {
  write("<a&b>.json", R"({"step": 4, "max_overlap": 0})", R"(\"]]>\u0001)");
  scene::write_file(path() / "broken.json", "{\n");
  const Finished finished = shove({"test", ".", "--junit", "report.xml"});
  CHECK(finished.status == 2);
  check_has(finished.err, "broken.json:1: the file is cut off");
  check_has(finished.out, "1 passed, 2 failed");
  const std::string xml = read("report.xml");
  check_has(xml, R"(tests="3" failures="1" errors="1")");
  check_has(xml, R"(name="./&#60;a&#38;b&#62;.json")");
  check_has(xml, "&#34;]]&#62;\uFFFD");
}

TEST_CASE_FIXTURE(Folder, "test --update rewrites only what failed, and loses no comment") {
  write(
      "bad.json",
      wrong_place + R"(, {"step": 1, "body": "a", "position": [1.2, 0], "within": 0.5} /* why */)");
  const std::string good = read("good.json");
  const std::string bad = read("bad.json");
  const Finished finished = shove({"test", ".", "--update"});
  CHECK(finished.status == 0);
  check_has(finished.out,
            "  - " + wrong_place + "\n  + " + R"({"step": 4, "body": "a", "position": [4, 0]})");
  check_has(read("bad.json"), "[1.2, 0]");
  CHECK(read("good.json") == good);
  CHECK(read("bad.json.orig") == bad);
  CHECK(shove({"test", "."}).out == "2 passed, 0 failed\n");
}

TEST_CASE_FIXTURE(Folder, "a failure's command selects only the bodies that the editor will have") {
  scene::Scene scene = scene::load(SHOVE_SOURCE_DIR "/tests/scenes/game/breakable.json");
  scene.script = {{110, scene::RemoveBody{"ogre"}}};
  for (const int step : {110, 100}) {
    scene.expect.push_back({step, scene::ExpectEvent{EventType::breakage, "smashed", "ogre", 0}});
  }
  save(scene, path() / "gone.json");
  const std::string out = shove({"test", "gone.json"}).out;
  check_has(out, "gone.json --steps 100 --select ogre\n");
  check_has(out, "gone.json --steps 110\n");
}

TEST_CASE_FIXTURE(Folder, "a control character in a name does not reach the terminal") {
  write("bad.json", R"({"step": 4, "max_overlap": 0})", R"(b\n\u001b[2J)");
  const std::string failure = shove({"test", "bad.json"}).out;
  check_has(failure, "actual: a and b \uFFFD[2J overlap by 0.75\n");
  check_has(failure, "--select a\n");
  check_has(shove({"run", "bad.json"}).out, "contact  a, b \uFFFD[2J  depth");
}

TEST_CASE_FIXTURE(Folder, "a scene that cannot be played on is named, with the step") {
  const scene::Scene runaway{.bodies = {{"a", {.position = {1e9F, 0}, .velocity = {1e9F, 0}}}},
                             .script = {{2, scene::difference({}, {"a", {.mass = 2}})}},
                             .expect = {{3, scene::ExpectMaxOverlap{}}}};
  save(runaway, path() / "far.json");
  for (const char* command : {"run", "test"}) {
    const Finished finished = shove({command, "far.json"});
    CHECK(finished.status == 2);
    check_has(finished.err, "shove: far.json: the script at step 2: position must be");
  }
}

TEST_CASE_FIXTURE(Folder, "a mistyped output is refused before the work, and replaces nothing") {
  write("bad.json", wrong_place);
  scene::write_file(path() / "level.tmx", "<map/>");
  const std::string before = read("good.json") + read("level.tmx");
  const std::vector<std::vector<std::string>> slips{
      {"test", "--junit", "good.json", "bad.json"},
      {"test", "--junit", "level.tmx", "bad.json"},
      {"test", "--junit", "lost/report.xml", "bad.json"},
      {"shrink", "bad.json", "-o", "level.tmx"},
      {"shrink", "bad.json", "-o", "lost/small.json"}};
  for (const auto& arguments : slips) {
    const Finished finished = shove(arguments);
    CHECK(finished.status == 2);
    CHECK(finished.out == "");
    check_has(finished.err, "not written");
  }
  CHECK(read("good.json") + read("level.tmx") == before);
  CHECK(shove({"test", "bad.json", "--junit", "report.xml"}).status == 1);
  CHECK(shove({"test", "good.json", "--junit", "report.xml"}).status == 0);
  check_has(read("report.xml"), R"(failures="0")");
}

TEST_CASE_FIXTURE(Folder, "shrink writes a smaller scene that fails") {
  write("bad.json", wrong_place);
  const Finished finished = shove({"shrink", "bad.json", "-o", "small.json"});
  CHECK(finished.status == 0);
  check_has(finished.out, "bodies 2 -> 2");  // The other lies on the way to the expected place.
  CHECK(finished.err == "");
  const Finished simplified = shove({"shrink", "bad.json", "-o", "small.json", "--simplify"});
  check_has(simplified.out, "bodies 2 -> 1");
  check_has(simplified.err, "small.json: warning: Shrinking changed");
  CHECK(shove({"test", "small.json"}).status == 1);
}

TEST_CASE_FIXTURE(Folder, "a command that replaces a file of someone's work keeps the original") {
  write("bad.json", wrong_place);
  const std::string bad = read("bad.json");
  check_has(shove({"shrink", "bad.json", "-o", "./bad.json", "--simplify"}).out,
            "kept as ./bad.json.orig\n");
  CHECK(read("bad.json.orig") == bad);
  CHECK(scene::load(path() / "bad.json").bodies.size() == 1);

  scene::write_file(path() / "map.tmx", R"(<map tilewidth="8" tileheight="8">
      <objectgroup name="walls"><object width="8" height="8"/></objectgroup></map>)");
  scene::Scene scripted = scene::load(path() / "good.json");
  scripted.expect.clear();
  const std::string plain = to_json(scripted);
  scripted.script = {{2, scene::RemoveBody{"b"}}};
  const std::vector<std::vector<std::string>> commands{{"import", "map.tmx", "-o", "out.json"},
                                                       {"convert", "bad.json", "-o", "out.json"}};
  for (const auto& command : commands) {
    for (const std::string& work : {bad, to_json(scripted), plain + "// Why", plain + "typo"}) {
      scene::write_file(path() / "out.json", work);
      check_has(shove(command).out, "the old out.json is kept as out.json.orig\n");
      CHECK(read("out.json.orig") == work);
      std::filesystem::remove(path() / "out.json.orig");
    }
    // Neither what the command wrote itself, nor a scene of bodies alone, is kept.
    CHECK(shove(command).status == 0);
    scene::write_file(path() / "out.json", plain);
    CHECK(shove(command).status == 0);
    CHECK_FALSE(exists(path() / "out.json.orig"));
  }
  check_has(shove({"convert", "good.json", "-o", "bad.json"}).out, "kept as bad.json.orig2\n");
  CHECK(read("bad.json.orig") == bad);
}

TEST_CASE_FIXTURE(Folder, "a long command shows progress on a terminal, and Ctrl-C harms no file") {
  scene::Scene endless{.expect = {{10'000'000, scene::ExpectBody{"0", Vec2{-1, -1}}}}};
  for (int i = 0; i < 100; ++i) {
    endless.bodies.push_back({std::to_string(i), {.position = {0, 2 * i}, .velocity = {0.01F, 0}}});
  }
  save(endless, path() / "long.json");
  const std::string before = read("long.json") + read("good.json");
  const std::vector<std::vector<std::string>> commands{
      {SHOVE_PROGRAM, "run", "long.json"},
      {SHOVE_PROGRAM, "test", "long.json", "--update", "--junit", "report.xml"},
      {SHOVE_PROGRAM, "shrink", "long.json", "-o", "good.json"}};
  for (const auto& command : commands) {
    const Finished finished = run_and_interrupt(path(), command);
    CHECK(finished.status == 130);
    check_has(finished.err, "%");
    CHECK(read("long.json") + read("good.json") == before);
    CHECK(file_count() == 2);
  }
}

TEST_CASE_FIXTURE(Folder, "output to /dev/stdout goes on from what the file holds") {
  const auto in_shell = [&](const std::string& line) {
    return run(path(), {"/bin/sh", "-c", line, SHOVE_PROGRAM}).status;
  };
  scene::write_file(path() / "log", "an earlier line of \"bodies\"\n");
  CHECK(in_shell(R"("$0" test good.json --junit /dev/stdout >> log)") == 0);
  CHECK(read("log").starts_with("an earlier line of \"bodies\"\n1 passed, 0 failed\n<?xml"));
  CHECK(in_shell(R"((echo a; "$0" test good.json --junit /dev/stdout; echo z) > log)") == 0);
  CHECK((read("log").starts_with("a\n1 passed") && read("log").ends_with("</testsuites>\nz\n")));
  CHECK(in_shell(R"("$0" convert good.json -o /dev/stdout > copy.json)") == 0);
  CHECK(scene::load(path() / "copy.json") == scene::load(path() / "good.json"));
}

TEST_CASE_FIXTURE(Folder, "import writes a scene and a report, or says how to pick a layer") {
  const std::string map = R"({"type": "map", "tilewidth": 8, "tileheight": 8, "layers": [
      {"type": "objectgroup", "name": "Räume", "objects": [{"name": "a", "width": 8, "height": 16},
       {"name": "b", "width": 8, "height": 8}, {"id": 3, "name": "a", "point": true}]}]})";
  scene::write_file(path() / "kärte.json", map);
  const std::string before = read("good.json");
  const Finished nothing = shove({"import", "kärte.json", "-o", "good.json"});
  CHECK(nothing.status == 2);
  check_has(nothing.err, "\"Räume\" (objects)\nPick one with --layer");
  CHECK(read("good.json") == before);

  const Finished done =
      shove({"import", "--layer", "Räume", "--object", "a", "kärte.json", "-o", "out.json"});
  CHECK(done.status == 0);
  check_has(done.out, "skipped points: object 3");
  check_has(done.out, "out.json: 1 body\n");
  check_has(read("out.json"), R"("size": [1, 2]}, "position": [0.5, -1], "mass": "infinite"})");

  CHECK(shove({"import", "kärte.json", "--layer", "Räume", "-o", "kärte.json"}).status == 2);
  CHECK(read("kärte.json") == map);
  CHECK(shove({"import", "lost.tmx", "-o", "out.json"}).status == 2);
  check_has(shove({"run", "kärte.json"}).err, "shove import");
}

TEST_CASE_FIXTURE(Folder, "import lists the properties and values that could be solid") {
  scene::write_file(path() / "a.ldtk", R"({"jsonVersion": "1.5.3", "defaultGridSize": 8,
    "defs": {"tilesets": [{"uid": 1, "tileGridSize": 8, "enumTags": [{"enumValueId": "Animal", "tileIds": [0]},
                                                                   {"enumValueId": "ge_collide", "tileIds": [0]}]}]},
    "worldLayout": "LinearHorizontal", "levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances": []},
      {"identifier": "B", "pxWid": 24, "pxHei": 8, "layerInstances": [
        {"__identifier": "Land", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 1, "intGridCsv": [2, 2, 0]},
        {"__identifier": "Art", "__type": "Tiles", "__gridSize": 8, "__cWid": 3, "__cHei": 1, "__tilesetDefUid": 1,
         "gridTiles": [{"px": [16, 0], "t": 0}]}]}]})");
  const Finished nothing = shove({"import", "a.ldtk", "-o", "out.json"});
  CHECK(nothing.status == 2);
  check_has(nothing.out, "warning: left out tiles whose property looks like collision");
  check_has(nothing.err,
            "--property NAME:\n  \"ge_collide\" (1 cell, likely)\n  \"Animal\" (1 cell)\n");
  check_has(nothing.err, "--value NAME:\n  \"Land/2\" (2 cells)\n");

  const Finished done = shove({"import", "--property", "ge_collide", "--value", "Land/2", "--level",
                               "B", "--bounds", "a.ldtk", "-o", "out.json"});
  check_has(done.out, "out.json: 2 bodies\n");
  CHECK(scene::load(path() / "out.json").settings.bounds == Aabb{{1, -1}, {4, 0}});
  const Finished arena = shove({"import", "a.ldtk", "--bounds", "-o", "/dev/stdout"});
  CHECK((arena.status == 0 && scene::parse(arena.out).bodies.empty()));
  check_has(arena.err, "nothing is solid but the edge");
  check_has(shove({"import", "a.ldtk", "--bounds", "-o", "a.ldtk"}).err, "not written");
}

TEST_CASE_FIXTURE(Folder, "an endless import is refused, and shows progress until Ctrl-C") {
  // Each of these shapes is looked at for each tile object, and gives no body.
  std::string map =
      "<map tilewidth='8' tileheight='8'><tileset firstgid='1'><tile id='0'><objectgroup>";
  for (int i = 0; i < 1000; ++i) map += "<object><point/></object>";
  map += "<object width='1' height='1'/></objectgroup></tile></tileset><objectgroup>";
  for (int i = 0; i < 10'000; ++i) map += "<object gid='1'/>";
  map += "</objectgroup></map>";
  scene::write_file(path() / "long.tmx", map);
  const std::string before = read("good.json");
  const Finished stopped =
      run_and_interrupt(path(), {SHOVE_PROGRAM, "import", "long.tmx", "-o", "good.json"});
  CHECK(stopped.status == 130);
  check_has(stopped.err, "importing");
  CHECK(read("good.json") == before);
  CHECK(file_count() == 2);

  const Finished refused = shove({"import", "long.tmx", "-o", "good.json"});
  CHECK(refused.status == 2);
  check_has(refused.err, "over the limit on work");
}

TEST_CASE_FIXTURE(Folder,
                  "the example's crate leaves the room under pairwise, and not under robust") {
  REQUIRE(run(path(), {SHOVE_RECORD_EXAMPLE, "jam.json"}).status == 0);
  CHECK(shove({"test", "jam.json"}).status == 0);
  scene::Scene jam = scene::load(path() / "jam.json");
  const auto final_x = [&] {
    scene::Runner runner(jam);
    while (runner.step_index() < last_step(jam)) runner.step();
    float furthest = 0;
    for (const char* crate : {"crate", "crate-2", "crate-3"}) {
      furthest = std::max(furthest, runner.world().position(runner.find(crate)).x);
    }
    return furthest;
  };
  CHECK(final_x() > 6.5F);
  jam.settings.solver = Solver::robust;
  CHECK(final_x() == doctest::Approx(5.5).epsilon(0.002));
}

TEST_CASE_FIXTURE(Folder, "a recording that differs names the step, and one from elsewhere plays") {
  REQUIRE(run(path(), {SHOVE_RECORD_EXAMPLE, "jam.json"}).status == 0);
  scene::Scene jam = scene::load(path() / "jam.json");
  jam.hashes.at(42) ^= 1U;
  save(jam, path() / "jam.json");
  check_has(shove({"run", "jam.json"}).err, "differs from the recording at step 42");
  check_has(shove({"test", "jam.json"}).out, "step 42: the replay first differs");

  jam.state = R"({"version": 7})";
  save(jam, path() / "jam.json");
  const Finished finished = shove({"run", "jam.json"});
  CHECK(finished.status == 0);
  check_has(finished.err, "version 7");
  check_has(finished.out, "ogre");
  CHECK(shove({"test", "jam.json", "--update"}).status == 0);
  CHECK(shove({"test", "jam.json"}).err == "");
  CHECK(scene::load(path() / "jam.json.orig").hashes == jam.hashes);
}

TEST_CASE_FIXTURE(Folder, "diff finds a desync in recordings that start at different steps") {
  const auto play = [&](const char* file, int first_recorded, float speed_from_step_50) {
    World world;
    const BodyId hero = world.add({Disk{}, {0, 0}, 0, 1, {1, 0}});
    world.add({Box{}, {1.2F, 0}});
    std::optional<scene::Recorder> recorder;
    for (int step = 0; step < 80; ++step) {
      if (step == first_recorded) recorder.emplace(world).name(hero, "hero");
      if (step == 50) world.set_velocity(hero, {speed_from_step_50, 0});
      world.step();
    }
    recorder.value().save(path() / file);
  };
  play("host.json", 0, 2);
  play("same.json", 20, 2);
  play("guest.json", 20, 2.5F);

  const Finished same = shove({"diff", "host.json", "same.json"});
  CHECK(same.status == 0);
  check_has(same.out,
            "same.json starts at step 20 of host.json\nthe replays agree from step 20 to 80");
  const Finished parted = shove({"diff", "host.json", "guest.json"});
  CHECK(parted.status == 1);
  check_has(parted.out, "the runs part at step 51: ");
  check_has(parted.out, "at step 50: hero: velocity (2, 0) against velocity (2.5, 0)");
  check_has(parted.out, "--compare=guest.json");
  check_has(shove({"diff", "guest.json", "host.json"}).out, "the runs part at step 31: ");
  CHECK(shove({"diff", "host.json", "guest.json", "--within", "1"}).status == 0);
}

TEST_CASE_FIXTURE(Folder, "convert goes both ways, and every command takes a compact recording") {
  CHECK(shove({"convert", "good.json", "-o", "good.shove"}).status == 0);
  CHECK(shove({"convert", "good.shove", "-o", "back.json"}).status == 0);
  CHECK(scene::load(path() / "back.json") == scene::load(path() / "good.json"));
  check_has(shove({"test", "."}).out, "3 passed");
  CHECK(shove({"run", "good.shove"}).out == shove({"run", "good.json"}).out);
  CHECK(shove({"diff", "good.shove", "good.json"}).status == 0);
  check_has(shove({"convert", "good.shove", "-o", "./good.shove"}).err, "that is the input");
  check_has(shove({"convert", "good.shove", "-o", "a.json", "--part", "2"}).err, "no part 2");
  check_has(shove({"test", "good.json", "--junit", "good.shove"}).err, "that is a recording");

  const std::string bytes = read("good.shove");
  scene::write_file(path() / "cut.shove", bytes.substr(0, bytes.size() - 1));
  check_has(shove({"run", "cut.shove"}).err, "cut.shove: warning: The file is cut off");
}

TEST_CASE_FIXTURE(Folder, "test --update never loosens a limit") {
  for (const char* limit :
       {R"({"step": 9, "max_overlap": 0.5})", R"({"step": 4, "body": "a", "max_speed": 0.5})",
        R"({"step": 4, "body": "a", "inside": {"min": [0, 0], "max": [1, 1]}})",
        R"({"step": 1, "pair": ["a", "b"], "max_distance": 1})",
        R"({"step": 9, "event": "begin", "body": "a", "at_least": 2})"}) {
    write("limit.json", wrong_place + ", " + limit);
    const Finished finished = shove({"test", "limit.json", "--update"});
    CHECK(finished.status == 1);
    check_has(finished.out, "never loosens a limit");
    check_has(read("limit.json"), limit);
    check_has(read("limit.json"), R"("position": [4, 0])");
  }
}

TEST_CASE_FIXTURE(Folder, "sweep prints the values that pass, and names what it cannot read") {
  write("speed.json", R"({"step": 1, "pair": ["a", "b.1"], "max_distance": 6, "within": 0})",
        "b.1");
  const Finished finished =
      shove({"sweep", "speed.json", "--vary", "b.1.position.x=0:8", "--json"});
  CHECK(finished.status == 0);
  CHECK(finished.out == "{\"passes\": [[0, 7]]}\n");
  CHECK(shove({"sweep", "speed.json", "--vary", "a.velocity.x=-9:-8"}).status == 1);
  for (const auto& [vary, words] : {std::pair{"a.mass", "BODY.FIELD=LOW:HIGH"},
                                    {"a.mass=1:x", "BODY.FIELD=LOW:HIGH"},
                                    {"c.mass=1:2", "no body named \"c\""},
                                    {"a.weight=1:2", "it has shape.radius"}}) {
    const Finished refused = shove({"sweep", "speed.json", "--vary", vary});
    CHECK(refused.status == 2);
    check_has(refused.err, words);
  }
}

TEST_CASE_FIXTURE(Folder, "reach finds the hole in a map's wall, for a body that fits it") {
  scene::write_file(path() / "level.tmx",
                    R"(<map width="5" height="5" tilewidth="16" tileheight="16">
    <tileset firstgid="1"/><layer name="walls" width="5" height="5"><data encoding="csv">
    1,1,1,1,1, 1,0,0,0,1, 1,0,0,0,0, 1,0,0,0,1, 1,1,1,1,1</data></layer><objectgroup name="things">
    <object id="1" name="start" x="40" y="40"><point/></object>
    <object id="2" name="exit" x="200" y="40"><point/></object></objectgroup></map>)");
  const auto reach = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"reach", "level.tmx", "--body", "start"});
    return shove(more);
  };
  const Finished leaky = reach({"--radius", "0.49", "--json", "--reaches", "exit"});
  CHECK(leaky.status == 1);
  check_has(leaky.out, R"("leaks": [[4.5, )");
  check_has(leaky.out, R"("unreached": [])");
  const Finished closed = reach({"--size", "1.02,1.02"});
  CHECK(closed.status == 0);
  check_has(closed.out, "start is enclosed, and reaches an area of 3.92");
  check_has(closed.out, "only just misses at (4.5, ");
  CHECK(reach({"--size", "1.02,1.02", "--reaches", "exit"}).status == 1);
  check_has(reach({}).err, "give --radius or --size");
  CHECK(shove({"reach", "good.json", "--body", "nobody"}).status == 2);
}

}  // namespace shove::testing
