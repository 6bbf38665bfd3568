# The engine as an ES module with its .wasm, for build.sh to pack.
get_target_property(functions shove_c_static SHOVE_FUNCTIONS)
list(APPEND functions malloc free)
list(TRANSFORM functions PREPEND _)
list(JOIN functions , exported)

add_executable(shove_web $<TARGET_OBJECTS:shove_c_objects>)
set_target_properties(shove_web PROPERTIES OUTPUT_NAME engine)
target_link_libraries(shove_web PRIVATE shove::scene)
# The code is optimised already. Linking at -O2 needs a later Binaryen than conda-forge pairs it with.
target_link_options(shove_web PRIVATE -O1 --no-entry -sMODULARIZE -sEXPORT_ES6 -sFORCE_FILESYSTEM
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sENVIRONMENT=web,worker,node
  -sEXPORTED_FUNCTIONS=${exported} -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8)
