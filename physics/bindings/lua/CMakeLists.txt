generate_binding(lua ${PROJECT_BINARY_DIR}/lua/shove.lua shove.lua shove/library.lua shove/values.lua)
