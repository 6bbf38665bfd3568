#pragma once

#include <string>
#include <string_view>

namespace shove::scene::json {

/// Builds an object on one line from values that are already JSON.
class ObjectText {
 public:
  ObjectText& add(std::string_view key, std::string_view value) {
    text_.append(empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
    return *this;
  }
  [[nodiscard]] bool empty() const { return text_.size() == 1; }
  [[nodiscard]] std::string str() const { return text_ + '}'; }

 private:
  std::string text_ = "{";
};

/// A list on one line, with `spell(item)` for each item.
template <class Items, class Spell>
[[nodiscard]] std::string list_text(const Items& items, Spell spell) {
  std::string text = "[";
  for (const auto& item : items) text.append(text.size() > 1 ? ", " : "").append(spell(item));
  return text + ']';
}

}  // namespace shove::scene::json
