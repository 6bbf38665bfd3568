#!/usr/bin/env bash
# usage: run.sh BUILD LINUX_BUILD [TEST...]
# Unpacks the zip of BUILD outside the checkout, and tests it in a new Wine prefix.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
SHOVE_LINUX_BUILD=$(cd "$2" && pwd)
tests=("${@:3}")
((${#tests[@]})) || tests=(windows/{package,command,library,paths}
  window/{build_a_test,edit_the_past,first_look,pin_a_crate,screens_and_keys,two_rooms,watch_a_game})

home=$(mktemp -d)
export LC_ALL=C.UTF-8 WINEPREFIX=$home/wine WINEDEBUG=-all
# Wine would otherwise offer to download .NET and a browser, and add to the user's menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap 'wineserver -k; wineserver -w; rm -rf "$home"' EXIT

cd "$home"
mkdir bin tests 'Programme für 鬼'
unzip -q "$build"/shove-*.zip -d 'Programme für 鬼'
SHOVE_PACKAGE=$(echo "$home"/Programme*/shove-*)
export SHOVE_PACKAGE SHOVE_LINUX_BUILD

# The programs under their Linux names, so that the scripts of tests/window run unchanged. Each
# script has a state folder of its own, for which Windows's then stands.
stand_in() {
  cat >"$1" <<SCRIPT
#!/usr/bin/env bash
mkdir -p "\$XDG_STATE_HOME"
ln -sfn "\$XDG_STATE_HOME" "$app_data"
exec wine "$2" "\$@"
SCRIPT
  chmod +x "$1"
}

wineboot --init 2>/dev/null
app_data=$(echo "$WINEPREFIX"/drive_c/users/*/AppData/Local)
rm -r "$app_data"
stand_in bin/shove "$SHOVE_PACKAGE/shove.exe"
stand_in bin/shove-editor "$SHOVE_PACKAGE/shove-editor.exe"
cp "$build/tests/driven-editor.exe" "$SHOVE_PACKAGE/.."
stand_in tests/driven-editor "$SHOVE_PACKAGE/../driven-editor.exe"
stand_in tests/horde-game "$build/tests/horde-game.exe"

failed=0
for test in "${tests[@]}"; do
  # Wine's desktop belongs to one X server, and each test has its own, with room for a title bar.
  wineserver -k || true
  wineserver -w
  # A program can fail if it starts just as an idle server leaves.
  wineserver --persistent
  if timeout 300 xvfb-run -a -s '-screen 0 1700x1060x24 -noreset' bash "$here/../$test.sh" bin; then
    echo "windows: $test passed"
  else
    echo "windows: $test FAILED" >&2
    failed=1
  fi
done
exit $failed
