#!/usr/bin/env bash
# usage: shipped.sh NATIVE_BUILD SHIP_BUILD. Tests the zip and the NuGet package in a new folder.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
native=$(realpath "$1")
ship=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$native/bin/busy-cpp" "$here/busy.json" >expected.txt

cmake -E tar xf "$ship"/shove-*-for-games.zip
mv shove-*-for-games zip
if readelf --dynamic zip/libshove.so | grep NEEDED | grep -vE '\[(lib[cm]\.so|ld-linux)'; then exit 1; fi
"$here/love_shipped.sh" zip/shove.lua zip/libshove.so

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 NUGET_PACKAGES=$work/packages
mkdir game
cd game
echo "<configuration><packageSources><clear/><add key='shove' value='$ship'/></packageSources></configuration>" >nuget.config
dotnet new console --no-update-check >/dev/null
dotnet add package Shove.Physics >/dev/null
run() { dotnet build --disable-build-servers -c Release -p:Nullable=disable -v quiet -o out >&2 && dotnet out/game.dll "$@"; }
sed -n '/^```csharp$/,/^```$/{/^```$/q;/^```/!p}' "$here/../../docs/csharp.md" >Program.cs
run | grep -x 'The crate is home'
cat "$here/CSharpTest.cs" >Program.cs
run "$here"
cat "$here/Busy.cs" >Program.cs
run "$here/busy.json" | diff - ../expected.txt

# Under Wine a C program stands in for .NET.
cd out/runtimes/win-x64/native
x86_64-w64-mingw32-gcc-posix -std=c99 -ffp-contract=off -I"$here/../../physics/bindings/c/include" "$here/busy.c" shove.dll -o busy.exe
WINEPREFIX=$ship/wine WINEDEBUG=-all wine busy.exe "$here/busy.json" | tr -d '\r' | diff - "$work/expected.txt"
echo "ship: passed"
