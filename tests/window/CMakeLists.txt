# Each script drives the real editor with xdotool.
foreach(name build_a_test edit_the_past find_bugs first_look keep_work pin_a_crate
  screens_and_keys two_rooms watch_a_game)
  shove_window_test(window/${name} 1600x960 ${name}.sh)
endforeach()

add_test(NAME window/no_display
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/no_display.sh $<TARGET_FILE_DIR:shove-editor>)
set_tests_properties(window/no_display PROPERTIES TIMEOUT 180 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
