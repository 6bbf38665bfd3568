# Each script drives the real editor with xdotool, on an X server of its own.
# Without -noreset the server restarts whenever a client leaves, and refuses the next meanwhile.
foreach(name build_a_test edit_the_past find_bugs first_look keep_work pin_a_crate
  screens_and_keys two_rooms watch_a_game)
  add_test(NAME window/${name}
    COMMAND xvfb-run -a -s "-screen 0 1600x960x24 -noreset" bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh
            $<TARGET_FILE_DIR:shove-editor>)
  # Two xvfb-run that start together can pick the same display.
  set_tests_properties(window/${name} PROPERTIES RESOURCE_LOCK xvfb)
endforeach()

add_test(NAME window/no_display
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/no_display.sh $<TARGET_FILE_DIR:shove-editor>)

# Mesa leaks at exit.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 180 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
