# Each script plays one example with xdotool, on an X server of its own.
foreach(name dungeon survivors words)
  add_test(NAME examples/${name}
    COMMAND xvfb-run -a -s "-screen 0 1280x800x24 -noreset" bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh
            $<TARGET_FILE_DIR:shove-example-${name}>)
  # Two xvfb-run that start together can pick the same display. Mesa leaks at exit.
  set_tests_properties(examples/${name} PROPERTIES
    RESOURCE_LOCK xvfb TIMEOUT 180 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endforeach()
