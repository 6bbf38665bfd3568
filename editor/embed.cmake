# cmake -DNAME=function -DINPUT=file -DOUTPUT=source -P embed.cmake
# Writes a source file that defines one function of ui/assets.hpp.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT} "#include \"ui/assets.hpp\"
std::string_view shove::editor::assets::${NAME}() {
  static const unsigned char bytes[] = {${bytes}};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
")
