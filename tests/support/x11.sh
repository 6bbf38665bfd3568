# What the scripts that drive a real window share. Their first argument is the folder of the programs.
# They set `pid` and `window`, and work in a folder that goes with them.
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
has_quit() { ! kill -0 "$pid" 2>/dev/null; }

# eventually COMMAND...: retries for up to a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    [[ $1 == has_quit ]] || ! has_quit || fail "the program ended during: $*"
    ((SECONDS < deadline)) || fail "timed out on: $* (the title is '$(title)')"
    sleep 0.05
  done
}
