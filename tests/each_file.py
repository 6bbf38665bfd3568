#!/usr/bin/env python3
"""Compiles each source of a build folder by itself, so that a missing #include fails.

usage: each_file.py BUILD FOLDER

BUILD is configured with Clang, and not as a unity build. Only the sources in FOLDER count.

It makes no objects. Files share precompiled headers to save time, but a file is given only
headers that it includes anyway.
"""

import functools
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Flags = tuple[str, ...]
Headers = tuple[str, ...]


@functools.cache
def headers_of(file: Path, folders: tuple[Path, ...]) -> Headers:
    """All that it includes before any #if or #define, directly or not, in the order of reading."""
    found: list[str] = []
    text = re.split(r"^#(?:if|define)", file.read_text(), maxsplit=1, flags=re.M)[0]
    for name in re.findall(r'^#include [<"](.*)[>"]', text, re.M):
        own = [path.resolve() for at in (file.parent, *folders) if (path := at / name).is_file()]
        found += [*headers_of(own[0], folders), str(own[0])] if own else [name]
    return tuple(dict.fromkeys(found))


def batches(flags: Flags, files: list[Path]) -> Iterator[tuple[Flags, Headers, list[Path]]]:
    """Parts the files into groups, each with headers that all its files include."""
    folders = tuple(Path(flag[2:]) for flag in flags if flag.startswith("-I"))
    left = {file: frozenset(headers_of(file, folders)) for file in files}
    while left:
        users = {a & b: [file for file in left if a & b <= left[file]]
                 for a, b in itertools.combinations_with_replacement(left.values(), 2)}
        best = max(users, key=lambda shared: len(shared) ** 2 * (len(users[shared]) - 1))
        group = users[best]
        ordered = tuple(name for name in headers_of(group[0], folders) if name in best)
        yield flags, ordered if len(group) > 1 else (), group
        for file in group:
            del left[file]


def compiles(flags: Flags, headers: Headers, files: list[Path]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        if headers:
            header = Path(folder, "shared.h" if files[0].suffix == ".c" else "shared.hpp")
            header.write_text("".join(f"#include <{name}>\n" for name in headers))
            make = [*flags, "-fpch-instantiate-templates", str(header), "-o", f"{header}.pch"]
            if subprocess.run(make).returncode != 0:
                return False
            flags += ("-include-pch", f"{header}.pch")
        return subprocess.run([*flags, "-fsyntax-only", *files]).returncode == 0


def main() -> int:
    by_flags: defaultdict[Flags, list[Path]] = defaultdict(list)
    build, folder = (Path(argument).resolve() for argument in sys.argv[1:3])
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words, file = shlex.split(entry["command"]), Path(entry["file"])
        if folder in file.resolve().parents and build not in file.resolve().parents:
            by_flags[(*words[:words.index("-o")], "-w")].append(file)
    if not by_flags:
        sys.exit(f"each file: the build has no sources in {folder}")
    work = [batch for flags, files in by_flags.items() for batch in batches(flags, files)]
    work.sort(key=lambda batch: -len(batch[2]))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(lambda batch: compiles(*batch), work))
    print(f"each file: {sum(map(len, by_flags.values()))} files,",
          "all compile" if all(passed) else "some FAILED")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
