"""The Pilot's MPC problem for fatrop, by multiple shooting."""

from dataclasses import dataclass
from typing import Any

import casadi as ca

Record = dict[str, Any]  # A line of `wayfield_bench mpc-problems`.
Symbol = Any

FORMS = ("hinge", "slack", "hard")


@dataclass(frozen=True)
class Shape:
    """What a solver is built for. The form says how movers and the airspeed's limits are put to it."""

    form: str
    steps: int
    movers: int
    points: int  # Of buildings, for each node.


def node_after(constants: Record, model: Symbol, node: Symbol, control: Symbol) -> Symbol:
    step, gap = constants["step"], node[3] - control[0]
    speed = node[4] + step / 2 * control[1]
    turn = step * model[2] * ca.tan(control[0] + constants["mean_lag"] * gap) / speed
    heading = node[2] + turn / 2
    return ca.vertcat(
        node[:2] + step * (speed * ca.vertcat(ca.cos(heading), ca.sin(heading)) + model[:2]),
        node[2] + turn,
        control[0] + constants["end_lag"] * gap,
        node[4] + step * control[1],
    )


class Shooting:
    """Variables and constraints in the order from which CasADi detects the stages."""

    def __init__(self, constants: Record, shape: Shape) -> None:
        self.constants, self.shape = constants, shape
        self.cost: Symbol = 0
        self.variables: list[tuple[Symbol, float, float]] = []
        self.constraints: list[tuple[Symbol, float, float]] = []
        self.parameters: list[Symbol] = []
        self.control_indices: list[int] = []
        start, model = self.parameter(5), self.parameter(3)
        nodes = ca.horzsplit(ca.SX.sym("node", 5, shape.steps + 1))
        references = [self.parameter(5) for _ in range(shape.steps)]
        for k, node in enumerate(nodes):
            self.variables += [(part, -ca.inf, ca.inf) for part in ca.vertsplit(node)]
            if k < shape.steps:
                control = self.add_control(k, node, references[k])
                self.require(nodes[k + 1] - node_after(constants, model, node, control), 0, 0)
            if k == 0:
                self.require(node - start, 0, 0)
            else:
                self.add_node_cost(node, references[k - 1])

    def problem(self) -> dict[str, Symbol]:
        return {
            "x": ca.vertcat(*(symbol for symbol, _, _ in self.variables)),
            "p": ca.vertcat(*self.parameters),
            "f": self.cost,
            "g": ca.vertcat(*(symbol for symbol, _, _ in self.constraints)),
        }

    def parameter(self, size: int) -> Symbol:
        self.parameters.append(ca.SX.sym("parameter", size))
        return self.parameters[-1]

    def variable(self, limit: float = ca.inf) -> Symbol:
        self.variables.append((ca.SX.sym("variable"), -limit, limit))
        return self.variables[-1][0]

    def require(self, vector: Symbol, low: float, high: float) -> None:
        self.constraints += [(part, low, high) for part in ca.vertsplit(vector)]

    def add_control(self, step: int, node: Symbol, reference: Symbol) -> Symbol:
        max_bank, max_acceleration = self.constants["max_bank"], self.constants["max_acceleration"]
        self.control_indices.append(len(self.variables))
        bank = self.variable(self.constants["bank_limits"][step])
        acceleration = self.variable(max_acceleration)
        rolling = ((bank - reference[4]) ** 2 + (bank - node[3]) ** 2) / max_bank**2
        self.cost += self.constants["effort_weight"] * (rolling + (acceleration / max_acceleration) ** 2)
        return ca.vertcat(bank, acceleration)

    def add_node_cost(self, node: Symbol, reference: Symbol) -> None:
        constants, error = self.constants, node[:2] - reference[:2]
        across = reference[2] * error[1] - reference[3] * error[0]
        self.cost += constants["distance_weight"] * self.bounded(ca.dot(reference[2:4], error))
        self.cost += (constants["distance_weight"] + constants["cross_track_weight"]) * self.bounded(across)
        for _ in range(self.shape.movers):
            mover = self.parameter(6)  # Its centre, and the reach and weight of its firm and soft cushions.
            gap = ca.norm_2(node[:2] - mover[:2])
            self.hold(gap - mover[2], 0, ca.inf, mover[3])
            self.cost += mover[5] * ca.fmax(mover[4] - gap, 0) ** 2
        self.hold(node[4], constants["min_airspeed"], constants["max_airspeed"], constants["airspeed_weight"])
        for _ in range(self.shape.points):
            depth = constants["fixed_reach"] - ca.norm_2(node[:2] - self.parameter(2))
            self.cost += constants["fixed_weight"] * ca.fmax(depth, 0) ** 2

    def bounded(self, error: Symbol) -> Symbol:
        knee = self.constants["knee"]
        return 2 * knee**2 * (ca.sqrt(1 + (error / knee) ** 2) - 1)

    def hold(self, value: Symbol, low: float, high: float, weight: Symbol) -> None:
        """The hinge and the slack have the same minima. The hard form is a stricter problem."""
        if self.shape.form == "hinge":
            allowed = ca.fmax(value, low) if high == ca.inf else ca.fmin(ca.fmax(value, low), high)
            self.cost += weight * (value - allowed) ** 2
        elif self.shape.form == "slack":
            slack = self.variable()
            self.cost += weight * slack**2
            self.require(value + slack, low, high)
        else:
            self.require(value, low, high)
