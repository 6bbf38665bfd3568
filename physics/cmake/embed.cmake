# shove_embed(TARGET NAMESPACE::NAME FILE [DEPENDENCY...]) gives the target the function
# `std::string_view NAME()`, which returns the bytes of FILE. A folder gives the name and the text
# of each scene below it, each ended by a zero byte.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(shove_embed target function file)
    string(REGEX MATCH "^(.+)::([^:]+)$" whole ${function})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/assets/${CMAKE_MATCH_2}.cpp)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    add_custom_command(OUTPUT ${source} DEPENDS ${file} ${ARGN} ${script} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DNAMESPACE=${CMAKE_MATCH_1} -DNAME=${CMAKE_MATCH_2}
              -DINPUT=${file} -DOUTPUT=${source} -P ${script})
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endfunction()
  return()
endif()

# The build runs this same file as a script, to write the source.
if(IS_DIRECTORY ${INPUT})
  file(GLOB_RECURSE scenes RELATIVE ${INPUT} ${INPUT}/*.json)
  foreach(scene ${scenes})
    string(REGEX REPLACE "\\.json$" "" name ${scene})
    string(HEX ${name} name)
    file(READ ${INPUT}/${scene} text HEX)
    string(APPEND hex ${name}00${text}00)
  endforeach()
else()
  file(READ ${INPUT} hex HEX)
endif()
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace ${NAMESPACE} {
std::string_view ${NAME}() {
  static const unsigned char bytes[] = {${bytes}};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
}
")
