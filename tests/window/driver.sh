# Sourced by the window tests, whose first argument is the folder of the programs.
# The editor takes input strictly in order, so only the title and files need waiting for.
source "$(dirname "${BASH_SOURCE[0]}")/../support/x11.sh"
export XDG_STATE_HOME=$work/state XDG_CACHE_HOME=$work/cache

find_window() { window=$(xdotool search --name ' - Shove$' 2>/dev/null); }

start_editor() {
  window=
  "$bin/shove-editor" --scale 1 "$@" &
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
click() { xdotool mousemove "$1" "$2" click 1; }
drag() { xdotool mousemove "$1" "$2" mousedown 1 mousemove "$3" "$4" mouseup 1; }
enter() { xdotool type -- "$1" && keys Return; }

# expect_line FILE PATTERN: some line matches the extended regular expression.
expect_line() { grep -Eq -- "$2" "$1" || fail "no line of $1 matches $2: $(cat "$1")"; }
