#!/usr/bin/env python3
"""usage: run.py BUILD [RUNS]. Times the games of prepare.sh in turns, and prints a table."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

GAMES = {
    "C++": "../bin/shove-frame shove",
    "C++, the grid": "../bin/shove-frame grid",
    "C++, Box2D 3": "../bin/shove-frame box2d",
    "C": "../bin/shove-frame-c",
    "Lua": "luajit game.lua bulk",
    "Lua, a call for each body": "luajit game.lua single",
    "C#, .NET": "dotnet dotnet/out/Game.dll",
    "C#, Mono": "mono Game.exe",
    "JavaScript": "node game.mjs shove",
    "JavaScript, a call for each body": "node game.mjs single",
    "JavaScript, Rapier": "node game.mjs rapier",
    "JavaScript, box2d3-wasm": "node game.mjs box2d",
}


def play(command):
    """Its time, garbage, tally, hash and any further figure; nothing if this build lacks it."""
    done = subprocess.run(command.split(), stdout=subprocess.PIPE, text=True, check=False)
    return done.stdout.splitlines()[-1].split() if done.returncode == 0 else None


def main():
    os.chdir(Path(sys.argv[1]) / "frame")
    os.environ["LD_LIBRARY_PATH"] = os.getcwd()
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    runs = [{name: play(command) for name, command in GAMES.items()} for _ in range(count)]
    print("| Game | ms a frame | Times C++ | Garbage a frame, bytes | Hash | Further figure |")
    print("|---|---|---|---|---|---|")
    for name in GAMES:
        if not all(run[name] for run in runs):
            print(f"| {name} | did not run | | | | |")
            continue
        results = [run[name] for run in runs]
        ratios = sorted(float(run[name][0]) / float(run["C++"][0]) for run in runs)
        _, garbage, _, ending, *_ = results[0]
        if garbage != "-":
            garbage = f"{median(float(result[1]) for result in results):,.0f}"
        further = median(float(result[4]) for result in results) if results[0][4:] else ""
        print(
            f"| {name} | {median(float(result[0]) for result in results):.2f} "
            f"| {median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}) "
            f"| {garbage} | {ending} | {further} |"
        )


main()
