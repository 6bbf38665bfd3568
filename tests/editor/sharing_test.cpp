#include <filesystem>

#include <doctest/doctest.h>

#include <shove/scene/file.hpp>

#include "headless.hpp"
#include "scene/scratch.hpp"
#include "shell/gallery.hpp"
#include "storage/shared_bug.hpp"

namespace shove::editor {
namespace {

std::string blank_page() { return scene::read_file(SHOVE_SOURCE_DIR "/editor/page/index.html"); }

TEST_CASE("every scene of the gallery comes out of a link as it went in") {
  for (const GalleryScene& shown : gallery()) {
    INFO(shown.name);
    const SharedBug bug{"a.json", scene::parse(shown.json), {7, {"a"}, {"show-why"}}};
    const SharedBug read = bug_from_text(bug_to_text(bug), "link");
    CHECK(read.scene == bug.scene);
    CHECK(read.viewpoint == bug.viewpoint);
  }
}

TEST_CASE("a shared page opens at its step, selection, panel and view, whatever the names hold") {
  const std::string name = "</script><!-- %s ## 扉";
  const SharedBug bug = [&] {
    Desk desk({{name, {Disk{}, {0, 0}, 0, 1, {1, 0}}}, {"b", {Box{}, {5, 0}}}});
    desk.bench.go_to(30, {name});
    settle(desk, "show-why");
    return desk.files.sharing.bug();
  }();
  const shove::testing::Scratch folder;
  const std::string page = page_with(blank_page(), bug);
  CHECK(std::ranges::count(page, '<') == std::ranges::count(blank_page(), '<'));
  CHECK(page_with(page, bug) == page);
  scene::write_file(folder / "bug.html", page);

  Desk other;
  other.camera.scale = 3;
  other.files.open_picked(DialogKind::open, {folder / "bug.html"});
  settle(other);
  CHECK(other.bench.scene() == bug.scene);
  CHECK(other.bench.step() == 30);
  CHECK(other.bench.selection().names() == std::vector{name});
  CHECK(other.panes.shows("show-why"));
  CHECK(other.camera.scale == doctest::Approx(50));
  CHECK(other.bench.document().path().empty());
}

TEST_CASE("a bug that is cut off or damaged is refused, and its name leads to no other folder") {
  const std::string text = bug_to_text({"../..//x.json", *demo_document().scene()});
  CHECK(bug_from_text(text, "link").name == "....x.json");
  for (std::size_t size = 0; size < text.size(); size += 13)
    CHECK_THROWS_WITH_AS((void)bug_from_text(text.substr(0, size), "link"),
                         doctest::Contains("link: it is cut off"), Error);
  // In base64, {"version":2} and {"version":1}, each with its line's end.
  CHECK_THROWS_WITH((void)bug_from_text("eyJ2ZXJzaW9uIjoyfQo", "link"),
                    "link: it needs a later editor");
  CHECK_THROWS_WITH((void)bug_from_text("eyJ2ZXJzaW9uIjoxfQo", "link"), "link: it is damaged");
  const shove::testing::Scratch folder;
  scene::write_file(folder / "blank.html", blank_page());
  CHECK_THROWS_WITH((void)load_page(folder / "blank.html"), doctest::Contains("holds no scene"));
}

TEST_CASE("a dropped folder opens its one map, and asks which of several") {
  const shove::testing::Scratch folder;
  std::filesystem::create_directory(folder / "levels");
  std::filesystem::copy(SHOVE_SOURCE_DIR "/tests/bindings/level.tmx", folder / "levels/a.tmx");
  scene::write_file(folder / "package.json", "{}");
  Desk desk;
  desk.files.open_picked(DialogKind::open, {folder.path()});
  CHECK(file_name(desk.bench.document()) == "a.tmx");
  std::filesystem::copy(folder / "levels/a.tmx", folder / "levels/b.tmx");
  desk.files.open_picked(DialogKind::open, {folder.path()});
  CHECK(desk.dialog.kind == DialogKind::open);
  CHECK(desk.dialog.entries.back().name == "b.tmx");
}

}  // namespace
}  // namespace shove::editor
