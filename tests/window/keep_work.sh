# Saving from inside a field, a typed step, and a deletion that takes an expectation with it.
source "$(dirname "$0")/driver.sh"
cat >case.json <<'SCENE'
// The crate must stay.
{"format": "shove-scene", "version": 1,
 "bodies": [{"name": "crate", "shape": {"type": "box", "size": [1, 1]}}],
 "expect": [{"step": 5, "body": "crate", "position": [0, 0]}]}
SCENE
start_editor case.json --select crate

click_on Mass 100 && xdotool type 7 && keys ctrl+s
click_on Replace
eventually grep -q '"mass": 7' case.json
expect_line case.json.orig 'The crate must stay'

click_on Step 50 && enter 3
eventually title_is 'case.json - step 3 - *'
keys Delete
eventually shows 'Delete also dropped 1 expectation'
keys ctrl+z
eventually title_is 'case.json - step 3 - *'
quit_editor
