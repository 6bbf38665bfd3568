#include "outputs.hpp"

#include <filesystem>
#include <system_error>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>
#include <shove/scene/paths.hpp>
#include <shove/scene/text.hpp>

#include "storage/original.hpp"

namespace shove::cli {
namespace {

void require_folder_of(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  std::error_code unknown;
  if (!folder.empty() && !is_directory(folder, unknown)) {
    throw Error(path + ": not written: there is no folder " + folder.string());
  }
}

/// None too for a path that cannot be followed, which writing will explain.
std::optional<int> descriptor_of(const std::string& path) {
  try {
    return scene::descriptor_named(path);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace

std::FILE* summary_stream(const std::string& output) {
  return descriptor_of(output) == 1 ? stderr : stdout;
}

void write_scene(const scene::Scene& scene, const std::string& path) {
  const auto save = [&] { scene::save(scene, path); };
  if (!editor::holds_work(path)) return save();
  if (const std::string copy = editor::keeping_original(path, save); !copy.empty())
    fmt::print("the old {} is kept as {}\n", path, copy);
}

void check_scene_output(const std::string& path) {
  require_folder_of(path);
  if (!descriptor_of(path) && scene::is_map(path)) {
    throw Error(path + ": not written: that is a file of Tiled's or LDtk's; name another with -o");
  }
}

void check_junit_output(const std::string& path) {
  require_folder_of(path);
  std::error_code unknown;
  if (descriptor_of(path) || !std::filesystem::is_regular_file(path, unknown)) return;
  if (scene::is_compact_file(path))
    throw Error(path + ": not written: that is a recording; name the report after --junit");
  const std::string old = scene::lower_case(scene::read_file(path));
  // An earlier report is XML, as a map is, and may quote a scene.
  if (old.find("<testsuite") != std::string::npos) return;
  if (scene::lower_case(path).ends_with(".json") || old.find("\"bodies\"") != std::string::npos ||
      scene::is_map(path)) {
    throw Error(path + ": not written: that is a scene or a map; name the report after --junit");
  }
}

}  // namespace shove::cli
