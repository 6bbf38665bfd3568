# What the two programs need of the operating system.
if(WIN32)
  add_library(shove_platform STATIC console_windows.cpp folder_lock_windows.cpp)
else()
  add_library(shove_platform STATIC console_posix.cpp folder_lock_posix.cpp)
endif()
shove_target(shove_platform)
target_include_directories(shove_platform PUBLIC ..)

if(WIN32)
  # The manifest makes a program's arguments, environment and narrow paths UTF-8.
  set(manifest ${CMAKE_CURRENT_SOURCE_DIR}/windows.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
  target_sources(shove_platform INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${manifest}>)
endif()
