# Sourced by the window tests, whose first argument is the folder of the programs.
# The editor takes input strictly in order, so only the title and files need waiting for.
set -euo pipefail
bin=$(cd "$1" && pwd)
work=$(mktemp -d)
editor_pid=
trap '[[ -z $editor_pid ]] || kill "$editor_pid" 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"
export XDG_STATE_HOME=$work/state XDG_CACHE_HOME=$work/cache

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# eventually COMMAND...: retries for up to a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    [[ $1 == has_quit ]] || ! has_quit || fail "the editor ended during: $*"
    ((SECONDS < deadline)) || fail "timed out on: $* (the title is '$(title)')"
    sleep 0.05
  done
}

title() { xdotool getwindowname "$window" 2>/dev/null; }
title_is() { [[ $(title) == $1 ]]; }
find_window() { window=$(xdotool search --name ' - Shove$' 2>/dev/null); }
has_quit() { ! kill -0 "$editor_pid" 2>/dev/null; }

start_editor() {
  window=
  "$bin/shove-editor" --scale 1 "$@" &
  editor_pid=$!
  eventually find_window
  xdotool windowmove "$window" 0 0 windowfocus "$window" mousemove 700 100
}

# The editor must leave without a question, and with status 0.
quit_editor() {
  keys ctrl+q
  eventually has_quit
  wait "$editor_pid" || fail "the editor exited with status $?"
  editor_pid=
}

keys() { xdotool key "$@"; }
click() { xdotool mousemove "$1" "$2" click 1; }
drag() { xdotool mousemove "$1" "$2" mousedown 1 mousemove "$3" "$4" mouseup 1; }
enter() { xdotool type -- "$1" && keys Return; }

# expect_line FILE PATTERN: some line matches the extended regular expression.
expect_line() { grep -Eq -- "$2" "$1" || fail "no line of $1 matches $2: $(cat "$1")"; }
