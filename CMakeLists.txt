cmake_minimum_required(VERSION 3.22)
project(shove VERSION 0.2.0 DESCRIPTION "Collision and pushing for top-down games" LANGUAGES CXX)

# Inside a game's build, the default is the engine alone.
include(CMakeDependentOption)
option(SHOVE_SCENE "Build shove::scene and the shove command" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(SHOVE_EDITOR "Build shove-editor and the examples" ${PROJECT_IS_TOP_LEVEL}
  SHOVE_SCENE OFF)
cmake_dependent_option(SHOVE_C "Build the C API, and the bindings for Lua and C# if pycparser is there"
  ${PROJECT_IS_TOP_LEVEL} SHOVE_SCENE OFF)
option(SHOVE_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(SHOVE_INSTALL "Install Shove with the project" ${PROJECT_IS_TOP_LEVEL})
option(SHOVE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_STANDARD 20)
# In front, so that a game's own glm.cmake is not taken for ours.
list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/third_party)

# Gives one of our targets the flags that determinism needs, and strict warnings. All are private.
function(shove_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_definitions(${target} PRIVATE SHOVE_VERSION="${PROJECT_VERSION}")
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /bigobj
      $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
      -Wnon-virtual-dtor -Wno-missing-field-initializers $<$<BOOL:${SHOVE_WERROR}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # Clang finds these inside GCC 12's own std::stable_sort.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
endfunction()

add_subdirectory(physics)
if(SHOVE_SCENE)
  add_subdirectory(physics/scene)
  add_subdirectory(physics/maps)
  add_subdirectory(editor/platform)
  add_subdirectory(editor/cli)
  include(physics/scene/cmake/shove-scene-tests.cmake)
endif()
if(SHOVE_C)
  enable_language(C)
  add_subdirectory(physics/bindings)
endif()
if(SHOVE_EDITOR)
  enable_language(C)
  include(physics/cmake/embed.cmake)
  # This depends on all generated sources, so that the linter can make them without a full build.
  add_custom_target(shove_generated)
  add_subdirectory(editor)
endif()
if(SHOVE_SCENE AND (SHOVE_EDITOR OR SHOVE_TESTS))
  add_subdirectory(physics/examples)
endif()

if(SHOVE_INSTALL)
  include(physics/cmake/install.cmake)
  include(editor/package/package.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tests/portability EXCLUDE_FROM_ALL)
endif()
if(SHOVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
