# cmake -DINPUT=font -DOUTPUT=source -P embed_font.cmake
# Writes a source file that defines font_file() of window.hpp.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT} "#include <span>
namespace example {
std::span<unsigned char> font_file() {
  static unsigned char bytes[] = {${bytes}};
  return bytes;
}
}
")
