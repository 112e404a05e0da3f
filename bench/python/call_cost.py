"""Times calls from Python against the same ones from C++: call_cost.py BUILD_FOLDER.

Build the target wayfield_call_cost first, and put BUILD_FOLDER/python on PYTHONPATH. Each figure is the least
CPU time of several rounds, in which the two sides take turns.
"""

import math
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import wayfield

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
ROUNDS = 15


def seconds_each(call: Callable[[Any], object], items: Sequence[Any]) -> float:
    start = time.process_time()
    for item in items:
        call(item)
    return (time.process_time() - start) / len(items)


def seconds_a_job(job: Callable[[], object], repeats: int) -> float:
    job()  # The first run is free, as on the other side.
    return seconds_each(lambda _: job(), range(repeats))


def compare(name: str, in_python: Callable[[], float], *words: object) -> None:
    command = [f"{sys.argv[1]}/bin/wayfield_call_cost", *map(str, words)]
    cpp, python = np.min(
        [(float(subprocess.check_output(command)), in_python()) for _ in range(ROUNDS)], axis=0
    )
    print(f"{name:<36}{1e6 * cpp:>12.1f}{1e6 * python:>12.1f}{100 * (python / cpp - 1):>+9.1f}%", flush=True)


def compare_planning(name: str, cells: int, count: int, folder: Path) -> None:
    """A square of pillars, with queries that start and end between them."""
    side = 0.05
    is_pillar = np.arange(cells) % 40 < 6
    site, table = folder / "map.yaml", folder / "queries.csv"
    wayfield.Map(is_pillar[:, None] & is_pillar, side).save(site)
    rows = 2 * np.random.default_rng(0).integers(cells // 40, size=(count, 4)) + np.array(
        [1.0, 1.1, 1.3, 1.2]
    )
    np.savetxt(table, rows, delimiter=",", header="start_x,start_y,goal_x,goal_y", comments="")
    queries = [(tuple(row[:2]), tuple(row[2:])) for row in rows.tolist()]

    def answer_all() -> float:
        planner = wayfield.Planner(site, radius=0.2)  # Fresh, as on the other side, so that caches are alike.
        began = time.process_time()
        for start, end in queries:  # With no lambda between, which would add a tenth of a microsecond.
            planner.plan(start, end)
        return (time.process_time() - began) / len(queries)

    compare(f"Planner.plan, {name}", answer_all, "queries", site, table)

    goal = (side * cells - 1, side * cells - 1)
    repeats = count // 40
    compare(
        f"plan, {name}",
        lambda: seconds_a_job(lambda: wayfield.plan(site, (1, 1), goal, radius=0.2, threads=1), repeats),
        *(
            "command",
            repeats,
            "plan",
            site,
            "--from=1,1",
            f"--to={goal[0]},{goal[1]}",
            "--radius=0.2",
            "--threads=1",
            "--json",
        ),
    )


def compare_steps(vehicle: str, folder: Path) -> None:
    """Both sides replay one drive over open ground."""

    def new_driver() -> wayfield.Driver:
        return wayfield.Driver(vehicle, (0, 0, 0), [[40, 10]])

    driver = new_driver()
    lidar, period = driver.lidar, 1 / driver.lidar.rate
    scan = wayfield.Scan(
        np.full(lidar.beams, np.inf), -lidar.field_of_view / 2, lidar.field_of_view / lidar.beams
    )
    pose, twist = (0.0, 0.0, 0.0), (0.0, 0.0)
    cycles = []
    for cycle in range(300):
        cycles.append((cycle * period, pose, twist))
        decision = driver.step(*cycles[-1], scan, fix=pose)
        (x, y, heading), way = pose, period * twist[0]
        pose = (x + way * math.cos(heading), y + way * math.sin(heading), heading + period * twist[1])
        twist = decision[:2]
    np.savetxt(folder / "cycles.txt", [(now, *pose, *twist) for now, pose, twist in cycles])

    def replay() -> float:
        fresh = new_driver()
        return seconds_each(
            lambda cycle: fresh.step(cycle[0], cycle[1], cycle[2], scan, fix=cycle[1]), cycles
        )

    compare(f"Driver.step, {lidar.beams} beams", replay, "steps", vehicle, folder / "cycles.txt")


def compare_survey() -> None:
    field = EXAMPLES / "farm/field.geojson"
    options: Any = {"altitude": 100, "spacing": 60, "vehicle": "fixed-wing", "threads": 1}
    flags = [f"--{key}={value}" for key, value in options.items()]
    warnings.simplefilter("ignore", wayfield.WayfieldWarning)
    compare(
        "survey, the farm",
        lambda: seconds_a_job(lambda: wayfield.survey(field, **options), 2),
        "command",
        2,
        "survey",
        field,
        *flags,
        "--json",
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"{'Microseconds a call':<36}{'C++':>12}{'Python':>12}{'More':>10}")
    with tempfile.TemporaryDirectory() as scratch:
        compare_planning("40 x 40 cells", 40, 4000, Path(scratch))
        compare_planning("200 x 200 cells", 200, 1000, Path(scratch))
        compare_planning("2000 x 2000 cells", 2000, 400, Path(scratch))
        compare_steps("pioneer", Path(scratch))
        compare_steps("tracked", Path(scratch))
    compare_survey()
