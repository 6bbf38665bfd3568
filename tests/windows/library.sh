# C programs that are built against the zip alone: the manual's, and the busy game of tests/bindings.
source "$(dirname "$0")/../window/driver.sh"
bindings=$(cd "$(dirname "$0")/../bindings" && pwd)
cp "$SHOVE_PACKAGE/shove.dll" .

link() {
  x86_64-w64-mingw32-gcc-posix -std=c99 -ffp-contract=off "$1" -o "$2" \
    -I"$SHOVE_PACKAGE/include" -L"$SHOVE_PACKAGE/lib" -lshove
}

sed -n '/^```c$/,/^```$/{/^```$/q;/^```/!p}' "$SHOVE_PACKAGE/docs/c.md" >main.c
link main.c game.exe
wine game.exe >said.txt
expect_line said.txt 'The crate is home'

link "$bindings/busy.c" busy.exe
"$SHOVE_LINUX_BUILD/bin/busy-cpp" "$bindings/busy.json" >expected.txt
[[ -s expected.txt ]] || fail "Linux gave no hashes"
wine busy.exe "$bindings/busy.json" | tr -d '\r' | diff - expected.txt
