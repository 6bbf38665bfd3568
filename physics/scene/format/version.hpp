#pragma once

#include <string_view>

namespace shove::scene {

inline constexpr std::string_view format_name = "shove-scene";
inline constexpr int format_version = 1;

}  // namespace shove::scene
