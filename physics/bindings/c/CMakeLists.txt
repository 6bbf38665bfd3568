include(GNUInstallDirs)
set(SHOVE_C_HEADERS ${CMAKE_CURRENT_SOURCE_DIR}/include)

add_library(shove_c_objects OBJECT basics.cpp bodies.cpp debugging.cpp map.cpp queries.cpp
  recorder.cpp shapes.cpp values.cpp world.cpp)
shove_target(shove_c_objects)
set_target_properties(shove_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(shove_c_objects PRIVATE include ${PROJECT_SOURCE_DIR}/physics/maps)
target_link_libraries(shove_c_objects PRIVATE shove_scene_insides)
if(EMSCRIPTEN)
  # Each goes into a module of its own.
  set_source_files_properties(map.cpp recorder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(shove_c_objects PRIVATE -fno-semantic-interposition)
endif()

function(add_c_library name kind)
  add_library(shove_${name} ${kind} $<TARGET_OBJECTS:shove_c_objects>)
  add_library(shove::${name} ALIAS shove_${name})
  set_target_properties(shove_${name} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME shove)
  target_include_directories(shove_${name} INTERFACE $<BUILD_INTERFACE:${SHOVE_C_HEADERS}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(shove_${name} PRIVATE shove::scene)
endfunction()

# The headers alone say what is exported: every function that they declare, and nothing else.
file(GLOB headers CONFIGURE_DEPENDS include/shove/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(functions "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "shove_[a-z0-9_]+\\(" declared "${text}")
  list(APPEND functions ${declared})
endforeach()
list(TRANSFORM functions REPLACE "\\($" "")

add_c_library(c_static STATIC)
set_target_properties(shove_c_static PROPERTIES SHOVE_FUNCTIONS "${functions}")
if(EMSCRIPTEN)
  return()
endif()

add_c_library(c SHARED)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports)
if(WIN32)
  list(JOIN functions "\n" lines)
  file(CONFIGURE OUTPUT ${exports}.def CONTENT "EXPORTS\n${lines}\n")
  target_sources(shove_c PRIVATE ${exports}.def)
  # It is shove.dll under every compiler. MSVC would give two more files one name each.
  set_target_properties(shove_c PROPERTIES PREFIX "" PDB_NAME shove_c)
  if(MSVC)
    set_target_properties(shove_c_static PROPERTIES OUTPUT_NAME shove_static)
  endif()
elseif(APPLE)
  target_link_options(shove_c PRIVATE "LINKER:-exported_symbol,_shove_*")
else()
  file(CONFIGURE OUTPUT ${exports}.map CONTENT "{ global: shove_*; local: *; };\n")
  target_link_options(shove_c PRIVATE LINKER:--version-script=${exports}.map)
endif()
set_target_properties(shove_c PROPERTIES SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# For Shove's own programs in strict C99.
function(shove_c_program target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
      -Wconversion -Wstrict-prototypes $<$<BOOL:${SHOVE_WERROR}>:-Werror>)
  endif()
  target_link_libraries(${target} PRIVATE shove::c)
endfunction()
