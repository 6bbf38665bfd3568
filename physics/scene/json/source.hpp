#pragma once

#include <string>
#include <string_view>

namespace shove::scene::json {

/// A file's bytes made ready for a strict parser, with every line where it was.
struct Source {
  std::string text;  ///< UTF-8, with blanks for trailing commas.
  bool has_comments = false;
};

/// Throws SyntaxError.
[[nodiscard]] Source prepare(std::string_view bytes);

}  // namespace shove::scene::json
