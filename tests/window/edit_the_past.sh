# Plays, scrubs back, edits and runs on.
source "$(dirname "$0")/driver.sh"
cat >walk.json <<'SCENE'
{"format": "shove-scene", "version": 1, "bodies": [
 {"name": "hero", "shape": {"type": "disk", "radius": 0.5}, "velocity": [3, 0]}]}
SCENE
start_editor walk.json --select hero

step_is_past() { [[ $(title) =~ step\ ([0-9]+) ]] && ((BASH_REMATCH[1] > $1)); }
play_a_moment() {
  keys space
  eventually title_is '*playing*'
  sleep 0.3
  keys space
  eventually title_is '* step *'
  step_is_past "$1"
}
eventually play_a_moment 70

scrub_to 60
eventually title_is 'walk.json - step 60 - *'
fill Velocity 6 2 # The velocity's y.
eventually title_is 'walk.json \* - step 60 - *'
eventually play_a_moment 70
scrub_to 100
eventually title_is '* - step 100 - *'

keys ctrl+s
eventually title_is 'walk.json - step 100 - *'
expect_line walk.json '"step": 60, "body": "hero", "velocity": \[3, 6\]'
keys ctrl+t && enter after.json
eventually test -f after.json
expect_line after.json '"step": 100, "body": "hero", "position": \[(5|5\.000|4\.999)[0-9]*, (4|4\.000|3\.999)[0-9]*\]'
"$bin/shove" test after.json

# Paused and untouched, it takes next to no processor time.
ticks() { awk '{ print $14 + $15 }' "/proc/$pid/stat"; }
is_idle() {
  local before
  before=$(ticks)
  sleep 1
  (($(ticks) - before <= 1))
}
eventually is_idle

keys ctrl+z
eventually title_is 'walk.json \* - step 60 - *'
keys ctrl+shift+z

# A shortcut works straight after typing, and a refused value leaves the scene as it was.
fill Mass -4
keys period
eventually title_is 'walk.json - step 61 - *'
quit_editor
