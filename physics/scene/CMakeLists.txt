include(fmt)
include(json)
include(utfcpp)
find_package(Threads REQUIRED)

add_library(shove_scene STATIC
  format/edit.cpp
  format/event_kinds.cpp
  format/expectations.cpp
  format/fields.cpp
  format/file.cpp
  format/file_type.cpp
  format/notes.cpp
  format/pairs.cpp
  format/read.cpp
  format/scene.cpp
  format/shapes.cpp
  format/tracks.cpp
  format/validate.cpp
  format/write.cpp
  json/reading.cpp
  json/source.cpp
  json/text.cpp
  json/value.cpp
  live/address.cpp
  live/channel_feed.cpp
  live/control.cpp
  live/follower.cpp
  live/intervention.cpp
  live/listener.cpp
  live/orders.cpp
  live/playback.cpp
  live/stream.cpp
  play/check.cpp
  play/digests.cpp
  play/event_tally.cpp
  play/judge.cpp
  play/limit_watch.cpp
  play/query.cpp
  play/remainder.cpp
  play/runner.cpp
  play/state.cpp
  record/earlier_runs.cpp
  record/file_outlet.cpp
  record/history.cpp
  record/logger.cpp
  record/outlet.cpp
  record/recorder.cpp
  shrink/edits.cpp
  shrink/failure.cpp
  shrink/involvement.cpp
  shrink/isolate.cpp
  shrink/shrink.cpp
  shrink/steering.cpp
  sweep/numbers.cpp
  sweep/sweep.cpp
  system/draft.cpp
  system/files.cpp
  system/parallel.cpp
  tape/chunks.cpp
  tape/load_save.cpp
  tape/tape_file.cpp
  tape/transcriber.cpp)
add_library(shove::scene ALIAS shove_scene)
shove_target(shove_scene)
set_target_properties(shove_scene PROPERTIES EXPORT_NAME scene POSITION_INDEPENDENT_CODE ON)
target_include_directories(shove_scene PRIVATE . ../src)
target_include_directories(shove_scene SYSTEM PRIVATE ${SHOVE_UTFCPP_HEADERS})
if(APPLE OR EMSCRIPTEN)
  include(fast_float)
  target_include_directories(shove_scene SYSTEM PRIVATE ${SHOVE_FAST_FLOAT_HEADERS})
endif()
target_link_libraries(shove_scene
  PUBLIC shove::physics
  PRIVATE ${SHOVE_FMT} Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# For the C API and the tests.
add_library(shove_scene_insides INTERFACE)
target_include_directories(shove_scene_insides INTERFACE . ../src)
target_link_libraries(shove_scene_insides INTERFACE shove::scene)
# What a game must find to link an installed copy.
set(packages fmt)

option(SHOVE_MAP_CODECS "XML and compressed maps, and compact recordings: pugixml, zlib and zstd" ON)
if(SHOVE_MAP_CODECS)
  include(zstd)
  target_sources(shove_scene PRIVATE tape/zstd_frames.cpp)
  target_link_libraries(shove_scene PRIVATE ${SHOVE_ZSTD})
  list(APPEND packages zstd)
else()
  target_sources(shove_scene PRIVATE tape/no_zstd.cpp)
endif()

# A game that has no Asio builds without it.
include(asio)
if(SHOVE_ASIO_HEADERS OR SHOVE_EDITOR)
  set(has_asio ON)
endif()
option(SHOVE_LIVE "Stream to the editor, with Asio" ${has_asio})
if(SHOVE_LIVE)
  if(NOT SHOVE_ASIO_HEADERS)
    message(FATAL_ERROR "SHOVE_LIVE needs Asio's headers, as in Debian's libasio-dev")
  endif()
  target_sources(shove_scene PRIVATE live/socket.cpp)
  target_include_directories(shove_scene SYSTEM PRIVATE ${SHOVE_ASIO_HEADERS})
  # Under another name, so that it cannot clash with a game's own version of Asio.
  set_source_files_properties(live/socket.cpp PROPERTIES COMPILE_DEFINITIONS asio=shove_asio)
  target_link_libraries(shove_scene PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32>)
else()
  target_sources(shove_scene PRIVATE live/no_sockets.cpp)
endif()

# Likewise without Clipper.
include(clipper)
if(SHOVE_CLIPPER_LIBRARY OR SHOVE_EDITOR)
  set(has_clipper ON)
endif()
option(SHOVE_REACH "Find where a body can go, with Clipper" ${has_clipper})
if(SHOVE_REACH)
  if(NOT SHOVE_CLIPPER_LIBRARY OR NOT SHOVE_CLIPPER_HEADERS)
    message(FATAL_ERROR "SHOVE_REACH needs Clipper, as in Debian's libpolyclipping-dev")
  endif()
  target_sources(shove_scene PRIVATE reach/floor_plan.cpp reach/leaks.cpp reach/level.cpp
    reach/obstacle.cpp reach/reach.cpp reach/throats.cpp)
  target_include_directories(shove_scene SYSTEM PRIVATE ${SHOVE_CLIPPER_HEADERS})
  # It has no CMake package, so an installed copy's own config finds it again under this name.
  target_link_libraries(shove_scene PRIVATE $<BUILD_INTERFACE:${SHOVE_CLIPPER_LIBRARY}>
    $<INSTALL_INTERFACE:shove::clipper>)
else()
  target_sources(shove_scene PRIVATE reach/no_reach.cpp)
endif()
set(SHOVE_SCENE_PACKAGES ${packages} PARENT_SCOPE)
