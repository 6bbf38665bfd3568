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
npm install --silent --no-audit --no-fund "$web"/shove-*.tgz "$web/package/node_modules/playwright-core"
cp "$here"/{busy.json,busy.mjs,level.tmx,web_test.mjs} "$here/../release/web_api_test.mjs" .
"$native/bin/busy-cpp" busy.json >expected.txt
SHOVE=$native/bin/shove CHROMIUM=$(command -v chromium) node --test web_test.mjs web_api_test.mjs

# The manual's program, as TypeScript against the installed types.
sed -n '/^```js$/,/^```$/{/^```/!p}' "$here/../../docs/web.md" >manual.ts
"$web/package/node_modules/.bin/tsc" --strict --module nodenext --target es2022 manual.ts
node manual.js | grep -x 'The crate is home'
