#include "storage/preferences.hpp"

#include <nlohmann/json.hpp>

#include <shove/scene/file.hpp>
#include <shove/scene/paths.hpp>

namespace shove::editor {
namespace {

constexpr std::size_t max_recent = 10;

}  // namespace

void Preferences::note_recent(const std::string& path) {
  const std::string whole = std::filesystem::absolute(path).lexically_normal().string();
  std::erase(recent, whole);
  recent.insert(recent.begin(), whole);
  if (recent.size() > max_recent) recent.resize(max_recent);
}

Preferences load_preferences(const std::string& path) {
  try {
    const auto json = nlohmann::json::parse(scene::read_file(path));
    Preferences preferences;
    json.at("values").get_to(preferences.values);
    json.at("recent").get_to(preferences.recent);
    return preferences;
  } catch (const std::exception&) {
    return {};
  }
}

void save_preferences(const Preferences& preferences, const std::string& path) {
  scene::make_private_folders(std::filesystem::path(path).parent_path());
  const nlohmann::json json{{"values", preferences.values}, {"recent", preferences.recent}};
  scene::write_file(path, json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace shove::editor
