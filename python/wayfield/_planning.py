"""From a start to a goal, in 2D and 3D."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from wayfield import _core
from wayfield._call import Answer, Call, numbers_text
from wayfield._inputs import Queries
from wayfield._maps import Map, VoxelMap
from wayfield._options import PlannerOptions, PlanOptions
from wayfield._result import Result, latest_plan
from wayfield._types import File, Numbers, Rows, Table, encoded

if TYPE_CHECKING:
    from typing import Unpack

_new = object.__new__


def _is_3d(map: File | Map | VoxelMap) -> bool:
    return isinstance(map, VoxelMap) or (not isinstance(map, Map) and _core.is_voxel_map(encoded(map)))


def _with_places(call: Call, start: Any, goal: Any, via: Iterable[Any], is_3d: Callable[[], bool]) -> Call:
    """`is_3d` may read a file, so it is asked only whether a third number is a heading."""
    has_headings = None
    words = []
    places = [("start", "--from=", start), *[("via", "--via=", at) for at in via], ("goal", "--to=", goal)]
    for name, flag, place in places:
        if place is not None:
            text = numbers_text(name, place)
            if text.count(",") == 2 and has_headings is None:
                has_headings = not is_3d()
            words.append(flag + (numbers_text(name, place, ends_in_heading=True) if has_headings else text))
    return call.plus(*words)


class Route(Result):
    """One query's answer. Without a route, its arrays have no rows."""

    _json = ""

    # A planner answers in microseconds, so nothing is converted until it is asked for.
    def __init__(self, call: Call, route: object, summary: str = "") -> None:
        self._call = call
        self._route = route
        self._json = summary

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What the command prints for the query. From a Planner it has no timings, settings or path."""
        return dict(json.loads(self._json or _core.json_of(self._route)))

    @property
    def status(self) -> str:
        """One of "ok", "off_map", "in_obstacle", "unreachable", "too_risky" and "low_battery"."""
        return self._outcome[0]

    @property
    def reason(self) -> str:
        """Why there is no route; empty if there is one."""
        return self._outcome[1]

    @property
    def trajectory(self) -> Table:
        """In 2D, rows of (t, x, y, heading, distance, curvature, speed).

        In 3D, rows of (t, x, y, z, vx, vy, vz, distance, energy).
        """
        return self._tables[0]

    @property
    def path(self) -> Table:
        """Rows of (x, y, heading) in 2D, and of (x, y, z) in 3D, from the start to the goal."""
        return self.trajectory[:, 1:4]

    @property
    def alternatives(self) -> list[Table]:
        """The flow planner's other trajectories, cheapest first, with `routes` above 1."""
        return self._tables[1:]

    @property
    def length(self) -> float:
        """In metres; infinite without a route."""
        return self._outcome[2] if self.ok else float("inf")

    @cached_property
    def _outcome(self) -> tuple[str, str, float]:
        return _core.outcome_of(self._route)

    @cached_property
    def _tables(self) -> list[Table]:
        return _core.tables_of(self._route)

    @cached_property
    def _query(self) -> tuple[list[list[float]], bool]:
        return _core.query_of(self._route)

    def _picture_file(self) -> str | None:
        return None if self._query[1] else "route.png"

    def _repeat(self) -> Call:
        (start, *via, goal), is_3d = self._query
        return _with_places(self._call.without_output(), start, goal, via, lambda: is_3d)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("_call", "summary", "_outcome", "_tables", "_query")}


class Batch(Result):
    """The answers to many queries."""

    def __init__(self, call: Call, answer: Answer, on_map: Call) -> None:
        super().__init__(call, answer)
        self._on_map = on_map
        self._answers: _core.Answers = answer.results[0]

    @cached_property
    def routes(self) -> list[Route]:
        """One for each query, in order."""
        return [Route(self._on_map, route) for route in self._answers.routes()]

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_answers": None, "routes": self.routes}

    def _picture_file(self) -> str | None:
        return self.routes[0]._picture_file()


@overload
def plan(
    map: File | Map | VoxelMap,
    start: Numbers,
    goal: Numbers,
    *,
    via: Iterable[Numbers] = (),
    **options: Unpack[PlanOptions],
) -> Route: ...
@overload
def plan(map: File | Map | VoxelMap, *, queries: File | Rows, **options: Unpack[PlanOptions]) -> Batch: ...
def plan(
    map: File | Map | VoxelMap,
    start: Numbers | None = None,
    goal: Numbers | None = None,
    *,
    via: Iterable[Numbers] = (),
    queries: File | Rows | None = None,
    **options: Unpack[PlanOptions],
) -> Route | Batch:
    """Plans a safe, smooth route, as `wayfield plan` does. Give `vehicle` or `radius`.

    A place is (x, y) or (x, y, heading) on a 2D map, and (x, y, z) on a 3D one. `queries` is a file, or
    rows that each hold a start and then a goal, with no headings.
    """
    on_map = Call(("plan",), {}).with_input("map", map).with_options(options, PlanOptions)
    call = _with_places(on_map, start, goal, via, lambda: _is_3d(map))
    if queries is not None:
        table = queries if isinstance(queries, str | os.PathLike) else Queries(queries)
        call = call.with_input("queries", table, "--queries=")
    latest_plan.clear()
    answer = call.run()
    result = (
        Route(on_map, answer.results[0].routes()[0], answer.summary)
        if queries is None
        else Batch(call, answer._replace(save=None), on_map)
    )
    latest_plan[result] = answer.save
    return result


class Planner:
    """Does the work for one map and vehicle once, and then answers queries, from any number of threads.

    It takes the options of `plan`. Every place must be on the map, even with `allow_unknown`.
    """

    _planner: _core.Planner

    def __init__(self, map: File | Map | VoxelMap, **options: Unpack[PlannerOptions]) -> None:
        self.__setstate__(Call(("plan",), {}).with_input("map", map).with_options(options, PlannerOptions))

    def plan(self, start: Numbers, goal: Numbers, via: Iterable[Numbers] | None = None) -> Route:
        """One route, through any places in `via`."""
        route = _new(Route)  # Calling __init__ would take a quarter as long as a short query.
        route._call = self._call
        route._route = self._plan(start, goal, via)
        return route

    def plan_many(self, queries: Rows) -> list[Route]:
        """A route for each row of a start and then a goal, planned on every core."""
        return [Route(self._call, route) for route in self._planner.plan_many(_core.queries_of(queries))]

    def __getstate__(self) -> Call:
        return self._call

    def __setstate__(self, call: Call) -> None:
        self._call = call
        self._planner = call.run(wants_planner=True).results[0]
        self._plan = self._planner.plan_function()
