#!/usr/bin/env bash
# usage: windows.sh BUILD [ARGUMENTS FOR CMAKE...]
# Cross-builds the programs and the C library for Windows in the folder BUILD, and leaves their zip there.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"
build=$(cd "$1" && pwd)
toolchain=$root/tests/portability/mingw.cmake
source "$root/physics/cmake/debian_sources.sh"

fetch giflib glfw3 imgui libpolyclipping libzstd muparser pugixml
library glfw3 -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
library libpolyclipping/cpp
library libzstd/build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
library muparser -DENABLE_{OPENMP,SAMPLES}=OFF
library pugixml
ln -sf /usr/include/{asio,stb} "$prefix/include"

cross_configure "$root" "$build" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 \
  -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" -DZLIB_USE_STATIC_LIBS=ON \
  -DSHOVE_IMGUI_SOURCE="$sources/imgui" -DSHOVE_STB_SOURCE="$prefix/include/stb" \
  -DSHOVE_GIF_SOURCE="$sources/giflib" -DSHOVE_TESTS=OFF "${@:2}"
cmake --build "$build" --parallel "$(nproc)" --target shove shove-editor shove_c

name=shove-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-Windows-x86_64
rm -rf "$build/staging" "$build"/shove-*.zip
cmake --install "$build" --component documents --prefix "$build/staging" >/dev/null
mv "$build/staging/share/doc/shove" "$build/staging/$name"
cd "$build/staging/$name"
install -s --strip-program x86_64-w64-mingw32-strip "$build"/bin/shove{.exe,-editor.exe,.dll} .
cp -r "$root/physics/bindings/c/include" .
install -D -m 644 -t lib "$build/physics/bindings/c/libshove.dll.a"
install -m 644 "$build/physics/bindings/c/exports.def" lib/shove.def
install -D -m 644 -t examples "$root/physics/examples/dungeon.tmj" "$root/editor/scenes/dungeon.json"

# The licences of what only this build has built in, from the very packages that it was made of.
cp "$sources/giflib/COPYING" licenses/giflib.txt
cp "$sources/libpolyclipping/License.txt" licenses/clipper.txt
cp "$sources/glfw3/LICENSE.md" licenses/glfw.txt
cp "$sources/libzstd/LICENSE" licenses/zstd.txt
cp "$sources/muparser/LICENSE" licenses/muparser.txt
cp "$sources/pugixml/LICENSE.md" licenses/pugixml.txt
cp /usr/share/doc/gcc-mingw-w64-base/copyright licenses/gcc-runtime.txt
cp /usr/share/doc/libstb-dev/copyright licenses/stb.txt
cp /usr/share/doc/libz-mingw-w64/copyright licenses/zlib.txt
cp /usr/share/doc/mingw-w64-common/copyright licenses/mingw-w64.txt

cd ..
cmake -E tar cf "$build/$name.zip" --format=zip "$name"
echo "dev: made $build/$name.zip"
