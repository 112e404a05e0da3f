"""The vehicles' own software, to step from any simulator."""

import math
import operator
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from wayfield import _core
from wayfield._errors import InputError
from wayfield._maps import Map, grid_of, map_of
from wayfield._types import File, Numbers, Pose, Rows, Table, encoded


class Lidar(NamedTuple):
    """The sensor that a vehicle expects, in metres, radians and scans a second."""

    range: float
    field_of_view: float
    beams: int
    rate: float
    noise: float


class Scan(NamedTuple):
    """One sweep of a planar lidar at the vehicle's turning point.

    Ranges are metres: infinity where a beam met nothing, and NaN for no measurement. Angles are radians
    anticlockwise from straight ahead. Without a time, it has that of the step.
    """

    ranges: Numbers
    first_angle: float
    angle_step: float
    time: float | None = None


class Decision(NamedTuple):
    """A Driver's command in m/s and rad/s, and why it waits or has failed."""

    speed: float
    turn_rate: float
    state: Literal["driving", "waiting", "arrived", "failed"]
    reason: str


class AirDecision(NamedTuple):
    """A Pilot's command. The bank is in radians, and positive in a left turn."""

    bank: float
    airspeed: float
    camera: bool
    state: Literal["surveying", "revisiting", "escaping", "holding", "done"]
    converged: bool


class Driver:
    """Drives a ground vehicle from `start`, (x, y, heading), to each row of (x, y) in `goals`.

    `vehicle` is a built-in name or a file, with a lidar. Without a map it plans through the unknown. The
    other options are those of a scenario. Threads may share one, and then take turns.
    """

    def __init__(
        self,
        vehicle: File,
        start: Numbers,
        goals: Rows,
        *,
        map: File | Map | None = None,
        keep_out: Iterable[File | Map] = (),
        goal_tolerance: float | None = None,
        allow_unknown: bool = False,
        controller: Literal["dwa", "flow"] = "dwa",
    ) -> None:
        grid = None if map is None else grid_of(map)
        masks = [
            grid_of(mask) for mask in ([keep_out] if isinstance(keep_out, str | Path | Map) else keep_out)
        ]
        self._driver = _core.Driver(
            encoded(vehicle), start, goals, grid, masks, goal_tolerance, allow_unknown, controller
        )
        self.lidar = Lidar(*self._driver.lidar())

    def step(
        self,
        time: float,
        odometry: Numbers,
        twist: Numbers,
        scan: Scan | None = None,
        *,
        fix: Numbers | None = None,
        position_noise: float = 0.0,
        heading_noise: float = 0.0,
    ) -> Decision:
        """Call it `lidar.rate` times a second, with a scan or without. Start on the command one period later.

        `odometry` is (x, y, heading) in a frame that may drift, and `twist` is (speed, turn_rate). If either
        is not finite, it brakes. `fix` is the pose in the map from something such as RTK, with those standard
        deviations; without any, the Driver localises by its scans.
        """
        return Decision(*self._driver.step(time, odometry, twist, scan, fix, position_noise, heading_noise))

    @property
    def pose(self) -> Pose:
        """Where it believes that it is in the map."""
        return self._driver.pose()

    @property
    def goals_reached(self) -> int:
        """How many goals it has visited."""
        return self._driver.goals_reached()

    @property
    def route(self) -> Table:
        """The one being followed, as a Route's trajectory. It may have no rows."""
        return self._driver.route()

    def built_map(self) -> Map | None:
        """Draws what it has seen, if it was given no map."""
        grid = self._driver.built_map()
        return map_of(grid) if grid else None


class Pilot:
    """Flies a fixed wing over `area`, rows of (x, y) in metres, past obstacles that are on no map.

    It starts in cruise at `start`, (x, y, heading). Its lines are `spacing` apart, and a picture is `swath`
    wide. After `endurance` seconds it goes back for no more gaps. The other options are those of `simulate`.
    """

    def __init__(
        self,
        vehicle: File,
        start: Numbers,
        area: Rows,
        *,
        spacing: float,
        swath: float,
        holes: Iterable[Rows] = (),
        endurance: float = math.inf,
        policy: File | None = None,
        no_policy: bool = False,
        pattern: Literal["quickest", "least-width"] | None = None,
        turns: Literal["shortest", "augmented"] | None = None,
        threaded: bool = False,
        seed: int = 0,
    ) -> None:
        if policy is not None and no_policy:
            raise InputError("give policy or no_policy, but not both")
        mission = (start, area, holes, spacing, swath, endurance)
        options = (None if policy is None else encoded(policy), no_policy, pattern, turns, threaded)
        self._pilot = _core.Pilot(encoded(vehicle), *mission, *options, str(operator.index(seed)))
        self.lidar = Lidar(*self._pilot.lidar())

    def step(
        self, time: float, pose: Numbers, bank: float, airspeed: float, scan: Scan | None = None
    ) -> AirDecision:
        """Call it `lidar.rate` times a second, with a scan or without. Start on the command one period later.

        `pose` is (x, y, heading of the nose) over the ground. The scan is level.
        """
        return AirDecision(*self._pilot.step(time, pose, bank, airspeed, scan))

    @property
    def pose(self) -> Pose:
        """Where it believes that it is."""
        return self._pilot.pose()

    @property
    def lines(self) -> Table:
        """Rows of (from_x, from_y, to_x, to_y), as planned before the flight."""
        return self._pilot.lines()

    def save_policy(self, path: File) -> None:
        """Writes what it has learned, for the `policy` of a later flight."""
        self._pilot.save_policy(encoded(path))
