#!/usr/bin/env bash
# usage: web.sh NATIVE_BUILD WEB_BUILD test|quick|bench
# Installs the package in a new folder, and there tests it and the editor's page, or times the page.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
native=$(realpath "$1")
web=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

echo '{"type": "module"}' >package.json
npm install --silent --no-audit --no-fund "$web"/shove-physics-*.tgz esbuild@0.25 puppeteer-core@24
cp "$here"/{busy.json,level.tmx,*.mjs} "$here"/../{page/*.mjs,release/web_api_test.mjs,bench/frame/{game,with_shove}.mjs} .
export SHOVE=$native/bin/shove PAGE=$web/shove-editor.html CHROMIUM=$(command -v chromium)
if [[ $3 == bench ]]; then
  node bench.mjs "$native" "$web"
  exit
fi

# The manual's programs, as TypeScript against the installed types.
awk '/^```/ { file = /js/ ? (++n == 1 ? "first_game" : "block" n) ".ts" : ""; next } file { print >file }' "$here/../../docs/web.md"
"$web/package/node_modules/.bin/tsc" --strict --module nodenext --target es2022 --skipLibCheck ./*.ts
node first_game.js | grep -x 'The crate is home'

ending() { "$@" 3 | cut -d ' ' -f 3,4; }
[[ $(ending node game.mjs shove) == "$(ending "$native/bin/shove-frame" shove)" ]]
"$native/bin/busy-cpp" busy.json >expected.txt
run_tests=(node --test --test-reporter=spec --test-concurrency=2)
"${run_tests[@]}" editor_test.mjs attach_test.mjs web_test.mjs web_api_test.mjs
[[ $3 == test ]] || exit 0

npm install --silent --no-audit --no-fund vite@7 webpack@5 webpack-cli@6
export FIREFOX=$(command -v firefox-esr)
"${run_tests[@]}" browsers_test.mjs
SHOVE_BROWSER=firefox xvfb-run -a -s "-screen 0 1600x960x24" "${run_tests[@]}" editor_test.mjs attach_test.mjs
