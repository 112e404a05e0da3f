#!/usr/bin/env python3
"""Runs clang-tidy on every source of a configured build: tidy.py BUILD_FOLDER [FOLDER...].

Nearly all of clang-tidy's time goes on system headers, so the sources of a folder are checked as one
unit that reads them once. Sources whose private names clash are moved to a unit of their own.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPILE_ERROR = re.compile(r"^(.+?):\d+:\d+: error: .*\[clang-diagnostic-error\]$", re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    sources: list[Path]
    flags: tuple[str, ...]


def units_of(build: Path, folders: list[Path]) -> list[Unit]:
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source.is_relative_to(build) or not any(source.is_relative_to(folder) for folder in folders):
            continue
        words = shlex.split(entry["command"])
        # A Highway kernel includes itself once for each instruction set, so it must stand alone.
        place = source if "HWY_TARGET_INCLUDE" in source.read_text() else source.parent
        groups[place, tuple(words[1 : words.index("-o")])].append(source)
    return [Unit(sorted(sources), flags) for (_, flags), sources in groups.items()]


def run_clang_tidy(unit: Unit) -> subprocess.CompletedProcess[str]:
    # The first source is the main file, so that the settings of its folder apply.
    first, *others = unit.sources
    included = [f"--include={source}" for source in others]
    # Once joined, one source's local names would seem to shadow another's private ones.
    flags = [*unit.flags, *included, "-Wno-shadow", "-ferror-limit=0"]
    command = ["clang-tidy-16", "--quiet", "--checks=-bugprone-suspicious-include", str(first), "--", *flags]
    return subprocess.run(command, capture_output=True, text=True)


def findings_in(unit: Unit) -> str:
    result = run_clang_tidy(unit)
    broken = {Path(name) for name in COMPILE_ERROR.findall(result.stdout)}
    if not broken or len(unit.sources) == 1:
        return result.stdout + result.stderr if result.returncode else ""
    moved = [source for source in unit.sources if source in broken]
    if len(moved) in (0, len(unit.sources)):
        moved = unit.sources[::2]
    kept = [source for source in unit.sources if source not in moved]
    return findings_in(replace(unit, sources=kept)) + findings_in(replace(unit, sources=moved))


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build, *folders = (Path(argument).resolve() for argument in sys.argv[1:])
    # The largest go first, so that no core is left alone with one at the end.
    units = sorted(units_of(build, folders or [ROOT]), key=lambda unit: -len(unit.sources))
    if not units:
        sys.exit("The build has no sources there.")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        findings = "".join(pool.map(findings_in, units))
    print(findings, end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
