# The module is gathered in lua/ of the build folder, as it is installed.
set(folder ${PROJECT_BINARY_DIR}/lua)
set(generate ${CMAKE_CURRENT_SOURCE_DIR}/../generate)
file(GLOB_RECURSE headers ../c/include/*.h)
foreach(file shove.lua shove/values.lua)
  configure_file(${file} ${folder}/${file} COPYONLY)
endforeach()
add_custom_command(OUTPUT ${folder}/shove/api.lua
  COMMAND Python3::Interpreter -B ${generate}/lua.py
          ${CMAKE_CURRENT_SOURCE_DIR}/../c/include/shove/shove.h ${folder}/shove/api.lua
  DEPENDS ${headers} ${generate}/header.py ${generate}/lua.py)
add_custom_target(shove_lua ALL DEPENDS ${folder}/shove/api.lua)
