# Lends a cross compiler the header-only libraries of this Debian machine, through a prefix of links
# that leaves out the rest of /usr/include.
set(borrowed ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed}/include ${borrowed}/share/cmake)
foreach(path include/CLI include/fmt include/glm include/hwy include/nlohmann include/utf8cpp
    include/xtl share/cmake/CLI11 share/cmake/glm share/cmake/nlohmann_json)
  file(CREATE_LINK /usr/${path} ${borrowed}/${path} SYMBOLIC)
endforeach()

list(APPEND CMAKE_FIND_ROOT_PATH ${borrowed} ${CMAKE_CURRENT_LIST_DIR})
list(APPEND CMAKE_PREFIX_PATH ${borrowed} ${CMAKE_CURRENT_LIST_DIR})
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

# So that the programs run with no libraries beside them.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
