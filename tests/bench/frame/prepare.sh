#!/usr/bin/env bash
# usage: prepare.sh BUILD WEB_BUILD. Gathers the games that run.py times in BUILD/frame.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(realpath "$1")
web=$(realpath "$2")
mkdir -p "$build/frame/dotnet"
cd "$build/frame"
cp "$here"/*.{lua,mjs} "$build/lua/shove.lua" "$build/lib/libshove.so" .

echo '{"type": "module"}' >package.json
rm -rf node_modules/shove-physics
npm install --silent --no-audit --no-fund --no-package-lock "$web"/shove-physics-*.tgz \
  @dimforge/rapier2d-simd-compat@0.19.3 box2d3-wasm@5.2.0

mcs -unsafe -optimize -out:Game.exe "$here/Game.cs" "$build/csharp/Shove.cs"
cd dotnet
cp "$here/Game.cs" "$build/csharp/Shove.cs" .
echo '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework>
  <OutputType>Exe</OutputType><AllowUnsafeBlocks>true</AllowUnsafeBlocks></PropertyGroup></Project>' >Game.csproj
DOTNET_CLI_TELEMETRY_OPTOUT=1 dotnet build --nologo --disable-build-servers -c Release -v quiet --source . -o out >/dev/null
