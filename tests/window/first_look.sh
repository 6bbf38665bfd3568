# What a new user does first: the demo's instruction, and then a comparison in three clicks.
source "$(dirname "$0")/swarm.sh"
source "$(dirname "$0")/driver.sh"
start_editor

# "Drag the crate or the barrel": each moves alone.
saved_as() { keys ctrl+shift+s && enter "$1" && eventually title_is "$1.json - *"; }
line_of() { grep -E "^ *\{\"name\": \"$1\"" "$2.json"; }
saved_as demo
drag -5 2 -5.5 2
saved_as crate
[[ $(line_of crate demo) != "$(line_of crate crate)" ]] || fail "the crate did not move"
[[ $(line_of barrel demo) == "$(line_of barrel crate)" ]] || fail "the barrel moved with the crate"
drag -3.2 3.3 -3.5 3.6
saved_as barrel
[[ $(line_of barrel crate) != "$(line_of barrel barrel)" ]] || fail "the barrel did not move"
[[ $(line_of crate crate) == "$(line_of crate barrel)" ]] || fail "the crate moved with the barrel"
quit_editor

swarm 200 >host.json
swarm 201 >guest.json
step=$("$bin/shove" diff host.json guest.json | sed -n 's/^the runs part at step \([0-9]*\).*/\1/p') || true
((step > 0)) || fail "shove diff found no difference"
start_editor host.json
click_on Compare && click_on "A file…" && enter guest.json
eventually title_is "host.json - step $step - *"
quit_editor
