"""Every command's job but planning, and its result."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from wayfield._call import Answer, Call
from wayfield._errors import InputError
from wayfield._inputs import Scans, Scenario
from wayfield._maps import Map, map_of
from wayfield._options import (
    CalibrateOptions,
    LocalizeOptions,
    MapOptions,
    RecordingOptions,
    SimulateOptions,
    SurveyOptions,
)
from wayfield._result import Result
from wayfield._types import File, Table

if TYPE_CHECKING:
    from typing import Unpack


class Simulation(Result):
    """One run or several. The status, the trace and the picture are of the first failure, or the first run.

    `trace` has rows of the true (t, x, y, heading), and for a flight also (airspeed, bank, camera). `runs`
    has each run's seed, status and scores. `built_map` is what a vehicle with no map has seen.
    """

    def __init__(self, call: Call, answer: Answer) -> None:
        super().__init__(call, answer)
        trace, runs, built_map = answer.results[0]
        self.trace: Table = trace
        self.runs: list[dict[str, Any]] = json.loads(runs)
        self.built_map = map_of(built_map) if built_map else None

    def _picture_file(self) -> str | None:
        return None if "coverage" in self.runs[0] else "drive.png"


class Tracking(Result):
    """A recorded robot's way through `map`. `trajectory` has a row of (t, x, y, heading) for each scan.

    From `localize`, `certainty` has a row of (found, fit, spread, places) for each scan too.
    """

    def __init__(self, call: Call, answer: Answer) -> None:
        super().__init__(call, answer)
        grid, trajectory, certainty, self._draw = answer.results[0]
        self.map = map_of(grid)
        self.trajectory: Table = trajectory
        self.certainty: Table = certainty

    def picture(self) -> bytes:
        """The PNG that `save` writes."""
        return self._png

    @cached_property
    def _png(self) -> bytes:
        return bytes(self._draw())

    def _picture_file(self) -> str | None:
        return "trajectory.png"

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_draw": None, "_png": self._png}


class Sortie(NamedTuple):
    """One mission. `track` has rows of (t, lon, lat, alt, camera), and is straight from each to the next.

    `photos` has rows of (lon, lat, height above the ground, heading).
    """

    track: Table
    photos: Table


class Survey(Result):
    """A survey's flights, in `sorties`. `save` writes the missions that a ground station loads."""

    def __init__(self, call: Call, answer: Answer) -> None:
        super().__init__(call, answer)
        self.sorties = [Sortie(*tables) for tables in answer.results[0]]


class Calibration(Result):
    """A fitted multirotor, whose figures are in the summary. `save` writes its vehicle.yaml."""


def simulate(scenario: File | Scenario, **options: Unpack[SimulateOptions]) -> Simulation:
    """Drives a mission or flies a survey in a simulated world, as `wayfield simulate` does.

    It makes `runs` runs, with seeds from `seed` on. The same seed gives the same run in any process.
    """
    call = Call(("simulate",), {}).with_input("scenario", scenario).with_options(options, SimulateOptions)
    return Simulation(call, call.run())


def _with_log(call: Call, log: File | Scans, options: MapOptions | LocalizeOptions) -> Call:
    unused = [
        key
        for key, value in options.items()
        if key in RecordingOptions.__annotations__ and value is not None and value is not False
    ]
    if unused and isinstance(log, Scans):
        raise InputError(f"{unused[0]} is for a recording's file, and not for Scans")
    return call.with_input("log", log)


def map(log: File | Scans, **options: Unpack[MapOptions]) -> Tracking:
    """Builds a map from a bag, a CARMEN log or Scans, as `wayfield map` does."""
    call = _with_log(Call(("map",), {}), log, options).with_options(options, MapOptions)
    return Tracking(call, call.run())


def localize(map: File | Map, log: File | Scans, **options: Unpack[LocalizeOptions]) -> Tracking:
    """Finds and follows a recorded robot, as `wayfield localize` does. `start` is (x, y, heading)."""
    call = _with_log(Call(("localize",), {}).with_input("map", map), log, options)
    call = call.with_options(options, LocalizeOptions)
    return Tracking(call, call.run())


def survey(area: File, **options: Unpack[SurveyOptions]) -> Survey:
    """Turns a field's boundary into missions, as `wayfield survey` does, with the units of its flags.

    Give `altitude`, `camera` or `spacing`, and `vehicle`. `home` is (lat, lon), and `wind` is the compass
    degrees that it comes from, and m/s.
    """
    call = Call(("survey",), {}).with_input("area", area).with_options(options, SurveyOptions)
    return Survey(call, call.run())


def calibrate(logs: File | Iterable[File], **options: Unpack[CalibrateOptions]) -> Calibration:
    """Fits a multirotor's power to its CSV flight logs, as `wayfield calibrate` does."""
    call = Call(("calibrate",), {})
    for log in [logs] if isinstance(logs, str | os.PathLike) else logs:
        call = call.with_input("logs", log)
    call = call.with_options(options, CalibrateOptions)
    return Calibration(call, call.run())
