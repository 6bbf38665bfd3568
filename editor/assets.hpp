#pragma once

#include <string_view>

// Files that the build embeds: see physics/cmake/embed.cmake.

namespace shove::editor::assets {

std::string_view regular_font();
std::string_view bold_font();
std::string_view body_vertex_shader();
std::string_view body_fragment_shader();
std::string_view picture_vertex_shader();
std::string_view picture_fragment_shader();
std::string_view demo_scene();
std::string_view gallery_scenes();

}  // namespace shove::editor::assets
