# From an empty scene to a passing test, with the mouse and the keys alone.
source "$(dirname "$0")/driver.sh"
start_editor
keys ctrl+n

keys b && drag -5.76 1.24 -2.78 -0.74 # Draw a box,
drag -4.27 1.84 -6.75 2.73            # turn it by its handle,
click_on ∞                            # and make it infinite.
keys c && click_at 1.69 0.25          # Add a disk,
drag 1.69 0.25 -2.78 0.25             # drag it into the box,
fill Mass 2.5                         # and type its mass.

keys p
eventually title_is '*step 1, Push*'
keys period period
eventually title_is '* - step 2 - *'

keys ctrl+t && enter case.json
eventually test -f case.json
expect_line case.json '"box1".*"angle": 45,.*"mass": "infinite"'
expect_line case.json '"disk1".*"position": \[-2\.[0-9]+, .*"mass": 2\.5'
expect_line case.json '"step": 2, "body": "disk1", "position"'
expect_line case.json '"step": 2, "pair": \["box1", "disk1"\]'
"$bin/shove" test case.json

# The disk was pushed, so the test notices if pushing stops.
sed 's/"version": 1,/& "settings": {"push": false},/' case.json >broken.json
status=0
"$bin/shove" test broken.json >/dev/null || status=$?
((status == 1)) || fail "the test exited with $status without pushing"

# Quitting asks about the unsaved scene, and six undos leave nothing to ask about.
keys ctrl+q Escape
keys ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z
eventually title_is 'Untitled \* - step 0 - *'
keys ctrl+z
eventually title_is 'Untitled - step 0 - *'
quit_editor
