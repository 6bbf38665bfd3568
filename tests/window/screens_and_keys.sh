# A change of scale, a Dvorak keyboard, and names in other scripts.
source "$(dirname "$0")/driver.sh"
cat >names.json <<'SCENE'
{"format": "shove-scene", "version": 1, "bodies": [
 {"name": "ogre👹", "shape": {"type": "box", "size": [1, 1]}},
 {"name": "鬼の棍棒", "shape": {"type": "disk", "radius": 0.5}, "position": [3, 0]}]}
SCENE
start_editor names.json --select 'ogre👹'
eventually shows '鬼の棍棒$'

# The pixels are looked at, because a broken renderer is still handed the right triangles.
bright_pixels() {
  look
  import -window root -crop 200x60+0+0 png:- |
    convert - -colorspace gray -threshold 60% -format '%[fx:int(mean*w*h)]' info:
}
before=$(bright_pixels)
for _ in 1 2 3 4; do run 'Larger interface'; done
eventually find_text Bodies
((y > 150)) || fail "the interface did not grow"
(($(bright_pixels) > before / 2)) || fail "the interface is gone at scale 2"
run 'Reset the layout'
eventually eval '(($(bright_pixels) == before))'

click_on Name 200 && keys End && enter 2
keys ctrl+s
eventually grep -q '"name": "ogre👹2"' names.json
click_on Name 200 && keys ctrl+c Escape
click_on Label 200 && keys ctrl+v Return ctrl+s
eventually grep -q '"label": "ogre👹2"' names.json
quit_editor

# By their codes: the keys that are E, W and Q on a US keyboard.
setxkbmap dvorak
start_editor names.json --select 'ogre👹2'
keys 26 26
eventually title_is 'names.json - step 2 - *'
keys ctrl+24 25
eventually title_is 'names.json - step 1 - *'
quit_editor
