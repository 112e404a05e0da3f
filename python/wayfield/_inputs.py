"""Scenarios, scans and queries that are held in memory."""

import copy
import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from wayfield import _core
from wayfield._errors import InputError
from wayfield._maps import Map
from wayfield._types import File, Numbers, Rows, encoded, name_of

# The keys of a scenario, and the options, whose text is a file; and those where it may be a built-in name.
FILES = {
    "map",
    "world",
    "keep_out",
    "area",
    "queries",
    "output",
    "policy",
    "no_fly",
    "fence",
    "terrain",
    "own_plan",
}
NAMES_OR_FILES = {"vehicle", "camera"}


def anchored(key: str, text: File) -> str:
    """A file's whole path, which holds from any working folder. Other text stays as it is."""
    name = name_of(text)
    if name[0] == os.sep:
        return name
    may_be_built_in = isinstance(text, str) and "." not in text and os.sep not in text
    is_file = key in FILES or (key in NAMES_OR_FILES and not may_be_built_in)
    return str(Path(name).absolute()) if is_file else name


def _plain(key: str, value: Any, folder: Path) -> Any:
    """As a scenario's file gives it."""
    if isinstance(value, Map):
        path = Path(tempfile.mkdtemp(dir=folder)) / f"{key}.yaml"
        value.save(path)
        return str(path)
    if isinstance(value, str | os.PathLike):
        return anchored(key, value)
    if isinstance(value, Mapping):
        return {name: _plain(name, item, folder) for name, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_plain(key, item, folder) for item in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


class Scenario:
    """A mission and its world, with the keys of a scenario's YAML file, for `simulate`.

    `map`, `world` and each of `keep_out` may be a Map. It holds all that its files held, so a pickled one
    runs on a machine that has none of them.
    """

    def __init__(self, **keys: Any) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "scenario.yaml"
            path.write_bytes(os.fsencode(json.dumps(_plain("", keys, Path(folder)), ensure_ascii=False)))
            try:
                self._input = _core.load_scenario(encoded(path))
            except InputError as error:
                raise InputError(
                    str(error).removeprefix(str(path)).removeprefix(", line 1").lstrip(": ")
                ) from None

    @staticmethod
    def load(path: File) -> "Scenario":
        """Reads a scenario's YAML file, and the files that it names."""
        scenario = Scenario.__new__(Scenario)
        scenario._input = _core.load_scenario(encoded(anchored("map", path)))
        return scenario

    def __getstate__(self) -> bytes:
        return _core.scenario_bytes(self._input)

    def __setstate__(self, state: bytes) -> None:
        self._input = _core.scenario_from(state)


class Scans:
    """A planar lidar's recording, for `map` and `localize`.

    `ranges` has a row in metres for each of `times`: infinity or `max_range` where a beam met nothing, and
    NaN for no measurement. Angles are radians anticlockwise from the lidar's front. `odometry` has a row of
    (x, y, heading) for each time, and `mount` is the lidar's pose on the robot.
    """

    def __init__(
        self,
        times: Numbers,
        ranges: Rows,
        *,
        first_angle: float,
        angle_step: float,
        max_range: float,
        odometry: Rows | None = None,
        mount: Numbers = (0.0, 0.0, 0.0),
    ) -> None:
        self.__setstate__(copy.deepcopy((times, ranges, first_angle, angle_step, max_range, odometry, mount)))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._input = _core.sweeps_of(*state)
        self._state = state


class Queries:
    """A batch for `plan`."""

    def __init__(self, rows: Rows) -> None:
        self._input = _core.queries_of(rows)
        self._rows = np.array(rows, dtype=float)

    def __reduce__(self) -> tuple[Any, ...]:
        return Queries, (self._rows,)
