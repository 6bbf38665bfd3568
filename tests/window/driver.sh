# Sourced by the window tests, whose first argument is the folder of the programs.
# The editor takes input strictly in order, so only the title and files need waiting for.
source "$(dirname "${BASH_SOURCE[0]}")/../support/x11.sh"
export XDG_STATE_HOME=$work/state XDG_CACHE_HOME=$work/cache SHOVE_EDITOR_PLACES=$work/places

find_window() { window=$(xdotool search --name ' - Shove$' 2>/dev/null); }

start_editor() {
  window=
  : >"$SHOVE_EDITOR_PLACES"
  "$bin/../tests/driven-editor" --scale 1 "$@" &
  pid=$!
  eventually find_window
  xdotool windowmove "$window" 0 0 windowfocus "$window" mousemove 700 100
}

# The editor must leave without a question, and with status 0.
quit_editor() {
  keys ctrl+q
  eventually has_quit
  wait "$pid" || fail "the editor exited with status $?"
  pid=
}

keys() { xdotool key "$@"; }
enter() { xdotool type -- "$1" && keys Return; }
# Runs a command by its name, through the palette.
run() { keys ctrl+k && enter "$1"; }

# Waits until the editor has taken all input so far, and has written where things are.
look() {
  local x
  x=$(awk '$1 == "pointer" { x = $2 } END { print (x >= 1500 && x < 1590 ? x + 1 : 1500) }' "$SHOVE_EDITOR_PLACES")
  xdotool mousemove $x 5
  eventually grep -q "^pointer $x 5 " "$SHOVE_EDITOR_PLACES"
}

# Sets x and y to where the leftmost text with just these words starts.
find_text() {
  look
  read -r x y < <(words=$1 awk '$1 == "text" {
      place = int($2) " " int($3); sub(/^[^ ]+ [^ ]+ [^ ]+ /, "")
      if ($0 == ENVIRON["words"]) print place }' "$SHOVE_EDITOR_PLACES" | sort -n)
}
shows() { look && grep -Eq -- "^text [^ ]+ [^ ]+ $1" "$SHOVE_EDITOR_PLACES"; }

# click_on WORDS [PIXELS TO THE RIGHT [DOWN]]
click_on() {
  eventually find_text "$1"
  xdotool mousemove $((x + ${2:-3})) $((y + ${3:-0})) click 1
}
# fill LABEL VALUE [2]: types into the first or second field of that line.
fill() { click_on "$1" $((${3:-1} == 1 ? 100 : 200)) && enter "$2"; }

# The pixel of a point in the world, as of the last look.
pixel() {
  awk -v x="$1" -v y="$2" '$1 == "origin" { printf "%.0f %.0f", $2 + x * $4, $3 - y * $4 }' \
    "$SHOVE_EDITOR_PLACES"
}
click_at() { look && xdotool mousemove $(pixel "$1" "$2") click "${@:3}" "${button:-1}"; }
drag() { look && xdotool mousemove $(pixel "$1" "$2") mousedown 1 mousemove $(pixel "$3" "$4") mouseup 1; }
# The timeline's number stands just right of its step.
scrub_to() { click_on "$1" -5 40; }

# expect_line FILE PATTERN: some line matches the extended regular expression.
expect_line() { grep -Eq -- "$2" "$1" || fail "no line of $1 matches $2: $(cat "$1")"; }
