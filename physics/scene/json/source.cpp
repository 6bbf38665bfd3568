#include "json/source.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include <utf8/checked.h>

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

std::string from_utf16(std::string_view bytes, ByteOrder order) {
  const std::size_t high = order == ByteOrder::big ? 0 : 1;
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    units.push_back(static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8U |
                                          static_cast<unsigned char>(bytes[at + 1 - high])));
  }
  std::string text;
  const auto broken = [&] {
    return SyntaxError(last_line(text), "the UTF-16 text is broken or cut off");
  };
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    throw broken();
  }
  if (bytes.size() % 2 != 0) throw broken();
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
