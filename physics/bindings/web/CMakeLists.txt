# The engine, the maps and the recorder as three modules, for build.sh to pack. They share one memory,
# their function pointers and the engine's heap, so the last two work on the engine's worlds with their own copies
# of the code that they need. src/memory.ts takes the place of Emscripten's loader.
get_target_property(functions shove_c_static SHOVE_FUNCTIONS)

# Small code loads sooner. The kernels are built for speed, and what a frame does not call for size alone.
foreach(target shove_c_objects shove_physics)
  target_compile_options(${target} PRIVATE -Os "SHELL:-mllvm -inline-threshold=15"
    "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/small_library.hpp")
endforeach()
foreach(target shove_maps shove_scene)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()
function(optimise level)
  list(TRANSFORM ARGN REPLACE .+ ${PROJECT_SOURCE_DIR}/physics/src/\\0.cpp)
  set_property(SOURCE ${ARGN} TARGET_DIRECTORY shove_physics APPEND PROPERTY COMPILE_OPTIONS ${level})
endfunction()
optimise("-O3;-mllvm;-inline-threshold=250" simd/highway_kernels)
optimise(-Oz geometry/split_outline query/debug_draw query/free_place solver/push_log step/pairwise
  step/tracing world/continuation world/snapshot_bytes world/snapshots)

# Its data and its stack lie from `first_byte` to `end_byte`, and its functions start at `first_function`.
function(add_module name exported first_byte end_byte first_function)
  list(TRANSFORM exported PREPEND _)
  list(JOIN exported , exported)
  add_executable(shove_web_${name} file_reader.c)
  set_target_properties(shove_web_${name} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX)
  target_link_libraries(shove_web_${name} PRIVATE shove::c_static)
  # Linking at -O2 needs a later Binaryen than conda-forge pairs it with.
  target_link_options(shove_web_${name} PRIVATE -O1 --no-entry -sEXPORTED_FUNCTIONS=${exported}
    -sWASM_BIGINT=0 -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=${end_byte} -sSTACK_SIZE=1MB
    -sGLOBAL_BASE=${first_byte} -sTABLE_BASE=${first_function} -sALLOW_TABLE_GROWTH
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 ${ARGN})
endfunction()

foreach(part map recorder)
  set(${part} ${functions})
  list(FILTER ${part} INCLUDE REGEX "_${part}_")
  list(REMOVE_ITEM functions ${${part}})
endforeach()
# A page has no files, threads or sockets.
list(REMOVE_ITEM map shove_map_create)
list(FILTER recorder EXCLUDE REGEX "append|save|stream|wait")
add_module(maps "${map};shove_last_error" 1024 2097152 1 -sMALLOC=none)
add_module(recorder "${recorder};shove_last_error" 2097152 4194304 4096 -sMALLOC=none)
target_sources(shove_web_recorder PRIVATE link.cpp)
shove_target(shove_web_recorder)
target_include_directories(shove_web_recorder PRIVATE ../c)
target_link_libraries(shove_web_recorder PRIVATE shove_scene_insides)
set_source_files_properties(link.cpp PROPERTIES COMPILE_OPTIONS "-Oz;-Werror")
add_module(engine "${functions};malloc;realloc;posix_memalign;free" 4194304 6291456 8192)
add_custom_command(TARGET shove_web_engine POST_BUILD WORKING_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
  COMMAND wasm-opt -Oz --enable-bulk-memory --enable-exception-handling --enable-multivalue
          --enable-nontrapping-float-to-int --enable-reference-types --enable-simd engine.wasm -o engine.wasm)
add_custom_target(shove_web DEPENDS shove_web_engine shove_web_maps shove_web_recorder)
