#include "storage/original.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

#include <shove/scene/file.hpp>
#include <shove/scene/paths.hpp>

namespace shove::editor {
namespace {

/// False for a pipe, a device, or a name such as /dev/stdout, which are only written to.
bool has_content(const std::string& path) {
  std::error_code failure;
  return std::filesystem::is_regular_file(path, failure) &&
         std::filesystem::file_size(path, failure) > 0 && !scene::descriptor_named(path);
}

bool same_content(const std::string& a, const std::string& b) {
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream first(std::filesystem::path(a), std::ios::binary);
  std::ifstream second(std::filesystem::path(b), std::ios::binary);
  return first && second && std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

}  // namespace

bool is_commented(const std::string& path) {
  return has_content(path) && !scene::is_compact_file(path) &&
         scene::has_comments(scene::read_file(path));
}

bool holds_work(const std::string& path) {
  if (!has_content(path)) return false;
  try {
    const scene::Scene old = scene::load(path);
    return !old.expect.empty() || !old.script.empty() || !old.hashes.empty() || old.tracks.data ||
           !old.marks.empty() || !old.state.empty() || !old.editor.empty() || is_commented(path);
  } catch (const Error&) {
    return true;
  }
}

std::string keeping_original(const std::string& path, const std::function<void()>& replace) {
  std::string copy = scene::unused_path(path, ".orig").string();
  std::error_code ignored;
  if (std::error_code failure; !std::filesystem::copy_file(path, copy, failure)) {
    if (failure != std::errc::file_exists) std::filesystem::remove(copy, ignored);
    throw Error(path + ": not written: it cannot be kept as " + copy + ": " + failure.message());
  }
  const auto drop_needless_copy = [&] {
    if (same_content(path, copy) && std::filesystem::remove(copy, ignored)) copy.clear();
  };
  try {
    replace();
  } catch (...) {
    drop_needless_copy();
    throw;
  }
  drop_needless_copy();
  return copy;
}

}  // namespace shove::editor
