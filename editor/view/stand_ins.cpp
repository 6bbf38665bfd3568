#include "view/stand_ins.hpp"

#include <algorithm>
#include <vector>

#include "view/imgui_compat.hpp"

namespace shove::editor {
namespace {

/// The Yi, Lisu and Vai scripts. A field refuses typed characters of the private use area.
constexpr unsigned first_stand_in = 0xa000;
constexpr unsigned stand_in_count = 0x640;

/// The bytes that each stand-in stands for. Once all are taken, the oldest is used again.
struct Originals {
  std::vector<std::string> bytes;
  std::size_t taken = 0;

  unsigned stand_in_for(std::string_view original) {
    auto known = std::ranges::find(bytes, original);
    if (known == bytes.end()) {
      if (bytes.size() < stand_in_count) bytes.emplace_back();
      known = bytes.begin() + static_cast<std::ptrdiff_t>(taken++ % stand_in_count);
      *known = original;
    }
    return first_stand_in + static_cast<unsigned>(known - bytes.begin());
  }
};

Originals& originals() {
  static Originals all;
  return all;
}

/// `exchange` gets each character with its bytes, and gives the bytes to put in their place.
template <class Exchange>
std::string exchanged(std::string_view text, Exchange exchange) {
  std::string result;
  while (!text.empty()) {
    const std::string_view before = text;
    const unsigned character = compat::take_character(text);
    result += exchange(character, std::string(before.substr(0, before.size() - text.size())));
  }
  return result;
}

}  // namespace

std::string with_stand_ins(std::string_view text) {
  return exchanged(text, [](unsigned character, const std::string& bytes) {
    const bool is_held = character >= ' ' && character != IM_UNICODE_CODEPOINT_INVALID &&
                         character - first_stand_in >= stand_in_count;
    return is_held ? bytes : utf8_of(originals().stand_in_for(bytes));
  });
}

std::string without_stand_ins(std::string_view text) {
  return exchanged(text, [](unsigned character, const std::string& bytes) {
    const unsigned place = character - first_stand_in;
    return place < originals().bytes.size() ? originals().bytes[place] : bytes;
  });
}

std::string utf8_of(unsigned character) {
  std::string bytes(5, '\0');
  ImTextCharToUtf8(bytes.data(), character);
  return bytes.substr(0, bytes.find('\0'));
}

}  // namespace shove::editor
