# Each script plays one example with xdotool.
foreach(name dungeon survivors words)
  shove_window_test(examples/${name} 1280x800 ${name}.sh)
endforeach()
