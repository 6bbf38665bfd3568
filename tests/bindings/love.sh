# The LÖVE example, from an installed copy: a crate is pushed home, and the recording replays.
source "$(dirname "$0")/../support/x11.sh"
cmake --install "$bin/.." --prefix copy >/dev/null
cp -r copy/share/lua/5.1/* copy/share/doc/shove/examples/love/* "$(find copy -name libshove.so | xargs realpath)" .
mv libshove.so.* libshove.so

XDG_DATA_HOME=$work/data XDG_CACHE_HOME=$work/cache love . &
pid=$!
find_window() { window=$(xdotool search --onlyvisible --name '^Swarm - ' 2>/dev/null); }
eventually find_window
xdotool windowfocus --sync "$window" keydown d
eventually title_is 'Swarm - [1-3] of 3 *'
xdotool keyup d
[[ -z ${SHOVE_PICTURE:-} ]] || { sleep 7 && import -silent -window "$window" "$SHOVE_PICTURE"; }
xdotool key r Escape
eventually has_quit
wait "$pid" || fail "LÖVE exited with status $?"
pid=
"$bin/shove" test swarm.shove
