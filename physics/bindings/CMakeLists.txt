add_subdirectory(c)
if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

# The system's own Python is the one that sees the system's packages.
find_program(SHOVE_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH)
execute_process(COMMAND ${SHOVE_PYTHON} -c "import pycparser" RESULT_VARIABLE lacks_parser
  ERROR_QUIET)
if(lacks_parser)
  message(STATUS "Without Python's pycparser, the bindings for Lua and C# are left out")
  return()
endif()

# Makes the target shove_LANGUAGE: one file, of the C header and the parts that are written by hand.
function(generate_binding language output)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB_RECURSE headers ${here}/c/include/*.h)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${output}
    COMMAND ${SHOVE_PYTHON} -B ${here}/generate/${language}.py
            ${here}/c/include/shove/shove.h ${output}
    DEPENDS ${headers} ${here}/generate/header.py ${here}/generate/${language}.py ${ARGN})
  add_custom_target(shove_${language} ALL DEPENDS ${output})
endfunction()
add_subdirectory(csharp)
add_subdirectory(lua)
