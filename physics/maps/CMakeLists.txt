include(fmt)
include(xtl)

add_library(shove_maps STATIC
  files/documents.cpp
  files/members.cpp
  files/report.cpp
  files/tile_data.cpp
  import/bodies.cpp
  import/choices.cpp
  import/edge.cpp
  import/import.cpp
  import/objects.cpp
  import/pictures.cpp
  import/rules.cpp
  import/solids.cpp
  import/traits.cpp
  import/typed_properties.cpp
  ldtk/definitions.cpp
  ldtk/fields.cpp
  ldtk/read_project.cpp
  ldtk/sprites.cpp
  ldtk/worlds.cpp
  model/grid.cpp
  model/image_size.cpp
  model/map.cpp
  model/names.cpp
  model/placement.cpp
  model/properties.cpp
  shapes/cell_blocks.cpp
  shapes/outline.cpp
  shapes/pieces.cpp
  tiled/read_grid.cpp
  tiled/read_map.cpp
  tiled/read_object.cpp
  tiled/read_properties.cpp
  tiled/read_tileset.cpp)
add_library(shove::maps ALIAS shove_maps)
shove_target(shove_maps)
set_target_properties(shove_maps PROPERTIES EXPORT_NAME maps POSITION_INDEPENDENT_CODE ON)
# Its sources all include the same headers, so a unity build takes them in one batch.
set_target_properties(shove_maps PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(shove_maps PRIVATE . ../scene ../src)
target_include_directories(shove_maps SYSTEM PRIVATE ${SHOVE_XTL_HEADERS})
target_link_libraries(shove_maps PUBLIC shove::scene PRIVATE ${SHOVE_FMT})
# No source of shove::scene uses maps, but a game that links it gets import_map too.
target_link_libraries(shove_scene INTERFACE shove::maps)

if(SHOVE_MAP_CODECS)
  include(pugixml)
  include(zlib)
  include(zstd)
  target_sources(shove_maps PRIVATE files/compression.cpp files/xml.cpp)
  target_link_libraries(shove_maps PRIVATE ${SHOVE_PUGIXML} ZLIB::ZLIB ${SHOVE_ZSTD})
  set(SHOVE_SCENE_PACKAGES ${SHOVE_SCENE_PACKAGES} pugixml ZLIB PARENT_SCOPE)
else()
  target_sources(shove_maps PRIVATE files/no_codecs.cpp)
endif()
