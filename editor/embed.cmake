# cmake -DNAME=function -DINPUT=file -DOUTPUT=source -P embed.cmake
# Writes a source file that defines one function of ui/assets.hpp. A folder gives the name and the
# text of each scene below it, each ended by a zero byte.
if(IS_DIRECTORY ${INPUT})
  file(GLOB_RECURSE scenes RELATIVE ${INPUT} ${INPUT}/*.json)
  foreach(scene ${scenes})
    string(REGEX REPLACE "\\.json$" "" name ${scene})
    string(HEX ${name} name)
    file(READ ${INPUT}/${scene} text HEX)
    string(APPEND hex ${name}00${text}00)
  endforeach()
else()
  file(READ ${INPUT} hex HEX)
endif()
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT} "#include \"ui/assets.hpp\"
std::string_view shove::editor::assets::${NAME}() {
  static const unsigned char bytes[] = {${bytes}};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
")
