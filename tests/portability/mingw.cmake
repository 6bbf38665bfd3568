set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
list(APPEND CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
include(${CMAKE_CURRENT_LIST_DIR}/borrow_headers.cmake)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

# GCC 12.2 reads a narrow path as Latin-1, yet writes it as UTF-8. Later releases use UTF-8 both
# ways, and so does a corrected copy of its header.
set(header /usr/lib/gcc/x86_64-w64-mingw32/12-posix/include/c++/bits/fs_path.h)
if(EXISTS ${header})
  file(READ ${header} text)
  string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
    "_UCvt : std::codecvt_utf8_utf16<wchar_t>" text "${text}")
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/corrected/bits/fs_path.h CONTENT "@text@" @ONLY)
  set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_BINARY_DIR}/corrected)
endif()
