#!/usr/bin/env python3
"""Imports other people's maps and checks the solid area of each.

usage: map_areas.py SHOVE FOLDER, which holds tiled/ and ldtk/

The areas are measured here from the scene's text, with none of Shove's geometry.
"""
import cmath
import json
import math
import pathlib
import subprocess
import sys
import tempfile


def every(_body):
    return True


def named(start):
    return lambda body: body["name"].startswith(start)


def no_polyline(body):
    return body["shape"]["type"] != "capsule"


# Map, flags, which bodies count, and the area that they cover in tiles, if it is known.
MAPS = [
    ("tiled/zombie-level/level1.tmx", ["--layer", "walls"], every, 147),
    ("tiled/zombie-level/level1.tmx", ["--layer", "Obstacles", "--object", "wall"], every, 166.112),
    ("tiled/darkness-dungeon/map.json", [], named("mapa"), 166.76),
    ("tiled/darkness-dungeon/map.json", [], named("decorations"), 13.891),
    ("tiled/city-zstd/example-city-zstd.tmx", [], every, 851),
    ("tiled/capsule/tiled_object_capsule.tmx", ["--layer", "Object Layer 1"], every, 1.696),
    ("tiled/tmxlite-platform/maps/platform.tmx", ["--layer", "Objects"], no_polyline, 304.561),
    ("tiled/sticker-knight/sandbox.tmx", ["--layer", "bounds"], every, 62),
    ("tiled/bevy-groups/maps/orthogonal/group_layers.tmx", [], every, None),
    ("tiled/sti-objects/tmx/objects.tmx", [], every, None),
    ("ldtk/Typical_TopDown_example.ldtk", [], every, 363),
    ("ldtk/Entities.ldtk", [], every, 1069),
    ("ldtk/SeparateLevelFiles.ldtk", [], every, 51),
    ("ldtk/Test_file_for_API_showing_all_features.ldtk", [], every, 221),
    ("ldtk/Test_file_for_API_showing_all_features.ldtk", ["--layer", "IntGrid_8px_grid"],
     every, 15),
]


def corners(body):
    """The body's outline in the world, as complex numbers."""
    shape = body["shape"]
    if shape["type"] == "box":
        width, height = shape["size"]
        signs = ((1, 1), (-1, 1), (-1, -1), (1, -1))
        local = [complex(x * width, y * height) / 2 for x, y in signs]
    elif shape["type"] == "polygon":
        local = [complex(*point) for point in shape["points"]]
    else:
        cap = [shape.get("length", 0) / 2 + cmath.rect(shape["radius"], math.pi * step / 96)
               for step in range(-48, 49)]
        local = cap + [-point for point in cap]
    turn = cmath.rect(1, math.radians(body.get("angle", 0)))
    return [complex(*body.get("position", (0, 0))) + turn * point for point in local]


def covered_width(outlines, y):
    spans = []
    for points in outlines:
        xs = [a.real + (b.real - a.real) * (y - a.imag) / (b.imag - a.imag)
              for a, b in zip(points, points[1:] + points[:1]) if (a.imag < y) != (b.imag < y)]
        spans += [(min(xs), max(xs))] if xs else []
    width, reached = 0, -math.inf
    for left, right in sorted(spans):
        width += max(0, right - max(left, reached))
        reached = max(reached, right)
    return width


def covered_area(outlines):
    """Of convex outlines that may overlap. Between corners' heights the width is near linear."""
    strips = 4
    levels = sorted({round(point.imag, 6) for points in outlines for point in points})
    ranges = [(min(p.imag for p in points), max(p.imag for p in points), points)
              for points in outlines]
    area = 0
    for low, high in zip(levels, levels[1:]):
        near = [points for bottom, top, points in ranges if bottom < high and top > low]
        step = (high - low) / strips
        area += step * sum(covered_width(near, low + (i + 0.5) * step) for i in range(strips))
    return area


def main(shove, folder):
    wrong = 0
    with tempfile.TemporaryDirectory() as scratch:
        scene = pathlib.Path(scratch, "scene.json")
        for name, flags, counts, expected in MAPS:
            for command in (["import", pathlib.Path(folder, name), "-o", scene, *flags],
                            ["run", scene, "--steps", "2"]):
                subprocess.run([shove, *command], check=True, stdout=subprocess.DEVNULL)
            bodies = json.loads(scene.read_text(encoding="utf-8"))["bodies"]
            actual = covered_area([corners(body) for body in bodies if counts(body)])
            right = actual > 0 if expected is None else abs(actual - expected) <= 0.001
            wrong += not right
            print(f"{'ok   ' if right else 'WRONG'} {' '.join([name, *flags])}: "
                  f"area {actual:.3f}, expected {expected or 'any'}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
