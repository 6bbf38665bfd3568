# What shove-editor does with no display.
source "$(dirname "$0")/driver.sh"
unset DISPLAY WAYLAND_DISPLAY

# refused PATTERN ARGUMENTS...: exits with 2, and says why.
refused() {
  local status=0
  "$bin/shove-editor" "${@:2}" 2>error.txt || status=$?
  ((status == 2)) || fail "status $status for: ${*:2}"
  expect_line error.txt "$1"
}
XDG_RUNTIME_DIR=$work refused '--screenshot'
refused 'missing\.json' missing.json --screenshot out.png
refused 'nobody' --select nobody --screenshot out.png
refused 'no command "jump"' --do jump --screenshot out.png
refused 'nowhere/out\.png' --screenshot nowhere/out.png

# A red body, alone and framed, fills the middle of the viewport, and moves out of it with --steps.
cat >red.json <<'SCENE'
{"format": "shove-scene", "version": 1, "settings": {"bounds": {"min": [-9, -9], "max": [9, 9]}},
 "bodies": [{"shape": {"type": "polygon", "points": [[-3, -3], [3, -3], [0, 4]]},
             "velocity": [5, 0], "color": "#ff0000"}]}
SCENE
redness() { convert "$1" -format '%[fx:int(255 * (p{742,370}.r - p{742,370}.g))]' info:; }
refused 'red\.json: not written' --screenshot red.json
"$bin/shove-editor" red.json --screenshot start.png
"$bin/shove-editor" red.json --screenshot later.png --steps 080  # Not octal.
[[ $(identify -format '%wx%h' start.png) == 1600x960 ]] || fail "wrong size"
(($(redness start.png) > 40)) || fail "the body is not drawn"
(($(redness later.png) < 10)) || fail "the body has not moved"

# A map's tiles are drawn the right way up, flipped where the map says, and under its colliders.
convert -size 4x4 xc:blue -fill red -draw 'rectangle 0,0 1,1' PNG24:tile.png
cat >map.tmx <<'MAP'
<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
  <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="1" columns="1">
    <image source="tile.png" width="4" height="4"/>
  </tileset>
  <layer name="floor" width="2" height="1"><data encoding="csv">1,2147483649</data></layer>
  <objectgroup name="props"><object id="1" x="6" y="2" width="2" height="2"/></objectgroup>
</map>
MAP
"$bin/shove-editor" map.tmx --layer props --do grid,labels --screenshot map.png
# colour_at X Y prints 1 or 0 for whether there is red, green and blue.
colour_at() {
  convert map.png -format "%[fx:p{$1,$2}.r>0.1]%[fx:p{$1,$2}.g>0.1]%[fx:p{$1,$2}.b>0.1]" info:
}
found=
for place in '430 250' '630 250' '830 250' '1030 250' '430 450' '1030 450'; do
  found+="$(colour_at $place) "
done
[[ $found == '100 001 001 100 001 111 ' ]] || fail "the map is drawn as $found"

# An animation has every second step, of the box that --view gives.
refused 'red\.json: not written' red.json --steps 9 --animation red.json
refused 'give a last step' red.json --from 9 --steps 9 --animation out.gif
"$bin/shove-editor" red.json --from 70 --steps 80 --animation red.gif --view=4,-2,8,2
[[ $(identify -format '%wx%h ' red.gif) == "$(printf '926x568 %.0s' {1..6})" ]] || fail "wrong frames"
(($(convert red.gif -coalesce -delete 0--2 -format '%[fx:int(255 * (p{463,284}.r - p{463,284}.g))]' info:) > 40)) ||
  fail "the animation does not show the body"
