#include <shove/scene/limits.hpp>

#include "support.hpp"

namespace shove::scene::testing {
namespace {

const std::string disk = R"("shape": {"type": "disk", "radius": 1})";
const std::string one_body = R"("bodies": [{"name": "a", )" + disk + "}],\n";

const std::string clean = scene_text(R"("settings": {"broad_phase": "brute_force", "push": false},
"bodies": [
 {"name": "Öger 🐗", "shape": {"type": "disk", "radius": 0.5}, "mass": "infinite", "label": "a,] // b"}
],
"expect": [{"step": 10, "event": "begin", "body": "Öger 🐗", "count": 0}])");

void check_refused(const std::string& text, const std::string& start,
                   const std::string& cause = "") {
  const std::string message = refusal(text);
  INFO(message);
  CHECK(message.starts_with(start));
  CHECK(message.find(cause) != std::string::npos);
}

std::string body_with(const std::string& fields) {
  return scene_text("\"bodies\": [{" + disk + ",\n" + fields + "}]");
}

}  // namespace

TEST_CASE("a scene as people type it reads as the clean one") {
  const Scene expected = parse(clean);
  CHECK(expected.bodies[0].label == "a,] // b");
  const std::vector<std::pair<std::string, std::string>> changes{{"\n", "\r\n"},
                                                                 {"\n", " // it's \"so\"\n"},
                                                                 {"\n]", ", /* , */\n]"},
                                                                 {"0}]", "0,},],"},
                                                                 {"\"mass\"", "\"MASS\""},
                                                                 {"broad_phase", "broadPhase"},
                                                                 {"brute_force", "Brute Force"},
                                                                 {"disk", "Disk"},
                                                                 {"begin", "BEGIN"},
                                                                 {"shove-scene", "Shove-Scene"},
                                                                 {"infinite", "inf"},
                                                                 {"infinite", "Infinity"},
                                                                 {"0.5", "\" 0.5\""},
                                                                 {"0.5", "5e-1"},
                                                                 {"10", "\"10\""},
                                                                 {"10", "10.0"},
                                                                 {"false", "\"False\""},
                                                                 {"Ö", "\\u00d6"}};
  for (const auto& change : changes) {
    INFO(change.second);
    CHECK(parse(replaced(clean, change.first, change.second)) == expected);
  }
  CHECK(parse("\xEF\xBB\xBF" + clean) == expected);
  CHECK_FALSE(has_comments(clean));
  CHECK(has_comments(clean + "// end"));
  CHECK_FALSE(has_comments(std::string(8, '\0')));
}

TEST_CASE("a whole number may have a point, and keeps all its bits") {
  const BodyDef def =
      parse(body_with(R"("layers": 20.0, "mask": 0.00, "user_value": 18446744073709551615.0)"))
          .bodies[0]
          .def;
  CHECK((def.layers == 20 && def.mask == 0 && def.user == UINT64_MAX));
  check_refused(body_with(R"("layers": 2.50)"), "s.json:3: bodies[0].layers: ", "whole number");
}

TEST_CASE("every field that may be without limit takes the word for it") {
  CHECK(parse(body_with(R"("strength": "inf")")).bodies[0].def.strength == unbreakable);
  const std::string bodies = R"("bodies": [{"name": "a", )" + disk + R"(}, {"name": "b", )" + disk;
  const Scene linked = parse(
      scene_text(bodies + R"(}], "pairs": [{"pair": ["a", "b"], "max_distance": "Infinite"}])"));
  CHECK(linked.pairs.at(0).rule == PairRule{});
}

TEST_CASE("lines may end with a carriage return alone") {
  check_refused(replaced(replaced(clean, "0.5", "0"), "\n", "\r"), "s.json:4: ");
}

TEST_CASE("UTF-16 reads in either byte order") {
  const std::u16string text =
      u"\uFEFF"
      uR"({"format": "shove-scene", "version": 1, "bodies": [], "description": "Ö🐗"})";
  std::string little;
  std::string big;
  for (const char16_t unit : text) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
    big += {static_cast<char>(unit >> 8U), static_cast<char>(unit)};
  }
  CHECK(parse(little).description == "Ö🐗");
  CHECK(parse(big).description == "Ö🐗");
  check_refused(little.substr(0, little.size() - 1), "s.json:1: ", "cut off");
  CHECK(parse(little.substr(2)).description == "Ö🐗");
  CHECK(parse(big.substr(2)).description == "Ö🐗");
  CHECK(parse(little.replace(little.size() - 10, 2, "\xAC\x20")).description == "€🐗");
  for (const std::size_t half : {big.size() - 8, big.size() - 6}) {
    check_refused(std::string(big).erase(half, 2), "s.json:1: ", "broken");
  }
  check_refused(clean + '\0', "s.json:6: ", "zero byte");
}

TEST_CASE("broken text is refused with its line") {
  check_refused("", "s.json:1: the file is empty");
  check_refused(" \n// nothing\n", "s.json:1: the file is empty");
  check_refused(scene_text("\"bodies\": [\n{} {}]"), "s.json:3: not valid JSON");
  check_refused(scene_text("\"bodies\": [,]"), "s.json:2: not valid JSON");
  check_refused(body_with("\"mass\": Infinity"), "s.json:3: not valid JSON at `\"mass\": Infinity`",
                "double quotes");
  check_refused(body_with("\"name\": \"\xD6ger\""), "s.json:3: ", "not UTF-8");
  check_refused(clean + clean, "s.json:6: not valid JSON");
  for (std::size_t size = 1; size < clean.size(); ++size)
    check_refused(clean.substr(0, size), "s.json:", "cut off");
}

TEST_CASE("a wrong value is refused with its line, field and cause") {
  check_refused("[]", "s.json:1: expected a scene");
  check_refused("{}", "s.json:1: not a scene");
  check_refused(R"({"format": "shove-scene", "later": 1, "version": 2})",
                "s.json:1: version: ", "newer");
  check_refused(scene_text(R"("description": "")"), "s.json:1: ", R"("bodies" is missing)");
  check_refused(scene_text(R"("bodies": [{}])"), "s.json:2: bodies[0]: ", R"("shape" is missing)");
  for (const char* mass : {"0", "-1", "null", "\"-inf\"", "\"1,5\"", "\"nan\"", "1e39", "true"}) {
    check_refused(body_with(std::string("\"mass\": ") + mass + "\n"), "s.json:3: bodies[0].mass: ");
  }
  check_refused(body_with(R"("position": [2e9, 0])"), "s.json:3: bodies[0].position: ");
  check_refused(body_with(R"("position": [1, 2, 3])"), "s.json:3: bodies[0].position: ", "[x, y]");
  check_refused(body_with(R"("color": "red")"), "s.json:3: bodies[0].color: ", "#rrggbb");
  check_refused(body_with(R"("name": "bounds")"), "s.json:3: bodies[0].name: ", "reserved");
  check_refused(body_with(R"("mass": 1, "Mass": 2)"), "s.json:3: bodies[0].Mass: given twice");
  check_refused(replaced(clean, "0.5", "0"), "s.json:4: bodies[0].shape: ", "radius");
  check_refused(replaced(clean, "disk", "star"), "s.json:4: bodies[0].shape.type: ", "\"capsule\"");
  check_refused(scene_text(one_body + R"("settings": {"iterations": 0})"),
                "s.json:3: settings.iterations: ");
  check_refused(
      scene_text(one_body + R"("script": [{"step": 1, "add": {"name": "a", )" + disk + "}}]"),
      "s.json:3: script[0].add.name: duplicate name \"a\"");
}

TEST_CASE("an unknown field is named with the nearest known one") {
  check_refused(body_with(R"("velocty": [1, 0])"), "s.json:3: bodies[0].velocty: unknown field",
                "\"velocity\"");
  check_refused(body_with(R"("pos": [1, 0])"), "s.json:3: ", "\"position\"");
  check_refused(body_with(R"("{} %s": 1)"), "s.json:3: ", "unknown field \"{} %s\"");
  check_refused(body_with(R"("a\n\u001b": 1)"), "s.json:3: bodies[0].a \uFFFD: unknown field");
  check_refused(replaced(clean, "radius", "raduis"), "s.json:4: ", "\"radius\"");
  check_refused(replaced(clean, "event", "evnt"), "s.json:6: ", "\"event\"");
}

TEST_CASE("scripts and expectations must make sense") {
  const auto expecting = [](const std::string& fields) {
    return scene_text(one_body + R"("expect": [{"step": 5, )" + fields + "}]");
  };
  check_refused(expecting(R"("body": "b", "angle": 0)"),
                "s.json:3: expect[0].body: ", "no body named \"b\"");
  check_refused(expecting(R"("body": "a")"), "s.json:3: expect[0]: nothing to check");
  check_refused(expecting(R"("pair": ["a", "bounds"], "depth": 0)"), "s.json:3: expect[0].pair: ");
  check_refused(expecting(R"("pair": ["a", "a"], "depth": 0)"), "s.json:3: ", "itself");
  check_refused(expecting(R"("max_overlap": 1, "from": 6)"), "s.json:3: expect[0].from: ");
  check_refused(expecting(R"("event": "end", "body": "a")"),
                "s.json:3: ", "\"count\" or \"at_least\"");
  check_refused(expecting(R"("body": "a", "angle": 0, "within": -1)"),
                "s.json:3: expect[0].within: ");
  check_refused(scene_text(one_body + R"("script": [{"step": 9, "body": "a", "mass": 2},
    {"step": 3, "body": "a", "remove": true}])"),
                "s.json:3: script[0].body: there is no body named \"a\" at step 9");
}

TEST_CASE("made-up names avoid the given ones") {
  const Scene scene =
      parse(scene_text("\"bodies\": [{" + disk + "}, {\"name\": \"body1\", " + disk + "}]"));
  CHECK(scene.bodies[0].name == "body1-2");
}

TEST_CASE("what is beyond the limits is refused") {
  check_refused(std::string(100'000, '['), "s.json:1: nested deeper");
  check_refused(std::string(max_file_bytes + 1, ' '), "s.json:1: larger than the limit");
  check_refused(replaced(clean, "10", "10000001"), "s.json:6: expect[0].step: ", "limit");
  std::string bodies = "{}";
  for (std::size_t i = 0; i < max_bodies; ++i) bodies += ",{}";
  check_refused(scene_text("\"bodies\": [" + bodies + "]"), "s.json:2: bodies: ", "limit");
}

}  // namespace shove::scene::testing
