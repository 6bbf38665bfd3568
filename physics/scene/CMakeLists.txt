include(fmt)
include(json)

add_library(shove_scene STATIC
  format/event_kinds.cpp
  format/expectations.cpp
  format/fields.cpp
  format/file.cpp
  format/file_type.cpp
  format/names.cpp
  format/pairs.cpp
  format/read.cpp
  format/scene.cpp
  format/shapes.cpp
  format/validate.cpp
  format/write.cpp
  json/reading.cpp
  json/source.cpp
  json/text.cpp
  json/value.cpp
  play/check.cpp
  play/digests.cpp
  play/event_tally.cpp
  play/judge.cpp
  play/query.cpp
  play/remainder.cpp
  play/runner.cpp
  play/state.cpp
  record/history.cpp
  record/recorder.cpp
  record/transcribe.cpp
  shrink/edits.cpp
  shrink/failure.cpp
  shrink/shrink.cpp
  tiled/bodies.cpp
  tiled/cell_blocks.cpp
  tiled/documents.cpp
  tiled/grid.cpp
  tiled/import.cpp
  tiled/members.cpp
  tiled/outline.cpp
  tiled/pictures.cpp
  tiled/pieces.cpp
  tiled/placement.cpp
  tiled/properties.cpp
  tiled/read_map.cpp
  tiled/read_object.cpp
  tiled/read_tileset.cpp
  tiled/report.cpp
  tiled/solids.cpp
  tiled/tile_data.cpp)
add_library(shove::scene ALIAS shove_scene)
shove_target(shove_scene)
set_target_properties(shove_scene PROPERTIES EXPORT_NAME scene POSITION_INDEPENDENT_CODE ON)
target_include_directories(shove_scene PRIVATE . ../src)
target_link_libraries(shove_scene
  PUBLIC shove::physics
  PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# What a game must find to link an installed copy.
set(packages fmt)

option(SHOVE_MAP_CODECS "Read XML and compressed maps, with pugixml, zlib and zstd" ON)
if(SHOVE_MAP_CODECS)
  include(pugixml)
  include(zlib)
  include(zstd)
  target_sources(shove_scene PRIVATE tiled/compression.cpp tiled/xml.cpp)
  target_link_libraries(shove_scene PRIVATE pugixml::pugixml ZLIB::ZLIB ${SHOVE_ZSTD})
  list(APPEND packages pugixml ZLIB zstd)
else()
  target_sources(shove_scene PRIVATE tiled/no_codecs.cpp)
endif()
set(SHOVE_SCENE_PACKAGES ${packages} PARENT_SCOPE)
