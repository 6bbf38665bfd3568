# The command: scenes, recordings and compressed maps, under names that no one code page can spell.
source "$(dirname "$0")/../window/driver.sh"
tests=$(cd "$(dirname "$0")/.." && pwd)
mkdir 'Höhle 鬼'

"$bin/shove" test "$tests/scenes" >passed.txt || fail "$(grep -v '^ok' passed.txt)"

# A compact file from Linux, to JSON and back. The second writing replaces a file.
cp "$tests/release/version-1/chase.shove" 'Höhle 鬼/погоня.shove'
"$bin/shove" convert 'Höhle 鬼\погоня.shove' -o 'Höhle 鬼\追跡👹.json'
for _ in 1 2; do "$bin/shove" convert 'Höhle 鬼/追跡👹.json' -o 'Höhle 鬼/追跡.shove'; done
"$bin/shove" diff 'Höhle 鬼/追跡.shove' "$tests/release/version-1/chase.json"
[[ $(ls -A 'Höhle 鬼' | paste -sd' ') == 'погоня.shove 追跡.shove 追跡👹.json' ]] ||
  fail "the folder holds $(ls -A 'Höhle 鬼')"

# XML, with a tileset in another file, and the same cells in each compression.
echo '<tileset name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2"/>' >'Höhle 鬼/плитки.tsx'
for data in zlib:eJxjZIAAJgaGBmYgDQACvACH gzip:H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA \
  zstd:KLUv/QBYgQAAAQAAAAAAAAACAACAAwAAAA==; do
  cat >'Höhle 鬼/地図.tmx' <<MAP
<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="плитки.tsx"/>
  <layer name="стены" width="2" height="2">
    <data encoding="base64" compression="${data%:*}">${data#*:}</data>
  </layer>
</map>
MAP
  "$bin/shove" import 'Höhle 鬼\地図.tmx' --layer стены -o "${data%:*}.json"
  [[ $(grep -c '"mass": "infinite"' "${data%:*}.json") == 2 ]] || fail "$(cat "${data%:*}.json")"
done

# Messages name the files, in a console too, and the command that they offer suits cmd.
status=0
"$bin/shove" run 'Höhle 鬼\なし.json' 2>error.txt || status=$?
((status == 2)) || fail "status $status for a missing file"
expect_line error.txt 'Höhle 鬼\\なし\.json: cannot read'
for program in 'shove run' shove-editor; do
  script -qc "wine cmd /c '$(winepath -w "$SHOVE_PACKAGE")\\'$program なし.json" /dev/null >console.txt
  expect_line console.txt 'なし\.json:'
done
cat >'Höhle 鬼/falsch.json' <<'SCENE'
{"format": "shove-scene", "version": 1, "bodies": [{"name": "a", "shape": {"type": "disk", "radius": 1}}],
 "expect": [{"step": 1, "body": "a", "position": [5, 0]}]}
SCENE
status=0
"$bin/shove" test 'Höhle 鬼' --filter 鬼/falsch >failure.txt || status=$?
((status == 1)) || fail "status $status for a failing test"
expect_line failure.txt 'shove-editor "Höhle 鬼/falsch\.json" --steps 1'
