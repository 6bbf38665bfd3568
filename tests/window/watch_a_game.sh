#!/usr/bin/env bash
# A game and the editor, each killed in turn, and a stretch that replays exactly.
source "$(dirname "$0")/driver.sh"
game=
trap 'kill -9 $pid $game 2>/dev/null; rm -rf "$work"' EXIT

start_game() {
  "$bin/../tests/horde-game" 300 run.shove >steps &
  game=$!
}
kill_hard() { kill -9 "$1" && { wait "$1" 2>/dev/null || true; }; }
steps() { wc -l <steps; }
is_past() { (($(steps) > $1)); }
run_on() { eventually is_past $(($(steps) + $1)); }

start_game
pid=$game # Until there is an editor to wait on.
run_on 10
start_editor --listen
eventually title_is 'The game - live - Shove'

# The game is paused and stepped. An editor that dies lets it go.
keys ctrl+space
eventually title_is 'The game - step *, paused - Shove'
held=$(steps)
keys ctrl+period
eventually title_is "The game - step $((held + 1)), paused - Shove"
has_copy() { compgen -G "state/shove/recovery/*/scene.shove" >/dev/null; }
eventually has_copy
kill_hard "$pid"

# The next editor offers the run that it had.
start_editor
keys Return
eventually title_is 'Untitled \* - step 0 - Shove'
keys ctrl+s && enter recovered
eventually test -e recovered.shove
"$bin/shove" test recovered.shove
quit_editor
start_editor --listen
run_on 30
eventually title_is 'The game - live - Shove'

# A frozen editor does not hold the game up.
kill -STOP "$pid"
run_on 60
kill -CONT "$pid"

# A game that dies leaves its run in the editor, and all but the last second in its file.
kill_hard "$game"
eventually title_is 'The game - step * - Shove'
"$bin/shove" convert run.shove -o kept.shove >kept 2>warning
expect_line warning 'cut off after step'
read -r _ _ _ kept _ <kept
((kept >= $(steps) - 60)) || fail "the file has $kept of $(steps) steps"

start_game
eventually title_is 'The game - live - Shove'
run_on 60
keys comma ctrl+shift+t
enter stretch
eventually test -e stretch.shove
"$bin/shove" test stretch.shove kept.shove
"$bin/shove" diff stretch.shove run.previous.shove

# Quitting asks about the runs that are not saved.
keys ctrl+q
click_on Discard
eventually has_quit
wait "$pid"
! has_copy || fail "a discarded run is still kept"

start_editor --follow run.shove
eventually title_is 'The game - live - Shove'
quit_editor
