shove_suite(c SOURCES c_bodies_test.cpp c_files_test.cpp c_refusals_test.cpp
  LIBRARIES shove::c_static shove::scene)
target_include_directories(c-tests PRIVATE .. ../scene)

if(NOT test_other_languages)
  return()
endif()
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME bindings/same-hashes COMMAND bash ${here}/same_hashes.sh ${PROJECT_BINARY_DIR})
add_test(NAME bindings/exports COMMAND bash ${here}/exports.sh $<TARGET_FILE:shove_c>)
add_test(NAME bindings/lua COMMAND luajit ${here}/lua_test.lua ${here})
add_test(NAME bindings/csharp COMMAND bash ${here}/mono.sh ${PROJECT_BINARY_DIR} ${here}/CSharpTest.cs ${here})
add_test(NAME bindings/love-shipped
  COMMAND bash ${here}/love_shipped.sh ${PROJECT_BINARY_DIR}/lua/shove.lua $<TARGET_FILE:shove_c>)
add_test(NAME release/lua COMMAND luajit ${PROJECT_SOURCE_DIR}/tests/release/lua_api_test.lua)
set_tests_properties(bindings/same-hashes bindings/lua release/lua PROPERTIES ENVIRONMENT_MODIFICATION
  "LUA_PATH=set:${PROJECT_BINARY_DIR}/lua/?.lua;LUA_CPATH=set:${PROJECT_BINARY_DIR}/lib/?.so")
shove_window_test(bindings/love 1280x960 love.sh)
set_tests_properties(bindings/love PROPERTIES RESOURCE_LOCK install)
