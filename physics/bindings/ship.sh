#!/usr/bin/env bash
# usage: ship.sh BUILD [linux]
# Makes what a game ships in the folder BUILD: the C library for Linux and for Windows, each needing
# nothing beside it, in a zip with shove.lua and Shove.cs, and in a NuGet package. With `linux` it
# stops after that library.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
mkdir -p "$1"
top=$(cd "$1" && pwd)
options=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 -DSHOVE_{EDITOR,INSTALL,REACH,TESTS}=OFF)

cmake -S "$root" -B "$top/linux" -G Ninja --log-level=WARNING "${options[@]}" -DSHOVE_SELF_CONTAINED=ON
cmake --build "$top/linux" --parallel "$(nproc)" --target shove_c shove_csharp shove_lua
name=shove-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$top/linux/CMakeCache.txt")
folder=$top/$name-for-games
rm -rf "$folder" "$top"/*.{zip,nupkg}
install -D -s "$top/linux/lib/libshove.so" "$folder/libshove.so"
cp "$top"/linux/{lua/shove.lua,csharp/Shove.cs} "$root/LICENSE" "$folder"
install -D -m 644 -t "$folder/licenses" "$root"/third_party/licenses/{apache-2.0,asio,fmt,glm,highway,json,utfcpp,xtl}.txt
for package in gcc-mingw-w64-base:gcc-runtime libpugixml-dev:pugixml libzstd-dev:zstd mingw-w64-common:mingw-w64 zlib1g-dev:zlib; do
  [[ ${2:-} == linux && $package == *mingw* ]] || cp "/usr/share/doc/${package%:*}/copyright" "$folder/licenses/${package#*:}.txt"
done
[[ ${2:-} != linux ]] || exit 0

build=$top/windows
toolchain=$root/tests/portability/mingw.cmake
source "$root/physics/cmake/debian_sources.sh"
fetch libzstd pugixml
library libzstd/build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
library pugixml
ln -sf /usr/include/asio "$prefix/include"
cross_configure "$root" "$build" "${options[@]}" -DCMAKE_FIND_ROOT_PATH="$prefix" \
  -DCMAKE_PREFIX_PATH="$prefix" -DZLIB_USE_STATIC_LIBS=ON
cmake --build "$build" --parallel "$(nproc)" --target shove_c
install -s --strip-program x86_64-w64-mingw32-strip "$build/bin/shove.dll" "$folder"

cd "$top"
cmake -E tar cf "$folder.zip" --format=zip "$name-for-games"
install -D -m 644 -t nuget "$here/csharp/Shove.Physics.csproj"
DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 dotnet pack nuget --verbosity quiet --output . --source "$top" \
  --disable-build-servers -p:Version="${name#shove-}" -p:Shipped="$folder"
echo "dev: made $folder.zip and $top/Shove.Physics.${name#shove-}.nupkg"
