#!/usr/bin/env bash
# Dependencies point one way. See docs/architecture.md.
set -uo pipefail
cd "$(dirname "$0")/.."
status=0

# forbid PATTERN FOLDER...: no include in those folders starts with the pattern.
forbid() {
  grep -rnE "^#include $1" "${@:2}"
  if (($? != 1)); then
    echo "layers: ${*:2} must exist, and must not include $1" >&2
    status=1
  fi
}

graphics='<(imgui|GL/|GLFW/|EGL/|glad/)'
forbid '"[^"]*\.\./' physics editor
forbid '"' physics/include
forbid '<shove/scene/' physics/src physics/include/shove/*.hpp
forbid '<(cstdio|iostream|fstream|filesystem|fmt/|nlohmann/)' physics/src
forbid "$graphics" physics/{include,src,scene,maps} editor/cli
forbid '"[a-z]+/' physics/examples

# in_order FOLDER...: each may include those before it, and none after it.
in_order() {
  while (($# > 1)); do
    forbid "\"($(IFS='|' && echo "${*:2}"))/" "$1"
    shift
  done
}

cd physics/src && in_order geometry storage parallel simd broad narrow solver step world query
cd ../scene && in_order system json format
forbid '<shove/scene/map\.hpp' .
cd ../maps && in_order files model tiled ldtk shapes import
forbid '"tiled/' ldtk shapes

cd ../../editor
model=(platform debug document storage timeline testing workbench)
parts=(commands overlays panels tools)
for part in "${parts[@]}"; do
  in_order "${model[@]}" view ui "$part" shell app
  for other in "${parts[@]}"; do
    [[ $other == "$part" ]] || forbid "\"$other/" "$part"
  done
done
forbid "$graphics" "${model[@]}"
forbid '<(GL/|GLFW/|EGL/|glad/)' view ui "${parts[@]}" shell
# Only what runs the parts may reach for any service; a part names those that it needs.
if grep -rnw Services "${parts[@]}"; then status=1; fi
exit $status
