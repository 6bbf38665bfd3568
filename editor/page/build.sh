#!/usr/bin/env bash
# usage: build.sh BUILD LICENCE...
# Puts the program, its script and the licences in BUILD/shove-editor.html. Run it in the folder
# that physics/bindings/web/prepare.sh has filled.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$1

icon() { base64 -w 0 "$here/../package/shove-editor.svg"; }
licences() { tail -n +1 "$@" | tr '<>' '[]'; }
program() { gzip -9n <"$build/bin/shove-editor.wasm" | base64 -w 0; }
script() {
  npx esbuild --log-level=warning --minify <"$build/bin/shove-editor.js"
  npx esbuild --log-level=warning --minify --bundle page/main.ts
}

while IFS= read -r line; do
  if [[ $line =~ ^(.*)@([a-z]+)@(.*)$ ]]; then
    printf %s "${BASH_REMATCH[1]}"
    "${BASH_REMATCH[2]}" "${@:2}"
    line=${BASH_REMATCH[3]}
  fi
  printf '%s\n' "$line"
done <"$here/index.html" >"$build/shove-editor.html"
echo "dev: made $build/shove-editor.html"
