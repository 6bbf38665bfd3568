# Each script takes Shove in as a user does, with the very lines of the manual.
foreach(name installed packages source)
  add_test(NAME install/${name} COMMAND ${CMAKE_COMMAND}
    -DSHOVE_SOURCE=${PROJECT_SOURCE_DIR} -DSHOVE_BUILD=${PROJECT_BINARY_DIR}
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name} -DGENERATOR=${CMAKE_GENERATOR}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS} -DEDITOR=${SHOVE_EDITOR}
    -DC_API=${test_other_languages}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.cmake)
endforeach()
# Both write the build's install_manifest.txt. Mesa leaks at exit.
set_tests_properties(install/installed install/packages PROPERTIES
  RESOURCE_LOCK install ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
# The longest test starts first.
set_tests_properties(install/source PROPERTIES COST 100)
