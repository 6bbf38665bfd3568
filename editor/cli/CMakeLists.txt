include(cli11)
include(fmt)
include(json)
include(xtl)

add_executable(shove chosen_scenes.cpp convert.cpp diff.cpp editor_command.cpp failure_pages.cpp import.cpp
  junit.cpp main.cpp outputs.cpp reach.cpp run.cpp shrink.cpp sweep.cpp terminal.cpp test.cpp update.cpp
  ../debug/command_line.cpp ../debug/comparison.cpp ../debug/influence.cpp ../debug/inputs.cpp
  ../debug/script_text.cpp ../debug/text.cpp ../storage/original.cpp ../storage/shared_bug.cpp)
add_executable(shove::shove ALIAS shove)
shove_target(shove)
target_include_directories(shove PRIVATE ..)
target_include_directories(shove SYSTEM PRIVATE ${SHOVE_XTL_HEADERS})
target_link_libraries(shove PRIVATE shove_platform shove::scene CLI11::CLI11 fmt::fmt
  nlohmann_json::nlohmann_json)
if(NOT MSVC)
  # Optimising CLI11 takes longer than building the rest of the program, and gains nothing.
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
