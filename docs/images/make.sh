#!/usr/bin/env bash
# Remakes every picture in this folder from the real editor.
# usage: docs/images/make.sh [FOLDER_OF_PROGRAMS]     (by default build/bin)
images=$(cd "$(dirname "$0")" && pwd)
programs=${1:-$images/../../build/bin}
if [[ -z ${SHOVE_IN_XVFB:-} ]]; then
  SHOVE_IN_XVFB=1 exec xvfb-run -a -s "-screen 0 1600x960x24 -noreset" "$0" "$programs"
fi
source "$images/../../tests/window/swarm.sh"
source "$images/../../tests/window/driver.sh" "$programs"

shrink() { convert "$1" -strip +dither -colors 255 "PNG8:$images/$2.png"; }
shoot() {
  xdotool mousemove 1400 12
  sleep 4
  import -window root shot.png
  shrink shot.png "$1"
}

cp "$images/../../editor/scenes/dungeon.json" .
"$bin/shove-editor" dungeon.json --from 10 --steps 258 --select ogre --do show-why \
  --animation "$images/editor.gif"
"$bin/shove-editor" --screenshot shot.png --do next-push
shrink shot.png editor
"$bin/shove-editor" --steps 150 --screenshot shot.png --do \
  "cancel,next-phase,next-phase$(printf ',next-moment%.0s' {1..15})"
shrink shot.png sweep

scenes=$images/../../tests/scenes
"$bin/shove-editor" "$scenes/game/door.json" --steps 35 --select door --screenshot shot.png \
  --do show-traits,show-why,minkowski,show-expectations
shrink shot.png door
"$bin/shove-editor" "$scenes/characters/raft-belt-and-turntable.json" --steps 45 --select crate \
  --screenshot shot.png --do show-traits,show-why
shrink shot.png carriers
"$bin/shove-editor" "$scenes/core/rotated-boxes.json" --select a,b --screenshot shot.png
shrink shot.png minkowski
"$bin/shove-editor" "$scenes/walls/row-against-wall.json" --steps 70 --select crate8 \
  --screenshot shot.png --do next-own-push,frame-selection
shrink shot.png jam-load
sed 's/"mask": 1/"mask": 3/' "$scenes/game/layers.json" >layers.json
"$bin/shove-editor" layers.json --steps 120 --screenshot shot.png --do show-events
shrink shot.png expectations

cat >comb.json <<'SCENE'
{"format": "shove-scene", "version": 1, "bodies": [
  {"name": "comb", "shape": {"type": "compound", "parts": [
    {"shape": {"type": "box", "size": [3, 0.6]}},
    {"shape": {"type": "box", "size": [0.6, 2]}, "position": [-1.2, 1]},
    {"shape": {"type": "box", "size": [0.6, 2]}, "position": [0.2, 1]}]}},
  {"name": "crate", "shape": {"type": "box", "size": [1, 1]}, "position": [-0.55, 0.7]}]}
SCENE
"$bin/shove-editor" comb.json --select comb,crate --screenshot shot.png
shrink shot.png compound

# The four questions, with the clicks that the manual gives.
start_editor "$scenes/game/door-jammed.json" --steps 90 --select door
click_on Why
shoot why-door && quit_editor

swarm 200 >host.json
swarm 201 >guest.json
start_editor host.json --steps 130 --select hero
click_on Why && keys f
xdotool mousemove 730 350 click --repeat 7 --delay 1 5
shoot why-swarm && quit_editor

start_editor "$scenes/game/arrow-through-shield.json" --steps 17 --select arrow,shield --do frame-all
click_on Why
shoot why-arrow && quit_editor

start_editor host.json --compare guest.json
eventually title_is 'host.json - step 28 - *'
scrub_to 180 && keys shift+f
shoot compare && quit_editor

start_editor --listen
"$bin/../tests/horde-game" 500 &>/dev/null &
game=$!
eventually title_is 'The game - live - *'
keys ctrl+space F6 && click_on '+ Overlap' && keys ctrl+space
sleep 10
eventually title_is '*, paused - *'
keys shift+f
shoot horde-live
click_on 'Stop watching' && keys F8 && click_on 'Overlap limit'
click_on max 50 && keys ctrl+a && enter 0.2
click_on Shrink
sleep 10
shoot horde-shrunk
kill "$pid" "$game" && { wait "$pid" "$game" || true; }
rm -r "$XDG_STATE_HOME"

"$bin/shove-example-record" jam.json
start_editor jam.json --select crate-3
keys F6 && click_on '+ Move'
keys space
eventually title_is '* - step 171 - *'
keys shift+f
shoot jam-breakpoint

xdotool mousemove 1190 350 click --repeat 4 --delay 1 4
keys F3 && click_on 'By stage' && click_on '+ push' && click_on 'crate-2, 1'
shoot jam-why

keys F2 End shift+n # Its last push.
shoot jam-push

keys Escape F7 F5 && click_on robust # The same calls under the robust solver.
shoot jam-robust
kill "$pid" && { wait "$pid" || true; }

SHOVE_PICTURE=$PWD/shot.png bash "$images/../../tests/window/two_rooms.sh" "$bin"
shrink shot.png building

SHOVE_PICTURES=$PWD bash "$images/../../tests/window/find_bugs.sh" "$bin"
for name in sweep-mass reach review; do shrink $name.png $name; done

# play EXAMPLE TITLE opens it, and snap NAME takes its picture and closes it.
find_titled() { window=$(xdotool search --name "^$1 - " 2>/dev/null); }
play() {
  "$bin/shove-example-$1" &
  pid=$!
  eventually find_titled "$2"
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 5 5
}
snap() {
  import -silent -window "$window" shot.png
  shrink shot.png "$1"
  kill "$pid"
  pid=
}

play dungeon Dungeon
xdotool keydown d
eventually title_is 'Dungeon - hall - *'
xdotool keyup d
eventually title_is '* - [1-9]* crates smashed'
snap example-dungeon

play survivors Survivors
eventually title_is '* - hurt'
sleep 4
xdotool keydown f
eventually title_is '* cut, [1-9][0-9] shot - *'
snap example-survivors
xdotool keyup f

play words Words
xdotool key Return
eventually title_is 'Words - 0 flying - *'
for word in shove push crate ogre wall door; do
  xdotool type "$word "
  xdotool key Tab
  sleep 0.7
done
snap example-words

SHOVE_PICTURE=$PWD/shot.png bash "$images/../../tests/bindings/love.sh" "$bin"
shrink shot.png example-love
