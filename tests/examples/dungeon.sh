# The hero walks through a door, the ogre smashes a crate, and the recording replays exactly.
source "$(dirname "$0")/driver.sh"
start shove-example-dungeon Dungeon
eventually title_is 'Dungeon - kitchen - *'

xdotool keydown d
eventually title_is 'Dungeon - hall - [1-9]* crates smashed'
xdotool keyup d key r Escape
expect_exit

grep -q '"ogre"' dungeon-recording.json || fail "the recording does not name the ogre"
"$bin/shove" test dungeon-recording.json
"$bin/shove-editor" dungeon-recording.json --select hero --screenshot editor.png
