# Sourced by the examples' tests, whose first argument is the folder of the programs.
# They wait for what the title reports, never for a length of time.
source "$(dirname "${BASH_SOURCE[0]}")/../support/x11.sh"

find_window() { window=$(xdotool search --name "^$1 - " 2>/dev/null); }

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
