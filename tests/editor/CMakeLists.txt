shove_suite(editor
  SOURCES arranging_test.cpp building_test.cpp compare_test.cpp controls_test.cpp crowd_test.cpp debug_test.cpp document_test.cpp interface_test.cpp
          keeping_test.cpp maps_test.cpp screens_test.cpp timeline_test.cpp truth_test.cpp watch_test.cpp why_test.cpp
          clutter_test.cpp impulses_test.cpp safety_test.cpp anchors_test.cpp intent_test.cpp review_test.cpp
          sharing_test.cpp shown_text.cpp
  LIBRARIES shove_editor_ui)
target_include_directories(editor-tests PRIVATE ..)

add_executable(shove-editor-bench frame_bench.cpp)
shove_target(shove-editor-bench)
target_link_libraries(shove-editor-bench PRIVATE shove_editor_ui)
