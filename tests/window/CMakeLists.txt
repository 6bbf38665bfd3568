# Each script drives the real editor with xdotool, on an X server of its own.
# Without -noreset the server restarts whenever a client leaves, and refuses the next meanwhile.
foreach(name build_a_test edit_the_past first_look pin_a_crate)
  add_test(NAME window/${name}
    COMMAND xvfb-run -a -s "-screen 0 1600x960x24 -noreset" bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh
            $<TARGET_FILE_DIR:shove-editor>)
  # Two xvfb-run that start together can pick the same display.
  set_tests_properties(window/${name} PROPERTIES RESOURCE_LOCK xvfb)
endforeach()
add_test(NAME window/no_display
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/no_display.sh $<TARGET_FILE_DIR:shove-editor>)

# Mesa leaks at exit.
set_tests_properties(window/build_a_test window/edit_the_past window/first_look window/no_display
  window/pin_a_crate PROPERTIES TIMEOUT 180 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
