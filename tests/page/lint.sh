#!/usr/bin/env bash
# usage: lint.sh WEB_BUILD. Runs clang-tidy on the C++ that only Emscripten compiles.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
# In libc++ the check for escaping exceptions objects to every copy of a string.
read -ra flags < <(em++ --cflags -fwasm-exceptions)
/usr/bin/python3 /usr/bin/run-clang-tidy-22 -p "$1" -quiet -j "$(nproc)" -config-file "$root/.clang-tidy" \
  "${flags[@]/#/-extra-arg=}" -extra-arg=-Wno-error -checks=-bugprone-exception-escape \
  '(_page|/link)\.cpp$' '/shove(-editor|_platform|_web_engine)\.dir/Unity/'
