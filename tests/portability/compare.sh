#!/usr/bin/env bash
# usage: compare.sh REFERENCE_BUILD OTHER_BUILD [EMULATOR...]
# Both builds must give the same hash at every step of every test scene, and in the busy worlds.
set -euo pipefail
reference=$(realpath "$1")
other=$(realpath "$2")
cd "$(dirname "$0")/.."

# hashes BUILD [EMULATOR...] prints lines of a source, a step and a hash.
hashes() {
  local bin=$1/bin emulator=("${@:2}") suffix= scene
  [[ ! -e $bin/shove.exe ]] || suffix=.exe
  for scene in $(find scenes -name '*.json' | sort); do
    "${emulator[@]}" "$bin/shove$suffix" run "$scene" --every 1 --json |
      sed -E "s|^\{\"step\": ([0-9]+), \"hash\": \"([0-9a-f]{16})\".*|$scene \1 \2|"
  done
  "${emulator[@]}" "$bin/shove-world-hashes$suffix" | tr -d '\r' | nl -w1 -s' ' | sed 's/^/world /'
}

hashes "$reference" >"$other/expected-hashes.txt"
hashes "$other" "${@:3}" >"$other/hashes.txt"
name="${other##*/}${3:+ under ${*:3}}"
if ! diff "$other"/{expected-hashes,hashes}.txt >"$other/hashes.diff"; then
  echo "$name: DIFFERS, first at" >&2
  awk '/^[<>]/ && !seen[$2]++ { print "  " $2, $3 }' "$other/hashes.diff" >&2
  exit 1
fi
echo "$name: the same $(wc -l <"$other/hashes.txt") hashes"
