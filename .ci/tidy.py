#!/usr/bin/env python3
"""Runs clang-tidy on those translation units of a build that have not passed as they are now.

A pass is recorded as an empty file in the user's cache folder. Its name is a hash of all that
clang-tidy reads, without the path of the clone, so that other clones find it too.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).absolute().parent.parent
CONFIGURATION = ROOT / ".clang-tidy"
CLANG_TIDY = ["clang-tidy-19", "--quiet", f"--config-file={CONFIGURATION}"]
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rollscope/clang-tidy"


@dataclass
class Unit:
    source: Path
    command: str
    inputs: list[Path]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read_units(build: Path) -> list[Unit]:
    """The units of our folders, but not those of moc and rcc, with the files that each includes."""
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source.parent.name != "Unity":
            continue
        target = f"{source.resolve().relative_to(build)}.o"
        heading, *lines = output_of("ninja", "-C", build, "-t", "deps", target).splitlines()
        if not heading.endswith("(VALID)"):
            sys.exit(f"Build first: {heading}")
        inputs = {(build / line.strip()).resolve() for line in lines if line}
        units.append(Unit(source, entry["command"], sorted(inputs)))
    return units


def digest(data: bytes) -> str:
    for root in (ROOT, ROOT.resolve()):
        data = re.sub(re.escape(bytes(root)) + rb"(?![\w.-])", b".", data)
    return hashlib.sha256(data).hexdigest()


@cache
def file_digest(path: Path) -> str:
    return digest(bytes(path) + b"\0" + path.read_bytes())


def pass_file(unit: Unit, version: str) -> Path:
    files = sorted(file_digest(path) for path in [Path(__file__), CONFIGURATION, *unit.inputs])
    return PASSES / digest("\n".join([version, unit.command, *files]).encode())


def check(unit: Unit, build: Path, record: Path) -> bool:
    result = subprocess.run([*CLANG_TIDY, f"-p={build}", unit.source], text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        print(f"{unit.source.name} failed:\n{result.stdout}", flush=True)
        return False
    record.touch()
    return True


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(f"Usage: {sys.argv[0]} BUILD-FOLDER")
    build = Path(sys.argv[1]).resolve()
    version = output_of(CLANG_TIDY[0], "--version").splitlines()[0]
    units = read_units(build)
    if not units:
        sys.exit(f"{build} is not a unity build.")
    units.sort(key=lambda unit: -len(unit.inputs))  # roughly, the slowest first
    records = [(unit, pass_file(unit, version)) for unit in units]
    changed = [(unit, record) for unit, record in records if not record.exists()]
    print(f"{len(changed)} of {len(units)} translation units to check", flush=True)

    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        checks = [pool.submit(check, unit, build, record) for unit, record in changed]
    sys.exit(0 if all(each.result() for each in checks) else 1)


if __name__ == "__main__":
    main()
