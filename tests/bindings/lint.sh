#!/usr/bin/env bash
# usage: lint.sh BUILD. Linters see the tests too, and type checkers the sources, generated or not.
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")/../.."
root=$PWD

git ls-files -z --cached --others --exclude-standard '*.py' | xargs -0 flake8 --max-line-length 100
mypy --strict --cache-dir "$build/lint/mypy" physics/bindings/generate/*.py

luacheck --quiet --std luajit --globals love -- physics/bindings/lua tests
luacheck --quiet --std luajit --globals love --no-max-line-length --no-redefined -- "$build/lua/shove.lua"
rm -rf "$build/lint/lua"
cp -r "$build/lua" "$build/lint/lua"
cp physics/bindings/lua/example/*.lua "$build/lint/lua"
lua-language-server --check "$build/lint/lua" --checklevel Warning --check_format pretty \
  --configpath "$root/physics/bindings/lua/.luarc.json" --logpath "$build/lint/log" --metapath "$build/lint/meta"

physics/bindings/web/prepare.sh "$build/lint/web"
cd "$build/lint/web"
cp "$root"/tests/{bench/frame,bindings,page,release}/*.mjs .
npx prettier --log-level warn --check ./*.mjs eslint.config.js {example,page}/*.ts src/{editor,engine,index,link,maps,memory,recorder,values}.ts
npx tsc
npx eslint --max-warnings 0 .
