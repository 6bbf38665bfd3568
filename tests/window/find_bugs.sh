# The lightest hero who gets a crate home, a gap in a map's wall, and a review of ten failing scenes.
# With SHOVE_PICTURES set to a folder, it leaves a picture of each there.
source "$(dirname "$0")/driver.sh"

picture() {
  [[ -n ${SHOVE_PICTURES:-} ]] || return 0
  look && sleep 1
  import -window root "$SHOVE_PICTURES/$1.png"
}

# push_scene HERO'S_MASS [EXPECTATION]: in two seconds the crate gets to x = 1 + 8 m / (m + 20).
push_scene() {
  cat <<SCENE
{"format": "shove-scene", "version": 1, "settings": {"bounds": {"min": [-2, -2], "max": [10, 5]}},
 "bodies": [
  {"name": "hero", "shape": {"type": "box", "size": [1, 1]}, "mass": $1, "velocity": [4, 1.5]},
  {"name": "crate", "shape": {"type": "box", "size": [1, 1]}, "position": [1, 0], "mass": 20,
   "velocity": [0, 1.5]}],
 "expect": [${2:-}]}
SCENE
}

push_scene 10 >home.json
start_editor home.json
scrub_to 120
eventually title_is 'home.json - step 120 - *'
click_on crate && keys F8 g && click_on 'In a box' && drag 7 2 9 4
click_on hero
eventually find_text Mass
xdotool mousemove $((x + 100)) "$y" click 3
eventually shows 'Sweep hero.mass'
click_on Sweep
eventually shows 'Passes from (60|59\.9)[.0-9]* to 100'
# The strip goes by ratios from 1 to 100.
click_on 'End the sweep' 329 27
picture sweep-mass
eventually shows '1 passed'
keys ctrl+s
eventually title_is 'home.json - step 120 - *'
expect_line home.json '"hero".*"mass": (60|59\.9)'

keys Home period period period period ctrl+shift+e && enter home
eventually test -f home.gif
[[ $(identify home.gif | wc -l) == 3 ]] || fail "the animation lacks frames"
keys ctrl+shift+c
eventually shows 'Copied: shove-editor home.json --steps 4 --select hero --view='
quit_editor

# Rooms of eight tiles, with a tile missing from the top wall.
awk 'BEGIN {
  printf "<map width=\"81\" height=\"49\" tilewidth=\"16\" tileheight=\"16\"><tileset firstgid=\"1\"/>"
  printf "<layer name=\"walls\" width=\"81\" height=\"49\"><data encoding=\"csv\">"
  for (y = 0; y < 49; ++y) for (x = 0; x < 81; ++x) {
    edge = x % 80 == 0 || y % 48 == 0
    door = (x % 8 == 3 || x % 8 == 4 || y % 8 == 3 || y % 8 == 4) && (int(x / 8) * 5 + int(y / 8) * 3 + (x % 8 == 0)) % 4
    printf "%s%d", x + y ? "," : "", (edge || ((x % 8 == 0 || y % 8 == 0) && !door)) && !(x == 62 && y == 0)
  }
  print "</data></layer></map>" }' >keep.tmx
start_editor keep.tmx
keys c && click_at 28 -28 && keys shift+r
eventually shows 'disk1 can leave the level: 1 leak'
picture reach
click_on 'Go to the next'
eventually shows 'At \(62\.5, -0\.5\), leak'
keys ctrl+z
quit_editor

mkdir suite
for n in 1 2 3 4 5 6 7 8 9 10; do
  push_scene $((20 + 3 * n)) '{"step": 120, "body": "crate", "position": [5, 3]}' >suite/push-$n.json
done
start_editor
keys ctrl+shift+o && enter suite
eventually shows '10 failed'
keys ctrl+Down
eventually title_is 'push-10.json - step 120 - *'
keys ctrl+Right ctrl+Return ctrl+Return
eventually title_is 'push-7.json - step 120 - *'
picture review
keys ctrl+Right ctrl+Return ctrl+Right ctrl+Return ctrl+Return ctrl+Return ctrl+Return
eventually shows '7 passed'
quit_editor
"$bin/shove" test suite >report || true
[[ $(sed -n 's/^FAILED suite.//p' report | xargs) == 'push-10.json push-5.json push-7.json' ]] ||
  fail "other files fail than those that were skipped: $(cat report)"
