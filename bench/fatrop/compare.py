#!/usr/bin/env python3
"""Solves the Pilot's recorded MPC problems with fatrop, and prints its times and costs beside solve_mpc's.

    wayfield_bench mpc-problems | python bench/fatrop/compare.py

It needs CasADi 3.7 with fatrop, as conda-forge builds it, and gcc. The pipe makes the two solvers take turns.
"""

import argparse
import contextlib
import json
import math
import sys
import tempfile
from collections import defaultdict
from statistics import median

from peer import Fatrop, Judge, Outcome, points_for
from shooting import FORMS, Record, Shape

OURS = "Wayfield"
CLEAR_GAP = 0.01
COLUMNS = "Median ms|Worst ms|Median ratio|Worst ratio|Iterations|Converged|Cost gap|Dearer|Cheaper"

Results = dict[str, list[Outcome]]


class Contest:
    def __init__(self, forms: list[str], compiled: bool) -> None:
        self.forms, self.compiled = forms, compiled
        self.solvers: dict[Shape, Fatrop] = {}
        self.judge: Judge | None = None

    def outcomes_of(self, record: Record) -> dict[str, Outcome]:
        constants, plan, points = record["constants"], record["plan"], points_for(record)
        self.judge = self.judge or Judge(constants, len(points), len(record["movers"][0]))
        if not math.isclose(self.judge.cost_of(record, plan["controls"]), plan["cost"], rel_tol=1e-6):
            sys.exit("The problem in shooting.py is no longer the one that solve_mpc solves.")
        outcomes = {OURS: Outcome(record["ms"], plan["cost"], plan["iterations"], plan["converged"])}
        for form in self.forms:
            shape = Shape(form, len(points), len(record["movers"][0]), len(points[0]))
            if shape not in self.solvers:
                self.solvers[shape] = Fatrop(constants, shape, self.compiled)
            outcomes[f"fatrop, {form}"] = self.solvers[shape].solve(record, points, self.judge)
        return outcomes


def cells_of(outcomes: list[Outcome], ours: list[Outcome]) -> list[str]:
    times, our_times = [each.ms for each in outcomes], [each.ms for each in ours]
    gaps = [(each.cost - our.cost) / (1 + our.cost) for each, our in zip(outcomes, ours, strict=True)]
    return [
        f"{median(times):.3g}",
        f"{max(times):.3g}",
        f"{median(times) / median(our_times):.1f}",
        f"{max(times) / max(our_times):.1f}",
        f"{median(each.iterations for each in outcomes):g}",
        f"{sum(each.converged for each in outcomes)}/{len(outcomes)}",
        f"{median(gaps):.1e}",
        str(sum(not gap <= CLEAR_GAP for gap in gaps)),
        str(sum(gap < -CLEAR_GAP for gap in gaps)),
    ]


def print_table(groups: dict[str, Results]) -> None:
    print(
        "Ratios are to Wayfield's median and worst. The cost gap is the median excess over Wayfield's cost,\n"
        f"as a share of 1 + that cost; the last two columns count the gaps of more than {CLEAR_GAP:.0%}.\n"
    )
    columns = COLUMNS.split("|")
    print(f"| Problems | Solver | {' | '.join(columns)} |\n|---|---|{'--:|' * len(columns)}")
    for group, results in groups.items():
        for solver, outcomes in results.items():
            print(f"| {group} | {solver} | {' | '.join(cells_of(outcomes, results[OURS]))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=FORMS)
    parser.add_argument("--interpreted", action="store_true", help="do not compile fatrop's functions")
    arguments = parser.parse_args()
    contest = Contest(arguments.forms, not arguments.interpreted)
    groups: dict[str, Results] = {"All": defaultdict(list), "Within reach": defaultdict(list)}
    # CasADi compiles in the working folder.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for record in map(json.loads, sys.stdin):
            for solver, outcome in contest.outcomes_of(record).items():
                groups["All"][solver].append(outcome)
                if record["guess"]["obstacle_cost"] > 0:
                    groups["Within reach"][solver].append(outcome)
        contest.solvers.clear()
    if not groups["All"]:
        sys.exit("No problems came on standard input.")
    print_table(groups)


if __name__ == "__main__":
    main()
