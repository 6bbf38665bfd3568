#!/usr/bin/env bash
# usage: mono.sh BUILD PROGRAM.cs [ARGUMENTS...]. Compiles it with the build's Shove.cs, and runs it.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mcs -unsafe -optimize -warn:4 -warnaserror -out:"$work/game.exe" "$1/csharp/Shove.cs" "$2"
LD_LIBRARY_PATH=$1/lib mono "$work/game.exe" "${@:3}"
