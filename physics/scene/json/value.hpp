#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shove/error.hpp>

namespace shove::scene::json {

enum class Kind { null, boolean, number, string, list, object };

/// JSON that remembers its lines, its order and the spelling of its numbers.
struct Value {
  Kind kind = Kind::null;
  int line = 1;
  std::string key;   ///< Its name in the object that holds it.
  std::string text;  ///< A string's content; a number, true, false or null as spelled.
  std::vector<Value> items;
};

class SyntaxError : public Error {
 public:
  SyntaxError(int at_line, const std::string& cause) : Error(cause), line(at_line) {}
  int line;
};

/// Takes UTF-8 or UTF-16, and allows comments and trailing commas. Throws SyntaxError, also beyond
/// the limits on size, nesting and the number of values. A list whose name is among `packed` holds
/// its numbers in `text`, each with a comma after it, and they do not count as values.
[[nodiscard]] Value parse(std::string_view bytes, std::span<const std::string_view> packed = {});
/// On one line.
[[nodiscard]] std::string dump(const Value& value);

}  // namespace shove::scene::json
