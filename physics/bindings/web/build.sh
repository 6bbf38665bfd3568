#!/usr/bin/env bash
# usage: build.sh BUILD
# Builds the npm package in the folder BUILD, and leaves shove-physics-VERSION.tgz there.
set -euo pipefail
web=$(cd "$(dirname "$0")" && pwd)
root=$web/../../..
mkdir -p "$1"
build=$(cd "$1" && pwd)
toolchain=$web/toolchain.cmake
source "$root/physics/cmake/debian_sources.sh"

fetch libzstd pugixml zlib
library libzstd/build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
library pugixml
# Its CMake file builds a shared library as well, which Emscripten cannot.
[[ -f $prefix/lib/libz.a ]] ||
  (cd "$sources/zlib" && CFLAGS="-O2 -w" emconfigure ./configure --static --prefix="$prefix" && emmake make -s install)

ln -sf /usr/include/fast_float "$prefix/include"

cross_configure "$root" "$build" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 \
  -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" \
  -DSHOVE_{EDITOR,INSTALL,LIVE,REACH,TESTS}=OFF
cmake --build "$build" --parallel "$(nproc)" --target shove_web

"$web/prepare.sh" "$build/package"
cd "$build/package"
npx tsc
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
install -D -m 644 -t licenses "$root"/third_party/licenses/{apache-2.0,fmt,glm,highway,json,utfcpp,xtl}.txt
cp "$sources/libzstd/LICENSE" licenses/zstd.txt
cp "$sources/pugixml/LICENSE.md" licenses/pugixml.txt
cp node_modules/lzma1/LICENSE licenses/lzma1.txt
cp "$sources/zlib/LICENSE" licenses/zlib.txt
cp /usr/share/doc/libfast-float-dev/copyright licenses/fast-float.txt
emscripten=$(em-config EMSCRIPTEN_ROOT)
cp "$emscripten/LICENSE" licenses/emscripten.txt
cp "$emscripten/system/lib/libc/musl/COPYRIGHT" licenses/musl.txt

npm pkg set version="$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")"
rm -f "$build"/shove-*.tgz
echo "dev: made $build/$(npm pack --silent --pack-destination "$build")"
