"""fatrop through CasADi, timed without Python's share of a call."""

import math
import time
from array import array
from dataclasses import dataclass
from itertools import chain

import casadi as ca
from shooting import Record, Shape, Shooting, node_after

NEARBY_POINTS = 24
# The tolerance leaves the cost about as near its minimum as solve_mpc's does. The rest suit a warm start.
OPTIONS = {"tol": 0.1, "constr_viol_tol": 1e-3, "mu_init": 1e-2, "bound_push": 1e-3, "print_level": 0}


@dataclass(frozen=True)
class Outcome:
    ms: float
    cost: float
    iterations: int
    converged: bool


def points_for(record: Record) -> list[list[list[float]]]:
    """For each node, the points nearest to the guess or to solve_mpc's answer: a hint that spares fatrop
    hundreds of terms. There are none if neither comes within reach of a building."""
    reach, points = record["constants"]["fixed_reach"], record["fixed"]
    nearest, touches = [], False
    for guess, plan in zip(record["guess"]["states"][1:], record["plan"]["states"][1:], strict=True):
        ranked = sorted((min(math.dist(p, guess[:2]), math.dist(p, plan[:2])), p) for p in points)
        touches |= bool(ranked) and ranked[0][0] < reach
        nearest.append(([point for _, point in ranked] + [[1e6, 1e6]] * NEARBY_POINTS)[:NEARBY_POINTS])
    return nearest if touches else [[] for _ in nearest]


def parameters_of(record: Record, points: list[list[list[float]]]) -> list[float]:
    nodes = (chain(*movers, *near) for movers, near in zip(record["movers"], points, strict=True))
    return [*record["guess"]["states"][0], *record["model"], *chain(*record["reference"], *nodes)]


class Judge:
    """The whole problem's cost for any controls, with every point of the buildings."""

    def __init__(self, constants: Record, steps: int, movers: int) -> None:
        problem = Shooting(constants, Shape("hinge", steps, movers, 0)).problem()
        self.cost_in_the_open = ca.Function("cost", [problem["x"], problem["p"]], [problem["f"]])
        model, node, control = ca.SX.sym("model", 3), ca.SX.sym("node", 5), ca.SX.sym("control", 2)
        step = ca.Function("step", [node, control, model], [node_after(constants, model, node, control)])
        self.roll_out = step.mapaccum(steps)

    def cost_of(self, record: Record, controls: list[list[float]]) -> float:
        constants, start = record["constants"], record["guess"]["states"][0]
        nodes = self.roll_out(start, ca.DM(controls).T, record["model"]).T.full().tolist()
        variables = [*start, *chain(*chain(*zip(controls, nodes, strict=True)))]
        cost = self.cost_in_the_open(variables, parameters_of(record, [[] for _ in nodes]))
        depths = (
            constants["fixed_reach"] - math.dist(p, node[:2]) for node in nodes for p in record["fixed"]
        )
        return float(cost + constants["fixed_weight"] * sum(depth**2 for depth in depths if depth > 0))


class Fatrop:
    def __init__(self, constants: Record, shape: Shape, compiled: bool) -> None:
        self.shape, self.shooting = shape, Shooting(constants, shape)
        _, low, high = zip(*self.shooting.variables, strict=True)
        _, low_rows, high_rows = zip(*self.shooting.constraints, strict=True)
        settings = {
            "structure_detection": "auto",
            "equality": [a == b for a, b in zip(low_rows, high_rows, strict=True)],
            "print_time": False,
            "calc_lam_p": False,
            "show_eval_warnings": False,
            "oracle_options": {"cse": True},
            "jit": compiled,
            "compiler": "shell",
            "jit_options": {"flags": ["-O1", "-march=native", "-fno-math-errno"]},
            "fatrop": {"max_iter": constants["most_iterations"], **OPTIONS},
        }
        self.solver = ca.nlpsol("fatrop", "fatrop", self.shooting.problem(), settings)
        self.bounds = {"lbx": low, "ubx": high, "lbg": low_rows, "ubg": high_rows}

    def guess_for(self, record: Record) -> list[float]:
        constants, guess = record["constants"], record["guess"]
        values: list[float] = []
        for k, node in enumerate(guess["states"]):
            values += node + (guess["controls"][k] if k < self.shape.steps else [])
            if self.shape.form == "slack" and k > 0:
                values += [
                    max(mover[2] - math.dist(mover[:2], node[:2]), 0) for mover in record["movers"][k - 1]
                ]
                values.append(
                    min(max(node[4], constants["min_airspeed"]), constants["max_airspeed"]) - node[4]
                )
        return values

    def solve(self, record: Record, points: list[list[list[float]]], judge: Judge) -> Outcome:
        given = {"x0": self.guess_for(record), "p": parameters_of(record, points), **self.bounds}
        inputs = {name: array("d", values) for name, values in given.items()}
        result = array("d", inputs["x0"])
        buffer, run = self.solver.buffer()
        for name, values in inputs.items():
            buffer.set_arg(self.solver.index_in(name), memoryview(values))
        buffer.set_res(self.solver.index_out("x"), memoryview(result))
        least = math.inf
        for _ in range(record["constants"]["repeats"]):
            started = time.thread_time()
            run()
            least = min(least, time.thread_time() - started)
        stats = buffer.stats()
        cost = judge.cost_of(record, [list(result[i : i + 2]) for i in self.shooting.control_indices])
        return Outcome(1000 * least, cost, stats["fatrop"]["iterations_count"], stats["success"])
