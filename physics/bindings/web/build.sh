#!/usr/bin/env bash
# usage: build.sh BUILD
# Builds the editor's page and the npm package in the folder BUILD: shove-editor.html and shove-physics-VERSION.tgz.
set -euo pipefail
web=$(cd "$(dirname "$0")" && pwd)
root=$web/../../..
mkdir -p "$1"
build=$(cd "$1" && pwd)
toolchain=$web/toolchain.cmake
source "$root/physics/cmake/debian_sources.sh"

fetch giflib imgui libpolyclipping libzstd muparser pugixml zlib
library libpolyclipping/cpp
library libzstd/build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
library muparser -DENABLE_{OPENMP,SAMPLES}=OFF -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O1
library pugixml
# Its CMake file builds a shared library as well, which Emscripten cannot.
[[ -f $prefix/lib/libz.a ]] ||
  (cd "$sources/zlib" && CFLAGS="-O2 -w" emconfigure ./configure --static --prefix="$prefix" && emmake make -s install)

ln -sf /usr/include/{fast_float,stb} "$prefix/include"

cross_configure "$root" "$build" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 \
  -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" \
  -DSHOVE_IMGUI_SOURCE="$sources/imgui" -DSHOVE_STB_SOURCE="$prefix/include/stb" \
  -DSHOVE_GIF_SOURCE="$sources/giflib" -DSHOVE_{EDITOR,REACH}=ON -DSHOVE_{INSTALL,LIVE,TESTS}=OFF
cmake --build "$build" --parallel "$(nproc)" --target shove_web shove-editor

"$web/prepare.sh" "$build/package"
cd "$build/package"
npx tsc
rm -r dist/page
mkdir dist/src/binaries
# Each module goes into a script, packed with LZMA: it is a quarter smaller than a server's gzip makes it.
for module in engine maps recorder; do
  printf 'export const packed = "%s";\n' "$(xz --format=lzma --lzma1=preset=9e,dict=2MiB,pb=0 <"$build/bin/$module.wasm" | base64 -w 0)" \
    >"dist/src/binaries/$module.js"
done
# With lzma1 inside, so that a page needs no bundler and no other package.
npx esbuild --log-level=warning --bundle --format=esm '--external:./binaries/*' --allow-overwrite --alias:lzma1=./node_modules/lzma1/lib \
  --outfile=dist/src/memory.js dist/src/memory.js
cp example/index.html dist/example
cp "$root/LICENSE" .
cp "$root/docs/web.md" README.md
install -D -m 644 -t licenses "$root"/third_party/licenses/{apache-2.0,fmt,glm,highway,imgui,inter,json,utfcpp,xtl}.txt
cp "$sources/giflib/COPYING" licenses/giflib.txt
cp "$sources/libpolyclipping/License.txt" licenses/clipper.txt
cp "$sources/muparser/LICENSE" licenses/muparser.txt
cp /usr/share/doc/libstb-dev/copyright licenses/stb.txt
cp "$sources/libzstd/LICENSE" licenses/zstd.txt
cp "$sources/pugixml/LICENSE.md" licenses/pugixml.txt
cp node_modules/lzma1/LICENSE licenses/lzma1.txt
cp "$sources/zlib/LICENSE" licenses/zlib.txt
cp /usr/share/doc/libfast-float-dev/copyright licenses/fast-float.txt
emscripten=$(em-config EMSCRIPTEN_ROOT)
cp "$emscripten/LICENSE" licenses/emscripten.txt
cp "$emscripten/system/lib/libc/musl/COPYRIGHT" licenses/musl.txt

"$root/editor/page/build.sh" "$build" LICENSE licenses/*
node -p '`export const page = ${JSON.stringify(fs.readFileSync(0, "utf8"))};`' <"$build/shove-editor.html" \
  >dist/src/binaries/editor.js

npm pkg set version="$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")"
rm -f "$build"/shove-*.tgz
echo "dev: made $build/$(npm pack --silent --pack-destination "$build")"
