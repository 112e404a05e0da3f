"""What vector instructions and a second core gain in whole commands: time_hardware.py BUILD_FOLDER.

The build must have the tests, one of whose libraries holds a program to one instruction set.
"""

import os
import subprocess
import sys
from pathlib import Path

from time_commands import COMMANDS, inputs_in_scratch, least_of_rounds

JOBS = (
    "map, 400 scans",
    "localize, 400 scans",
    "plan, 160M cells",
    "plan, 100,000 queries",
    "plan, 10,000 in 3D",
    "plan by ants, 3D room",
    "simulate, orchard",
    "simulate, 100 runs",
    "simulate, farm",
    "survey, farm",
)
NAMES = {"AVX2": "AVX2", "AVX3": "AVX-512"}  # By Highway's names.


def seconds_of(words: list[str], target: str, threads: int) -> float:
    os.environ["WAYFIELD_VECTORS"] = target
    return least_of_rounds([*words, "--no-report", "--threads", str(threads)])[1]


def main(build: Path) -> None:
    program = str(build / "bin/wayfield")
    holder = {"LD_PRELOAD": str(build / "bin/libvector_target.so")}
    best, *_, portable = targets = subprocess.check_output(program, env=holder, text=True).split()
    shown = [target for target in NAMES if target in targets]
    print(f"| Job | Portable s | {' | '.join(NAMES[target] for target in shown)} | Second core |")
    print(f"|---|{'--:|' * (len(shown) + 2)}")
    with inputs_in_scratch(program):
        os.environ.update(holder)
        for job in JOBS:
            words = [program, *COMMANDS[job].split()]
            alone = {target: seconds_of(words, target, 1) for target in {portable, best, *shown}}
            gains = [alone[portable] / alone[target] for target in shown]
            gains.append(alone[best] / seconds_of(words, best, 2))
            cells = " | ".join(f"{gain:.1f}×" for gain in gains)  # noqa: RUF001
            print(f"| {job} | {alone[portable]:.3f} | {cells} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
