# An ogre pins a crate in a corner: from an empty scene to a passing test, through a crash.
source "$(dirname "$0")/driver.sh"
start_editor
keys ctrl+n

keys l && click_at -2 3 && click_at 4 3 && click_at 4 -3 && keys Return # Two walls,
keys g b && click_at 1 2                                                # a crate on the grid,
keys g m && drag 1 2 1 2.2                                              # snapped to touch a wall,
keys g c && click_at -2 2                                               # an ogre,
fill Mass 2000                                                          # its mass,
drag -0.79 2 -1.24 2                                                    # and its velocity.

autosaved() { grep -qs '"velocity"' state/shove/recovery/*/scene.json; }
eventually autosaved
xdotool mousemove 1000 550 mousedown 1 mousemove 1050 580
kill -9 "$pid" && { wait "$pid" 2>/dev/null || true; }
xdotool mouseup 1
start_editor
keys Return
eventually title_is 'Untitled \* - step 0 - *'

scrub_to 180 && keys ctrl+p # Pin the poses near the end of the timeline.
keys ctrl+s && enter corner
eventually title_is 'corner.json - step 180 - *'
expect_line corner.json '"wall2".*"size": \[0.5, 6.5\].*"position": \[4, 0\], "mass": "infinite"'
expect_line corner.json '"step": 180, "body": "box1", "position": \[3\.2[45][0-9]*, 2\.2[45][0-9]*\]'
"$bin/shove" test corner.json
eventually eval '! autosaved'

keys ctrl+e && enter view
eventually test -f view.png
[[ $(identify -format '%wx%h' view.png) == 926x568 ]] || fail "the picture is not of the viewport"

# Steer the ogre away, which joins the script.
click_on disk1 && keys space
xdotool keydown a
eventually title_is 'corner.json \* - playing - *'
xdotool keyup a
keys space ctrl+s
eventually title_is 'corner.json - step *'
expect_line corner.json '"body": "disk1", "velocity": \[-[0-9.]+, 0\]'
quit_editor
expect_line state/shove/editor.json 'corner\.json'
