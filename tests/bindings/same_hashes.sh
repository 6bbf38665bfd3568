#!/usr/bin/env bash
# usage: same_hashes.sh BUILD. The busy game gives the same at every step from C++, C and Lua.
set -euo pipefail
here=$(dirname "$0")
expected=$("$1/bin/busy-cpp" "$here/busy.json")
(($(sort -u <<<"$expected" | wc -l) == 300))
diff <("$1/bin/busy-c" "$here/busy.json") - <<<"$expected"
diff <(luajit "$here/busy.lua" "$here/busy.json") - <<<"$expected"
