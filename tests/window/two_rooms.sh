# Two rooms with a door, an L-shaped table, ten crates, a rope and 200 chasers: from an empty scene to
# a passing test. Each key, click, drag and typed value is counted as a gesture.
source "$(dirname "$0")/driver.sh"
start_editor
keys ctrl+n

gestures=0
does() { ((++gestures)) && "$@"; }
does keys shift+b && does drag -11 -6 0 6
does keys shift+b && does drag 0 -6 11 6
does keys shift+d && does drag 0 -1 0 1

does keys b && does drag 3 4.5 6 3.5 # The table's top,
does keys b && does drag 3 3.5 4 1.5 # and its leg.
does drag 2 5.2 7 1 && does keys ctrl+j

does keys b && does click_at 1.1 -4.5
does keys ctrl+shift+d && does xdotool type 10 && does click_at 10.1 -4.5 && does keys Return

does keys c && does drag 9 4 9.3 4
does keys ctrl+shift+d && does xdotool type 5 && does click_at 9 0 && does keys Return
does keys ctrl+shift+l

does keys c && does click_at 6 -1.5 # The hero.
does keys u && does click_at -5.5 0
does keys y && does click_at 6 -1.5

does scrub_to 180 && does keys ctrl+p
eventually shows '200 passed'
[[ -z ${SHOVE_PICTURE:-} ]] || { look && import -window root "$SHOVE_PICTURE"; }
does keys ctrl+s && does enter rooms
eventually title_is 'rooms.json - step 180 - *'
((gestures < 40)) || fail "it took $gestures gestures"
echo "$gestures gestures"

count_is() { (($(grep -Ec -- "$2" rooms.json) == $1)) || fail "not $1 lines match $2: $(grep -v mob rooms.json)"; }
count_is 8 '"name": "wall'
count_is 1 '"name": "door1".*"hinge"'
count_is 1 '"compound", "parts": \[[^]]*\][^]]*\]\}, \{"shape"'
count_is 10 '"name": "box.*"size": \[1, 1\].*"position": \[[0-9]+\.(09|1|11), -4\.[45]'
count_is 4 '"max_distance"'
count_is 200 '"chase": \{"to": "disk6"'
count_is 0 '"script"'
count_is 1 '"editor": \{"groups": \[\{"name": "crowd1"'
"$bin/shove" test rooms.json

# The table's leg is made longer in place, and a right-click pastes a crate.
keys Home
click_at 3.5 2.5 --repeat 2 --delay 20
eventually shows 'Part 2 of 2'
fill Size '2*1.5' 2
keys Escape
click_at 5.1 -4.5 && keys ctrl+c
button=3 click_at 6 1 && click_on Paste
keys ctrl+s
eventually eval 'grep -Eq "box.*\"position\": \[(6|5\.9|6\.0)[0-9]*, (1|0\.9|1\.0)[0-9]*\]" rooms.json'
count_is 1 '"compound".*"size": \[[0-9.]+, 3\]'
quit_editor
