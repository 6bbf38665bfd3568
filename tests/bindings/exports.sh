#!/usr/bin/env bash
# usage: exports.sh LIBRARY. It exports the header's functions, and nothing else.
set -euo pipefail
declared() { grep -ohE 'shove_[a-z0-9_]+\(' "$(dirname "$0")"/../../physics/bindings/c/include/shove/c/*.h; }
diff <(declared | tr -d '(' | sort) <(nm --dynamic --defined-only --format=just-symbols "$1" | sort)
