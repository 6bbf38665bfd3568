# Sourced by the cross builds. They set `build` to their folder, and `toolchain` to CMake's file.
sources=$build/sources
prefix=$build/prefix
mkdir -p "$sources" "$prefix/include"

# cross_configure SOURCE FOLDER [ARGUMENTS FOR CMAKE...]
cross_configure() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING -Wno-dev -DCMAKE_BUILD_TYPE=Release \
    --toolchain "$toolchain" -DCMAKE_INSTALL_MESSAGE=NEVER "${@:3}"
}

# Apt, with the source lists of the distribution's own archives kept in the build folder.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$build/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$build/apt/lists" -o Dir::Cache="$build/apt" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

download() { (cd "$build/apt" && private_apt source --download-only --only-source "$1"); }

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
    echo "dev: fetching the source of $package"
    if ! download "$package"; then
      if [[ -z ${SHOVE_SOURCES_WITHOUT_UPDATES:-} ]]; then
        echo "dev: the mirror lacks the latest source of $package. Unpack it as $sources/$package." >&2
        echo "For a build that you will not ship, SHOVE_SOURCES_WITHOUT_UPDATES=1 takes one that may lack security fixes." >&2
        exit 1
      fi
      echo "dev: taking $package without its security updates; do not ship this build" >&2
      download "$package/$(. /etc/os-release && echo "$VERSION_CODENAME")"
    fi
    dpkg-source -q --no-copy -x "$build/apt/$package"_*.dsc "$build/apt/$package" >/dev/null
    mv "$build/apt/$package" "$sources"
  done
}

# library FOLDER [ARGUMENTS FOR CMAKE...] installs a static library of sources/ in the prefix.
library() {
  local folder=$build/libraries/${1%%/*}
  cross_configure "$sources/$1" "$folder" --install-prefix "$prefix" -DBUILD_SHARED_LIBS=OFF "${@:2}"
  cmake --build "$folder" --parallel "$(nproc)" --target install
}
