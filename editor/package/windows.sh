#!/usr/bin/env bash
# usage: windows.sh BUILD [ARGUMENTS FOR CMAKE...]
# Cross-builds the programs for Windows in the folder BUILD, and leaves their zip there.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"/{sources,prefix/include}
build=$(cd "$1" && pwd)
sources=$build/sources
prefix=$build/prefix

# Apt, with the source lists of the distribution's own archives kept in the build folder.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$build/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$build/apt/lists" -o Dir::Cache="$build/apt" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

# fetch PACKAGE... unpacks each source package as sources/PACKAGE, unless that folder is there.
fetch() {
  local package listed=false
  for package in "$@"; do
    [[ ! -d $sources/$package ]] || continue
    if ! $listed; then
      rm -rf "$build/apt"
      mkdir -p "$build/apt/lists/partial"
      apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' | sed -En 's/^(Debian|Ubuntu) deb-src/deb-src/p' |
        sort -u >"$build/apt/sources.list"
      private_apt update
      listed=true
    fi
    echo "windows: fetching the source of $package"
    (cd "$build/apt" && private_apt source --download-only --only-source "$package")
    dpkg-source -q --no-copy -x "$build/apt/$package"_*.dsc "$build/apt/$package" >/dev/null
    mv "$build/apt/$package" "$sources"
  done
}

# cross_configure SOURCE FOLDER [ARGUMENTS FOR CMAKE...]
cross_configure() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING -Wno-dev -DCMAKE_BUILD_TYPE=Release \
    --toolchain "$root/tests/portability/mingw.cmake" -DCMAKE_INSTALL_MESSAGE=NEVER "${@:3}"
}

# library FOLDER [ARGUMENTS FOR CMAKE...] installs a static library of sources/ in the prefix.
library() {
  local folder=$build/libraries/${1%%/*}
  cross_configure "$sources/$1" "$folder" --install-prefix "$prefix" -DBUILD_SHARED_LIBS=OFF "${@:2}"
  cmake --build "$folder" --parallel "$(nproc)" --target install
}

fetch glfw3 imgui libzstd muparser pugixml
library glfw3 -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
library libzstd/build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
library muparser -DENABLE_{OPENMP,SAMPLES}=OFF
library pugixml
ln -sf /usr/include/{asio,stb} "$prefix/include"

cross_configure "$root" "$build" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 \
  -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" -DZLIB_USE_STATIC_LIBS=ON \
  -DSHOVE_IMGUI_SOURCE="$sources/imgui" -DSHOVE_STB_SOURCE="$prefix/include/stb" \
  -DSHOVE_TESTS=OFF "${@:2}"
cmake --build "$build" --parallel "$(nproc)" --target shove shove-editor

name=shove-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-Windows-x86_64
rm -rf "$build/staging" "$build"/shove-*.zip
cmake --install "$build" --strip --prefix "$build/staging/all" >/dev/null
mv "$build/staging/all/share/doc/shove" "$build/staging/$name"
cd "$build/staging/$name"
mv ../all/bin/* .
install -D -m 644 -t examples "$root/physics/examples/dungeon.tmj" "$root/editor/scenes/dungeon.json"

# The licences of what only this build has built in, from the very packages that it was made of.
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
echo "windows: made $build/$name.zip"
