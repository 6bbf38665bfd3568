#!/usr/bin/env bash
# usage: same_hashes.sh BUILD. The busy game gives the same at every step from C++, C, Lua and C#.
# The benchmark's game ends alike in each too.
set -euo pipefail
here=$(dirname "$0")
expected=$("$1/bin/busy-cpp" "$here/busy.json")
(($(sort -u <<<"$expected" | wc -l) == 300))
diff <("$1/bin/busy-c" "$here/busy.json") - <<<"$expected"
diff <(luajit "$here/busy.lua" "$here/busy.json") - <<<"$expected"
diff <("$here/mono.sh" "$1" "$here/Busy.cs" "$here/busy.json") - <<<"$expected"

frame=$here/../bench/frame
ending() { "$@" 3 | cut -d ' ' -f 3,4; }
expected=$(ending "$1/bin/shove-frame" shove)
[[ -n $expected && $(ending "$1/bin/shove-frame-c") == "$expected" ]]
[[ $(ending luajit "$frame/game.lua" single) == "$expected" ]]
[[ $(ending "$here/mono.sh" "$1" "$frame/Game.cs") == "$expected" ]]
