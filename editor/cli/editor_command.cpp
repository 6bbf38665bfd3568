#include "editor_command.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

namespace shove::cli {
namespace {

std::string shell_word(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-.,/+:@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::all_of(word.begin(), word.end(), plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

bool exists_at(const scene::Scene& scene, const std::string& name, int step) {
  bool exists = std::any_of(scene.bodies.begin(), scene.bodies.end(),
                            [&](const scene::Body& body) { return body.name == name; });
  for (const scene::ScriptEntry& entry : scene.script) {
    if (entry.step >= step) break;
    const auto* add = std::get_if<scene::AddBody>(&entry.action);
    const auto* remove = std::get_if<scene::RemoveBody>(&entry.action);
    if (add != nullptr && add->body.name == name) exists = true;
    if (remove != nullptr && remove->name == name) exists = false;
  }
  return exists;
}

}  // namespace

std::string editor_command(const std::string& path, const scene::Scene& scene,
                           const scene::Verdict& verdict) {
  std::string command =
      fmt::format("shove-editor {} --steps {}",
                  shell_word(path.starts_with('-') ? "./" + path : path), verdict.step);
  std::string selection;
  for (const std::string& name : verdict.bodies) {
    // --select would take a name with a comma for two.
    if (name.find(',') != std::string::npos || !exists_at(scene, name, verdict.step)) continue;
    selection.append(selection.empty() ? "" : ",").append(name);
  }
  if (selection.empty()) return command;
  return command + (selection.starts_with('-') ? " --select=" : " --select ") +
         shell_word(selection);
}

}  // namespace shove::cli
