#include "json/source.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "json/value.hpp"

namespace shove::scene::json {
namespace {

constexpr std::size_t npos = std::string::npos;

int last_line(std::string_view text) {
  return 1 + static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

enum class ByteOrder { little, big };

/// None unless the bytes are UTF-16. With no byte-order mark, JSON and XML start with ASCII.
std::optional<ByteOrder> utf16_order(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return ByteOrder::little;
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return ByteOrder::big;
  return std::nullopt;
}

void append_utf8(std::uint32_t code, std::string& text) {
  constexpr std::array<std::uint32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
  unsigned rest = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(leads[rest] | code >> (6 * rest)));
  while (rest-- > 0) text.push_back(static_cast<char>(0x80U | (code >> (6 * rest) & 0x3FU)));
}

// Not by iconv, which Windows lacks.
std::string from_utf16(std::string_view bytes, ByteOrder order) {
  std::string text;
  const auto broken = [&] {
    return SyntaxError(last_line(text), "the UTF-16 text is broken or cut off");
  };
  const auto take_unit = [&] {
    if (bytes.size() < 2) throw broken();
    const std::uint32_t first = static_cast<unsigned char>(bytes[0]);
    const std::uint32_t second = static_cast<unsigned char>(bytes[1]);
    bytes.remove_prefix(2);
    return order == ByteOrder::big ? first << 8U | second : second << 8U | first;
  };
  while (!bytes.empty()) {
    std::uint32_t code = take_unit();
    if (code >= 0xD800 && code < 0xE000) {
      const std::uint32_t low = take_unit();
      if (code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) throw broken();
      code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
    }
    append_utf8(code, text);
  }
  return text;
}

std::size_t closing_quote(const std::string& text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at;
}

// nlohmann/json skips comments, but has no switch for trailing commas before 3.12.1.
void blank_trailing_commas(Source& source) {
  std::string& text = source.text;
  std::size_t comma = npos;
  char previous = '[';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ' ' || c == '\t' || c == '\n' || c == '\r') continue;
    if (c == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
      source.has_comments = true;
      const bool block = text[at + 1] == '*';
      at = block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
      if (at == npos) return;
      if (block) ++at;
      continue;
    }
    if ((c == ']' || c == '}') && comma != npos) text[comma] = ' ';
    comma = c == ',' && previous != '[' && previous != '{' ? at : npos;
    if (c == '"') at = closing_quote(text, at);
    previous = c;
  }
}

}  // namespace

std::string decode(std::string_view bytes) {
  const std::optional<ByteOrder> utf16 = utf16_order(bytes);
  std::string text = utf16 ? from_utf16(bytes, *utf16) : std::string(bytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (const std::size_t zero = text.find('\0'); zero != npos) {
    throw SyntaxError(last_line(std::string_view(text).substr(0, zero)),
                      "a zero byte: this is not text in UTF-8 or UTF-16");
  }
  // A lone carriage return ends a line too.
  for (std::size_t at = text.find('\r'); at != npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

Source prepare(std::string_view bytes) {
  Source source{decode(bytes)};
  blank_trailing_commas(source);
  return source;
}

}  // namespace shove::scene::json
