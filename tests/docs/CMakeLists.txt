# Compiles and runs each C++ block of the README, the manual and the released manuals. One with a main
# is a program of its own. Any other becomes a test case, among the names of context.hpp.
include(blocks.cmake)

# Keeps the file's date when its text is the same.
function(write_source path text)
  file(WRITE ${path}.new "${text}")
  file(COPY_FILE ${path}.new ${path} ONLY_IF_DIFFERENT)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md
  ${PROJECT_SOURCE_DIR}/tests/release/manual-*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(includes "#include \"context.hpp\"\n")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM stem)
  markdown_blocks(${page} cpp)
  foreach(line IN LISTS blocks)
    set(code "#line ${line} \"${page}\"\n${block_${line}}")
    if(code MATCHES "int main\\(")
      set(name docs-${stem}-${line})
      write_source(${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp "${code}")
      add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
      target_link_libraries(${name} PRIVATE shove::physics)
      set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
      add_test(NAME docs/${stem}:${line} COMMAND ${name})
      continue()
    endif()
    string(REGEX MATCHALL "#include <[^>]*>" wanted "${code}")
    list(JOIN wanted "\n" wanted)
    string(APPEND includes "${wanted}\n")
    string(REGEX REPLACE "#include <[^>]*>" "" code "${code}")
    if(NOT code MATCHES "TEST_CASE")
      set(code "TEST_CASE_FIXTURE(docs::Context, \"${stem}:${line}\") {\n${code}}\n")
    endif()
    string(APPEND cases "${code}")
  endforeach()
endforeach()
write_source(${CMAKE_CURRENT_BINARY_DIR}/fragments.cpp "${includes}using namespace shove;\n${cases}")

shove_suite(docs SOURCES ${CMAKE_CURRENT_BINARY_DIR}/fragments.cpp LIBRARIES shove::scene)
target_include_directories(docs-tests PRIVATE .)
# A fragment may declare a name of the context for itself. Its style must suit a game's -Wextra.
target_compile_options(docs-tests PRIVATE -Wno-shadow -Wmissing-field-initializers -O0)
set_target_properties(docs-tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# The files that the fragments open. The scene is the manual's own.
markdown_block(${PROJECT_SOURCE_DIR}/docs/scene-format.md json shove-scene scene)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/room.json "${scene}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/scenes/push.json "${scene}")
configure_file(level.tmx level.tmx COPYONLY)
