# The editor opens, edits, saves and recovers files whose names no one code page can spell.
source "$(dirname "$0")/../window/driver.sh"
setxkbmap de
mkdir 'Höhle 鬼'
cat >'Höhle 鬼/уровень.json' <<'SCENE'
{"format": "shove-scene", "version": 1, "bodies": [
 {"name": "鬼の棍棒", "shape": {"type": "disk", "radius": 0.5}}]}
SCENE
start_editor 'Höhle 鬼\уровень.json' --select 鬼の棍棒
eventually title_is 'уровень.json - step 0 - Shove'

fill Mass '6*7'
keys ctrl+s
eventually grep -q '"mass": 42' 'Höhle 鬼/уровень.json'

# A living editor's unsaved work is not offered to another.
fill Mass 43
eventually eval "grep -qs '\"mass\": 43' state/shove/recovery/*/scene.json"
first=$pid
xdotool set_window --name first "$window"
SHOVE_EDITOR_PLACES=$work/other-places
start_editor
eventually shows Bodies
! shows Recover || fail "the work of a living editor is offered"
quit_editor

kill -9 "$first" && { wait "$first" 2>/dev/null || true; }
start_editor
eventually shows Recover
keys Return
eventually title_is 'уровень.json \* - step 0 - Shove'
keys ctrl+shift+s && enter Größe
eventually title_is 'Größe.json - step 0 - Shove'
expect_line 'Höhle 鬼/Größe.json' '"name": "鬼の棍棒".*"mass": 43'

keys ctrl+o
click_on уровень.json && click_on Cancel -95 # On Open, which is the heading too.
eventually title_is 'уровень.json - step 0 - Shove'
quit_editor
expect_line state/shove/editor.json 'Höhle 鬼\\\\Größe\.json'
[[ -z $(ls -A state/shove/recovery) ]] || fail "a copy is left"

# With no console and no redirection, a failure is shown in a box.
wine start /unix "$SHOVE_PACKAGE/shove-editor.exe" missing.json
pid=$$
eventually xdotool search --name '^shove-editor$' >/dev/null
pid=
