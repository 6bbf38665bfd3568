# The zip needs nothing but Windows, has its licences, and runs its examples.
source "$(dirname "$0")/../window/driver.sh"

own_libraries='advapi32|gdi32|kernel32|msvcrt|shell32|user32|ws2_32'
for program in "$SHOVE_PACKAGE"/*.{exe,dll}; do
  x86_64-w64-mingw32-objdump -p "$program" | sed -n 's/^\tDLL Name: //p' >imports
  expect_line imports KERNEL32
  ! grep -Evix "($own_libraries)\.dll" imports || fail "$program needs more than Windows has"
done

for name in asio cli11 clipper fmt gcc-runtime giflib glad glfw glm highway imgui inter json \
  mingw-w64 muparser pugixml stb utfcpp xtl zlib zstd; do
  [[ -s $SHOVE_PACKAGE/licenses/$name.txt ]] || fail "no licence for $name"
done

"$bin/shove" run "$SHOVE_PACKAGE/examples/dungeon.json" --steps 60 >state.txt
expect_line state.txt hero
"$bin/shove-editor" "$SHOVE_PACKAGE/examples/dungeon.tmj" --screenshot map.png
[[ $(identify -format '%wx%h' map.png) == 1600x960 ]] || fail "wrong size"
(($(identify -format %k map.png) > 100)) || fail "the picture is blank"

# Without the system's fonts, these two names would both be drawn as a question mark.
name_as_drawn() {
  echo '{"format": "shove-scene", "version": 1,
    "bodies": [{"name": "'$1'", "shape": {"type": "disk", "radius": 1}}]}' >name.json
  "$bin/shove-editor" name.json --screenshot name.png
  convert name.png -crop 200x30+0+100 -format '%#' info:
}
ogre=$(name_as_drawn 鬼)
[[ $ogre == "$(name_as_drawn 鬼)" && $ogre != "$(name_as_drawn 棒)" ]] || fail "no system font is used"
