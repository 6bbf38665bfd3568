#!/usr/bin/env bash
# usage: compare.sh REFERENCE_BUILD OTHER_BUILD [EMULATOR...]
# Both builds must give the same hash at every step of every test scene, and in the busy worlds.
set -euo pipefail
reference=$(realpath "$1")
other=$(realpath "$2")
cd "$(dirname "$0")/.."

# scene_hashes COMMAND... SCENE writes whole lines, so that several may run at once.
scene_hashes() {
  set -o pipefail
  "${@:1:$#-1}" run "${!#}" --every 1 --json | grep -o '^{"step": [0-9]*, "hash": "[0-9a-f]*"' |
    sed -uE "s|[^0-9]*([0-9]+).*\"([0-9a-f]{16})\"|${!#} \1 \2|"
}
export -f scene_hashes

# hashes BUILD [EMULATOR...] prints lines of a source, a step and a hash.
hashes() {
  local bin=$1/bin emulator=("${@:2}") suffix=
  [[ ! -e $bin/shove.exe ]] || suffix=.exe
  # Alone and first: Wine sets up its folder on first use, which two at once break.
  "${emulator[@]}" "$bin/shove-world-hashes$suffix" | tr -d '\r' | nl -w1 -s' ' | sed 's/^/world /'
  find scenes -name '*.json' -print0 |
    xargs -0 -n 1 -P "$(nproc)" bash -c 'scene_hashes "$@"' - "${emulator[@]}" "$bin/shove$suffix" |
    sort -k1,1 -k2,2n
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
