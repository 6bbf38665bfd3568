# What the two programs need of the operating system, or of a browser.
if(WIN32)
  add_library(shove_platform STATIC console_windows.cpp folder_lock_windows.cpp host_desktop.cpp)
elseif(EMSCRIPTEN)
  add_library(shove_platform STATIC console_posix.cpp host_page.cpp tasks_page.cpp)
  # Unoptimised, a function keeps the stack pointer in a local, which undoes a switch of stacks.
  set_source_files_properties(tasks_page.cpp PROPERTIES COMPILE_OPTIONS -O2)
else()
  add_library(shove_platform STATIC console_posix.cpp folder_lock_posix.cpp host_desktop.cpp)
endif()
shove_target(shove_platform)
target_include_directories(shove_platform PUBLIC ..)
find_package(Threads REQUIRED)
target_link_libraries(shove_platform PRIVATE Threads::Threads)

if(WIN32)
  # The manifest makes a program's arguments, environment and narrow paths UTF-8.
  set(manifest ${CMAKE_CURRENT_SOURCE_DIR}/windows.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
  target_sources(shove_platform INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${manifest}>)
endif()
