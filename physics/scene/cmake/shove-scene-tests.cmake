# shove_add_scene_tests(FOLDER [PREFIX text] [LABELS label...])
#
# Makes a CTest case of each .json file below FOLDER, named PREFIX (by default the folder's name and
# a slash) and the file's path without its extension. The next build picks up new files.
function(shove_add_scene_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 SCENES "" "PREFIX" "LABELS")
  if(SCENES_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "shove_add_scene_tests: unknown arguments: ${SCENES_UNPARSED_ARGUMENTS}")
  endif()
  get_filename_component(folder "${folder}" ABSOLUTE)
  if(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "shove_add_scene_tests: ${folder} is not a folder")
  endif()
  if(NOT DEFINED SCENES_PREFIX)
    get_filename_component(SCENES_PREFIX "${folder}" NAME)
    string(APPEND SCENES_PREFIX "/")
  endif()

  # Wildcards in the folder's own name are only text.
  string(REGEX REPLACE "([[*?])" "[\\1]" literal_folder "${folder}")
  file(GLOB_RECURSE scenes CONFIGURE_DEPENDS RELATIVE "${folder}"
    "${literal_folder}/*.[jJ][sS][oO][nN]")
  if(NOT scenes)
    message(WARNING "shove_add_scene_tests: there are no .json files in ${folder}")
  endif()
  foreach(scene IN LISTS scenes)
    string(REGEX REPLACE "\\.[^.]*$" "" name "${SCENES_PREFIX}${scene}")
    add_test(NAME "${name}" COMMAND shove::shove test "${folder}/${scene}")
    set_tests_properties("${name}" PROPERTIES LABELS "${SCENES_LABELS}")
  endforeach()
endfunction()
