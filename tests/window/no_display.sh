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
"$bin/shove-editor" red.json --screenshot start.png
"$bin/shove-editor" red.json --screenshot later.png --steps 60
[[ $(identify -format '%wx%h' start.png) == 1600x960 ]] || fail "wrong size"
(($(redness start.png) > 40)) || fail "the body is not drawn"
(($(redness later.png) < 10)) || fail "the body has not moved"
