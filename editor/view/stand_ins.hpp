#pragma once

#include <string>
#include <string_view>

// A text field of Dear ImGui holds 16-bit characters on one line. Any other, such as an emoji, is
// exchanged for a rare one for as long as it is in a field.

namespace shove::editor {

[[nodiscard]] std::string with_stand_ins(std::string_view text);
[[nodiscard]] std::string without_stand_ins(std::string_view text);
[[nodiscard]] std::string utf8_of(unsigned character);

}  // namespace shove::editor
