#pragma once

#include <CLI/App.hpp>

#include <shove/scene/map.hpp>

namespace shove::cli {

/// The flags that say what to take from a map, for the command and the editor alike.
inline void add_map_flags(CLI::App& app, scene::MapOptions& options) {
  const char* group = "Of a map (a NAME may be repeated)";
  const auto add = [&](const char* flag, std::vector<std::string>& names, const char* help) {
    app.add_option(flag, names, help)->type_name("NAME")->allow_extra_args(false)->group(group);
  };
  add("--layer", options.layers, "Make this layer or group solid, and ignore the others");
  add("--object", options.objects, "Make bodies only of objects with this name or class");
  add("--property", options.properties, "The tile property that says solid; or NAME=VALUE");
  add("--value", options.values, "Make this IntGrid value of LDtk's solid");
  add("--level", options.levels, "Take this level or world of LDtk's");
  app.add_flag("--bounds", options.bounds, "Close the map's edge")->group(group);
}

/// For the command alone, since the editor draws y upwards.
inline void add_pixels_flag(CLI::App& app, scene::MapOptions& options) {
  app.add_flag("--pixels", options.pixels,
               "Keep the map's coordinates: pixels, with y pointing down");
}

}  // namespace shove::cli
