#pragma once

#include <string>
#include <string_view>

namespace shove::scene::json {

/// A file's bytes made ready for a strict parser, with every line where it was.
struct Source {
  std::string text;  ///< UTF-8, with blanks for trailing commas.
  bool has_comments = false;
};

/// UTF-8 or UTF-16 as UTF-8, with no byte-order mark. Throws SyntaxError for what is not text.
[[nodiscard]] std::string decode(std::string_view bytes);
/// Throws SyntaxError.
[[nodiscard]] Source prepare(std::string_view bytes);

}  // namespace shove::scene::json
