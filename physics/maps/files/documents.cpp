#include "files/documents.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>

#include "files/xml.hpp"
#include "format/file_type.hpp"
#include "json/source.hpp"

namespace shove::scene::maps {
namespace {

constexpr std::size_t longest_path = 4096;

std::size_t count_values(const Value& value) {
  std::size_t count = 1;
  for (const Value& item : value.items) count += count_values(item);
  return count;
}

[[noreturn]] void refuse_type(const Value& root, std::string_view wanted) {
  const std::string_view type = document_type(root);
  std::string found = type.empty() ? "" : ", but a " + excerpt(type);
  if (type == ldtk_level || type == ldtk_project) found = fmt::format(", but an {}", type);
  throw Misread(root, fmt::format("not {}{}", wanted, found));
}

/// A scheme of one letter is a drive.
bool is_url(std::string_view source) {
  const std::size_t colon = source.find_first_of(":/\\");
  return colon != std::string_view::npos && colon > 1 && source.substr(colon).starts_with("://");
}

/// The data.json of LDtk's "Super simple export", which misspells its key.
bool is_simplified_export(const Value& root) {
  return root.kind == json::Kind::object && (json::find(root, "uniqueIdentifer") != nullptr ||
                                             json::find(root, "uniqueIdentifier") != nullptr);
}

}  // namespace

std::string read_with(const FileReader& reader, const std::filesystem::path& path) {
  if (!reader) return read_file(path);
  std::optional<std::string> bytes = reader(path);
  if (!bytes) throw Error(path.string() + ": cannot read: it is not among the game's files");
  return std::move(*bytes);
}

std::filesystem::path Document::resolve(std::string_view source) const {
  std::u8string name(source.begin(), source.begin() + std::min(source.size(), longest_path));
  if (is_url(source)) return name;
  std::ranges::replace(name, u8'\\', u8'/');
  return (path.parent_path() / name).lexically_normal();
}

const Document& Documents::open_map(const std::filesystem::path& path) {
  const Document& map = add(path, read_with(reader_, path));
  if (is_simplified_export(map.root)) {
    throw Misread(map.root,
                  "LDtk's simplified export, which lacks the level's cells and definitions; open "
                  "the .ldtk file");
  }
  const std::string_view type = document_type(map.root);
  if (type == ldtk_level) {
    throw Misread(map.root,
                  "one level of an LDtk project, which lacks the project's definitions; open the "
                  ".ldtk file, and pick the level with --level");
  }
  if (type != ldtk_project && !json::same_word(type, "map")) {
    refuse_type(map.root, "a Tiled map or an LDtk project");
  }
  return map;
}

const Document& Documents::open(const Document& from, const Value& source, std::string_view type) {
  const std::filesystem::path path = from.resolve(json::as_text(source));
  const Document*& known = by_path_[path];
  if (known == nullptr) {
    if (documents_.size() == max_map_files) {
      throw Misread(source, fmt::format("over the limit of {} files", max_map_files));
    }
    std::string bytes;
    try {
      // A pipe or a terminal would be waited on for ever.
      std::error_code unknown;
      if (!reader_ && is_other(status(path, unknown)))
        throw Error(path.string() + ": not a plain file");
      bytes = read_with(reader_, path);
    } catch (const Error& error) {
      throw Misread(source, fmt::format("the {} {}", type, error.what()));
    }
    known = &add(path, bytes);
  }
  if (!json::same_word(document_type(known->root), type)) {
    refuse_type(known->root, fmt::format("{} {}", type == ldtk_level ? "an" : "a Tiled", type));
  }
  return *known;
}

const Document& Documents::add(const std::filesystem::path& path, std::string_view bytes) {
  try {
    bytes_ += bytes.size();
    if (bytes_ > max_file_bytes) {
      throw json::SyntaxError(1,
                              fmt::format("the map's files are together over the limit of {} MiB",
                                          max_file_bytes >> 20U));
    }
    const std::string text = json::decode(bytes);
    Value root = starts_as_xml(text) ? parse_xml(text) : parse_map_json(text);
    values_ += count_values(root);
    if (values_ > max_json_values) {
      throw json::SyntaxError(
          1,
          fmt::format("the map's files are together over the limit of {} values", max_json_values));
    }
    return documents_.emplace_back(Document{path, std::move(root), reader_});
  } catch (const json::SyntaxError& error) {
    throw Error(fmt::format("{}:{}: {}", path.string(), error.line, error.what()));
  }
}

std::string Documents::describe(const Misread& fault) const {
  const auto holder = std::ranges::find_if(
      documents_, [&](const Document& file) { return json::holds(file.root, *fault.value); });
  const Document& file = holder != documents_.end() ? *holder : documents_.front();
  return json::describe(fault, file.root, file.path.string());
}

}  // namespace shove::scene::maps
