#include "storage/shared_bug.hpp"

#include <array>

#include <nlohmann/json.hpp>
#include <xtl/xbase64.hpp>

#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>

#include "debug/text.hpp"
#include "platform/host.hpp"

namespace shove::editor {
namespace {

constexpr int bug_version = 1;
/// The bug follows these letters of editor/page/index.html.
constexpr std::string_view bug_opening = R"(<script id="bug" type="text/plain">)";

/// Where the bug starts, and its length. None for another kind of page.
std::optional<std::pair<std::size_t, std::size_t>> find_bug(std::string_view page) {
  const std::size_t opening = page.find(bug_opening);
  if (opening == std::string_view::npos) return std::nullopt;
  const std::size_t start = opening + bug_opening.size();
  return std::pair(start, page.find('<', start) - start);
}

Viewpoint read_viewpoint(const nlohmann::json& head) {
  Viewpoint viewpoint;
  const double step = head.at("step");
  if (!(step >= 0 && step <= scene::max_steps)) throw Error("its step is out of range");
  viewpoint.step = static_cast<int>(step);
  head.at("selection").get_to(viewpoint.selection);
  head.at("panels").get_to(viewpoint.panels);
  head.at("reach").get_to(viewpoint.reach);
  if (!head.contains("view")) return viewpoint;
  const std::array<float, 4> sides = head["view"];
  // A view that is too far out to be true gives way to the usual one.
  if (std::ranges::all_of(sides, [](float side) { return std::abs(side) <= max_magnitude; }) &&
      sides[0] < sides[2] && sides[1] < sides[3])
    viewpoint.view = {{sides[0], sides[1]}, {sides[2], sides[3]}};
  return viewpoint;
}

}  // namespace

std::string bug_to_text(const SharedBug& bug) {
  const std::string recording = scene::to_compact(bug.scene);
  const Viewpoint& viewpoint = bug.viewpoint;
  nlohmann::json head{{"version", bug_version},     {"name", bug.name},
                      {"step", viewpoint.step},     {"selection", viewpoint.selection},
                      {"panels", viewpoint.panels}, {"reach", viewpoint.reach},
                      {"bytes", recording.size()}};
  if (const std::optional<Aabb>& view = viewpoint.view)
    head["view"] = {view->min.x, view->min.y, view->max.x, view->max.y};
  std::string text = xtl::base64encode(
      head.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n' + recording);
  if (text.size() > max_bug_letters)
    throw Error("the scene is too large for a page, which holds " +
                std::to_string(max_bug_letters >> 20U) + " MiB; share a stretch of it");
  // Chat programs leave it out of a link.
  return text.erase(text.find_last_not_of('=') + 1);
}

SharedBug bug_from_text(std::string_view text, const std::string& source) try {
  const std::string bytes = xtl::base64decode(std::string(text));
  const std::size_t head_end = bytes.find('\n');
  if (head_end == std::string::npos) throw Error("it is cut off, or holds no scene");
  const auto head = nlohmann::json::parse(bytes.substr(0, head_end));
  if (head.at("version").get<double>() != bug_version) throw Error("it needs a later editor");
  const std::string recording = bytes.substr(head_end + 1);
  if (head.at("bytes") != recording.size()) throw Error("it is cut off");
  std::string name = head.at("name");
  std::erase_if(name, [](char letter) { return letter == '/' || letter == 0; });
  if (name.find_first_not_of('.') == std::string::npos) name = "scene.json";
  return {name, scene::load_bytes(recording, name), read_viewpoint(head)};
} catch (const nlohmann::json::exception&) {
  throw Error(source + ": it is damaged");
} catch (const Error& error) {
  throw Error(source + ": " + error.what());
}

std::filesystem::path find_editor_page() {
  for (const char* place : {"shove-editor.html", "../share/shove/shove-editor.html"}) {
    std::filesystem::path path = platform::program_folder() / place;
    if (std::error_code unknown; is_regular_file(path, unknown)) return path;
  }
  return {};
}

std::string editor_page() {
  const std::filesystem::path path = find_editor_page();
  if (path.empty())
    throw Error("a page needs shove-editor.html in " + platform::program_folder().string() +
                "; `./dev web` makes it");
  std::string page = scene::read_file(path);
  if (!find_bug(page)) throw Error(path.string() + ": it is not the editor's page");
  return page;
}

std::string page_with(std::string page, const SharedBug& bug) {
  const auto [start, length] = find_bug(page).value();
  return page.replace(start, length, bug_to_text(bug));
}

bool is_page(const std::filesystem::path& path) {
  return same_words(path.extension().string(), ".html");
}

bool holds_bug(const std::filesystem::path& path) try {
  const auto place = find_bug(scene::read_file(path));
  return place && place->second > 0;
} catch (const Error&) {
  return false;
}

SharedBug load_page(const std::filesystem::path& path) {
  const std::string page = scene::read_file(path);
  const auto place = find_bug(page);
  if (!place || place->second == 0) throw Error(path.string() + ": this page holds no scene");
  return bug_from_text(std::string_view(page).substr(place->first, place->second), path.string());
}

}  // namespace shove::editor
