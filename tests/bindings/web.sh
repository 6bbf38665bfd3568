#!/usr/bin/env bash
# usage: web.sh NATIVE_BUILD WEB_BUILD. Installs the package in a new folder, and tests it there.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
native=$(realpath "$1")
web=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

echo '{"type": "module"}' >package.json
npm install --silent --no-audit --no-fund "$web"/shove-physics-*.tgz \
  esbuild@0.25 puppeteer-core@24 vite@7 webpack@5 webpack-cli@6
cp "$here"/{busy.json,level.tmx,*.mjs} "$here"/../{release/web_api_test.mjs,bench/frame/{game,with_shove}.mjs} .

# The manual's programs, as TypeScript against the installed types.
awk '/^```/ { file = /js/ ? (++n == 1 ? "first_game" : "block" n) ".ts" : ""; next } file { print >file }' "$here/../../docs/web.md"
"$web/package/node_modules/.bin/tsc" --strict --module nodenext --target es2022 --skipLibCheck ./*.ts
node first_game.js | grep -x 'The crate is home'

ending() { "$@" 3 | cut -d ' ' -f 3,4; }
[[ $(ending node game.mjs shove) == "$(ending "$native/bin/shove-frame" shove)" ]]
"$native/bin/busy-cpp" busy.json >expected.txt
SHOVE=$native/bin/shove CHROMIUM=$(command -v chromium) FIREFOX=$(command -v firefox-esr) \
  node --test --test-reporter=spec web_test.mjs web_api_test.mjs browsers_test.mjs
