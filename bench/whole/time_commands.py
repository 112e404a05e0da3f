"""Times each command and Python call whole: time_commands.py BUILD_FOLDER [PART_OF_A_NAME ...].

Starting, reading, writing and the report all count. A job of under a second gets the least of five rounds.
The Python rows need the module, built for the Python that runs this.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
LOG = "examples/office/drive.log.bz2"
FIELD = "examples/farm/field.geojson"
FLIGHTS = "examples/quad/flights.csv"
ORCHARD = "examples/orchard/map.yaml --from 7,11 --to 56,30 --vehicle tracked"
ESTATE = "estate.yaml --from 0.5,0.5 --to 630.5,628 --vehicle jackal"
ROOM = "examples/room/room.yaml --from 0.6,0.6,0.5 --to 7.3,0.6,0.5 --vehicle crazyflie"
QUAD = "--mass 1.5 --rotor-diameter 0.254 --radius 0.4"

COMMANDS = {
    "start-up": "plan --version",
    "map, 400 scans": f"map {LOG}",
    "localize, 400 scans": f"localize site/map.yaml {LOG}",
    "plan, orchard": f"plan {ORCHARD}",
    "plan by flow, orchard": f"plan {ORCHARD} --planner flow",
    "plan, 3D room": f"plan {ROOM}",
    "plan by ants, 3D room": f"plan {ROOM} --planner aco",
    "simulate, orchard": "simulate examples/orchard/scenario.yaml",
    "simulate, farm": "simulate examples/farm/scenario.yaml",
    "survey, farm": f"survey {FIELD} --altitude 100 --camera sony-a6000-16mm --vehicle fixed-wing",
    "calibrate, 720 rows": f"calibrate {FLIGHTS} {QUAD}",
    "plan, 160M cells": f"plan {ESTATE}",
    "plan, 900M voxels": "plan town.yaml --from 2,2,2 --to 142,132,5 --vehicle crazyflie --speed 1",
    "plan, 100,000 queries": "plan yard.yaml --queries queries.csv --radius 0.2",
    "plan, 10,000 in 3D": "plan village.yaml --queries flights.csv --radius 0.3",
    "simulate, 160M cells": f"simulate {ESTATE}",
    "simulate, an hour": "simulate patrol.yaml",
    "simulate, 100 runs": "simulate examples/trap/scenario.yaml --runs 100",
    "calibrate, 216,000 rows": f"calibrate power.csv {QUAD}",
}

CALLS = {
    "import": "pass",
    "map and save": f"w.map('{LOG}', **T).save('o')",
    "localize and save": f"w.localize('site/map.yaml', '{LOG}', **T).save('o')",
    "plan and save": "w.plan('examples/orchard/map.yaml', (7, 11), (56, 30), radius=0.3, **T).save('o')",
    "simulate and save": "w.simulate('examples/trap/scenario.yaml', runs=20, **T).save('o')",
    "survey and save": f"w.survey('{FIELD}', altitude=100, spacing=60, vehicle='fixed-wing', **T).save('o')",
    "calibrate and save": f"w.calibrate('{FLIGHTS}', vehicle='m100', mass=1.5, **T).save('o')",
    "plan, 160M array": "w.plan(w.Map(w.Map.load('estate.yaml').cells, 0.05), (0.5, 0.5), (630.5, 628), "
    "radius=0.2, **T)",
    "plan, 900M array": "w.plan(w.VoxelMap(w.VoxelMap.load('town.yaml').cells, 0.1), (2, 2, 2), "
    "(142, 132, 5), radius=0.2, **T)",
    "plan, 100,000 queries": "w.plan('yard.yaml', queries='queries.csv', radius=0.2, **T)",
}


def measure(words: list[str]) -> tuple[float, float, float]:
    """CPU seconds, wall seconds and peak megabytes."""
    with tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        child = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            messages.seek(0)
            sys.exit(f"{' '.join(words)} failed: {messages.read()}")
    return usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024


def least_of_rounds(words: list[str]) -> tuple[float, float, float]:
    rounds = [measure(words)]
    while len(rounds) < 5 and sum(wall for _, wall, _ in rounds) < 1:
        rounds.append(measure(words))
    cpu, wall, megabytes = map(min, zip(*rounds, strict=True))
    return cpu, wall, megabytes


def cells_of(words: list[str]) -> str:
    cpu, wall, megabytes = least_of_rounds(words)
    return f" {cpu:8.3f} | {wall:8.3f} | {megabytes:6.0f} |"


@contextlib.contextmanager
def inputs_in_scratch(program: str) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("examples").symlink_to(EXAMPLES)
        measure([sys.executable, str(Path(__file__).with_name("inputs.py")), str(EXAMPLES)])
        measure([program, "map", LOG, "-o", "site"])
        yield


def main(build: Path, wanted: list[str]) -> None:
    program = str(build / "bin/wayfield")
    jobs = {name: [program, *words.split(), "-o", "out", "--threads"] for name, words in COMMANDS.items()}
    if (build / "python/wayfield").exists():
        os.environ["PYTHONPATH"] = str(build / "python")
        opening = "import sys, wayfield as w; T = {'threads': int(sys.argv[1])}; "
        jobs |= {f"Python: {name}": [sys.executable, "-c", opening + call] for name, call in CALLS.items()}

    print(f"| {'Job':30} | CPU s, one thread | Wall s | MB | CPU s, two | Wall s | MB |\n|---|{'--:|' * 6}")
    with inputs_in_scratch(program):
        for name, words in jobs.items():
            if not wanted or any(part in name for part in wanted):
                print(f"| {name:30} |{cells_of([*words, '1'])}{cells_of([*words, '2'])}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
