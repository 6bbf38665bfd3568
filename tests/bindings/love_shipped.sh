#!/usr/bin/env bash
# usage: love_shipped.sh MODULE LIBRARY
# The manual's first game and its level, in each way that a LÖVE game is run, from another folder.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
module=$(realpath "$1")
library=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset LUA_PATH LUA_CPATH LD_LIBRARY_PATH
export XDG_DATA_HOME=$work/data

# make_game NAME puts the module where `require(NAME)` finds it.
make_game() {
  rm -rf out
  mkdir -p out/game/{maps,tiles,lib}
  cp "$module" "out/game/${1//.//}.lua"
  echo 'function love.conf(t) t.window, t.modules.audio, t.modules.graphics = false, false, false end' >out/game/conf.lua
  sed -n '/<tileset/,/<\/tileset/p' "$here/level.tmx" >out/game/tiles/floor.tsx
  sed '/<tileset/,/<\/tileset/c<tileset firstgid="1" source="../tiles/floor.tsx"/>' "$here/level.tmx" >out/game/maps/level.tmx
  sed -n '/^```lua$/,/^```$/{/^```/!p}' "$here/../../docs/lua.md" | sed "s/require(\"shove\")/require(\"$1\")/" >out/game/main.lua
  echo 'love.event.quit()' >>out/game/main.lua
}
pack() { (cd out/game && cmake -E tar cf ../game.love --format=zip -- *) && rm -r out/game; }
fuse() { cat "$(command -v love)" out/game.love >out/fused && chmod +x out/fused && rm out/game.love; }
play() {
  local said
  said=$(timeout 60 "$@" 2>&1) || true
  [[ $said == *'The crate is home'*$'ogre👹\t8\t12'* ]] || { echo "$* said: $said" >&2 && exit 1; }
}

for name in shove lib.physics; do
  make_game $name
  cp "$library" "out/game/$(dirname "${name//.//}")/libshove.so"
  play love out/game
  pack
  play love out/game.love
  fuse
  play out/fused
done

make_game lib.shove
cp "$library" out/libshove.so
pack
play love out/game.love
fuse
play out/fused
