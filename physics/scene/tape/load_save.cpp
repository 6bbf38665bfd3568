// Which of the two formats a file has, or gets.

#include "tape/load_save.hpp"

#include <fstream>
#include <sstream>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>

#include "json/reading.hpp"
#include "json/source.hpp"
#include "tape/tape_file.hpp"

namespace shove::scene {
namespace {

[[noreturn]] void refuse_as_json(const std::filesystem::path& path, std::string_view cause) {
  throw Error(
      fmt::format("{}: not saved: {}. With the ending .shove it is saved as a compact recording.",
                  path.string(), cause));
}

}  // namespace

void check_fits_json(std::size_t velocities, const std::filesystem::path& path) {
  constexpr std::size_t values_each = 6;
  if (velocities > max_json_values / values_each)
    refuse_as_json(path, fmt::format("{} changes of velocity are too many for JSON", velocities));
}

bool has_compact_ending(const std::filesystem::path& path) {
  return json::same_word(path.extension().string(), ".shove");
}

bool is_compact_file(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!is_regular_file(path, unknown)) return false;
  std::ifstream file(path, std::ios::binary);
  return tape::read_at(file, 0, tape::magic.size()) == tape::magic;
}

Scene load_part(const std::filesystem::path& path, int part) {
  try {
    std::ifstream file(path, std::ios::binary);
    return tape::read_part(file, part);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", path.string(), error.what()));
  }
}

Scene load(const std::filesystem::path& path) {
  if (is_compact_file(path)) return load_part(path, 1);
  return load_bytes(read_file(path), path);
}

Scene load_bytes(const std::string& bytes, const std::filesystem::path& path) {
  if (!bytes.starts_with(tape::magic)) return parse(bytes, path.string());
  try {
    std::istringstream piped(bytes);
    return tape::read_part(piped, 1);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", path.string(), error.what()));
  }
}

std::string to_compact(const Scene& scene) {
  validate(scene);
  return tape::to_tape(scene);
}

void save(const Scene& scene, const std::filesystem::path& path) {
  const bool compact = has_compact_ending(path);
  if (!compact) check_fits_json(count_steering(scene), path);
  std::string bytes;
  try {
    validate(scene);
    bytes = compact ? tape::to_tape(scene) : to_json(scene);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: not saved: {}", path.string(), error.what()));
  }
  try {
    if (!compact) static_cast<void>(json::parse(bytes));  // The limits on a file.
  } catch (const Error& error) {
    refuse_as_json(path, error.what());
  }
  write_file(path, bytes);
}

}  // namespace shove::scene
