#!/usr/bin/env bash
# usage: prepare.sh FOLDER
# Gathers the package's sources there, with those made from the C header, and its tools.
set -euo pipefail
web=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"
rm -rf src example page dist
cp -r "$web"/{src,example,package.json,tsconfig.json,eslint.config.js} .
cp -r "$web/../../../editor/page/src" page
/usr/bin/python3 -B "$web/../generate/typescript.py" "$web/../c/include/shove/shove.h" src/api.ts
npm install --silent --no-package-lock --no-audit --no-fund
