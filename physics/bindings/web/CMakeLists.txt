# The engine, the maps and the recorder as three modules, for build.sh to pack. They share one memory,
# one table and the engine's heap, so the last two work on the engine's worlds with their own copies
# of the code that they need. src/memory.ts takes the place of Emscripten's loader.
get_target_property(functions shove_c_static SHOVE_FUNCTIONS)

# Its data and its stack start at the byte `first_byte`, and its functions at `first_function`.
function(add_module name exported first_byte first_function)
  list(TRANSFORM exported PREPEND _)
  list(JOIN exported , exported)
  add_executable(shove_web_${name} file_reader.c)
  set_target_properties(shove_web_${name} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX)
  target_link_libraries(shove_web_${name} PRIVATE shove::c_static)
  # Linking at -O2 needs a later Binaryen than conda-forge pairs it with.
  target_link_options(shove_web_${name} PRIVATE -O1 --no-entry -sEXPORTED_FUNCTIONS=${exported}
    -sWASM_BIGINT=0 -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sSTACK_SIZE=1MB
    -sGLOBAL_BASE=${first_byte} -sTABLE_BASE=${first_function} -Wl,--import-table ${ARGN})
endfunction()

foreach(part map recorder)
  set(${part} ${functions})
  list(FILTER ${part} INCLUDE REGEX "_${part}_")
  list(REMOVE_ITEM functions ${${part}})
endforeach()
# A page has no files, threads or sockets.
list(FILTER recorder EXCLUDE REGEX "append|save|stream|wait")
set(no_heap -sMALLOC=none -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
add_module(maps "${map};shove_last_error" 1024 1 ${no_heap})
add_module(recorder "${recorder};shove_last_error" 2097152 4096 ${no_heap})
add_module(engine "${functions};malloc;calloc;realloc;aligned_alloc;posix_memalign;free" 4194304 8192)
add_custom_target(shove_web DEPENDS shove_web_engine shove_web_maps shove_web_recorder)
