#!/usr/bin/env python3
"""Runs clang-tidy on each FILE, unless it passed before on the same input.

    tidy.py BUILD_DIR CACHE_DIR FILE...

A file's input is the tool, its configuration, the compiler's flags, and every file that the last build read for
it. So run this after a build.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from hashlib import sha256
from pathlib import Path


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@cache
def digest_file(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def list_inputs(build: Path) -> dict[str, list[str]]:
    """The files that each object was compiled from."""
    records = [record.splitlines() for record in run("ninja", "-C", build, "-t", "deps").split("\n\n")]
    return {lines[0].split(":")[0]: [line.strip() for line in lines[1:]] for lines in records if lines}


def make_keys(build: Path) -> dict[Path, str]:
    """A digest of the input of each source that was built."""
    tool = run("clang-tidy", "--version") + Path(".clang-tidy").read_text(encoding="utf-8")
    inputs = list_inputs(build)
    keys: dict[Path, str] = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        if entry["output"] in inputs:
            source = (build / entry["file"]).resolve()
            flags = entry["command"].replace(str(Path.cwd()), "")
            contents = "".join(digest_file(build / name) for name in inputs[entry["output"]])
            keys[source] = sha256((keys.get(source, tool) + flags + contents).encode()).hexdigest()
    return keys


def check(source: Path, build: Path, stamp: Path | None) -> bool:
    if stamp is not None and stamp.exists():
        return True

    # One file at a time, as it reports sound uses of va_list in any file after the first.
    result = subprocess.run(["clang-tidy", "-p", build, "--quiet", source], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    elif stamp is not None:
        stamp.touch()
    return result.returncode == 0


def main(build: Path, stamps: Path, sources: list[Path]) -> bool:
    keys = make_keys(build)
    stamps.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        checks = [pool.submit(check, s, build, stamps / keys[s] if s in keys else None) for s in sources]
    return all(each.result() for each in checks)


if __name__ == "__main__":
    paths = [Path(argument).resolve() for argument in sys.argv[1:]]
    sys.exit(0 if main(paths[0], paths[1], paths[2:]) else 1)
