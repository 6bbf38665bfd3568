# Sourced by the examples' tests, whose first argument is the folder of the programs.
# They wait for what the title reports, never for a length of time.
set -euo pipefail
bin=$(cd "$1" && pwd)
work=$(mktemp -d)
pid=
window=
trap '[[ -z $pid ]] || kill "$pid" 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

title() { xdotool getwindowname "$window" 2>/dev/null; }
title_is() { [[ $(title) == $1 ]]; }
find_window() { window=$(xdotool search --name "^$1 - " 2>/dev/null); }
has_quit() { ! kill -0 "$pid" 2>/dev/null; }

# eventually COMMAND...: retries for up to a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    [[ $1 == has_quit ]] || ! has_quit || fail "the example ended during: $*"
    ((SECONDS < deadline)) || fail "timed out on: $* (the title is '$(title)')"
    sleep 0.05
  done
}

# start PROGRAM TITLE: checks what it does with no display, then opens it.
start() {
  local headless=(env -u DISPLAY -u WAYLAND_DISPLAY "XDG_RUNTIME_DIR=$work" "$bin/$1") status=0
  [[ $("${headless[@]}" --help) == *Esc* ]] || fail "--help lacks the keys"
  [[ $("${headless[@]}" --version) == "$1 "[0-9]* ]] || fail "--version is wrong"
  "${headless[@]}" 2>error.txt || status=$?
  ((status == 2)) && grep -q xvfb-run error.txt || fail "status $status and no advice with no display"

  "$bin/$1" &
  pid=$!
  eventually find_window "$2"
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 5 5
}

expect_exit() {
  eventually has_quit
  wait "$pid" || fail "the example exited with status $?"
  pid=
}
