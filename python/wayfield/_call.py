"""Runs a command's own code in this process, with keywords for its flags."""

import math
import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from wayfield import _core
from wayfield._errors import InputError, WayfieldWarning
from wayfield._inputs import Queries, Scans, Scenario, anchored
from wayfield._maps import Grid

Held: TypeAlias = Grid | Scenario | Scans | Queries

_REPEATED = {"keep_out", "no_fly", "column"}
_POSES = {"start", "mount"}
_PLAIN = (float, int)
_INTEGERS = (int, np.integer)
_NUMBERS = (float, int, np.floating, np.integer)
_WARNING = "warning: "


class Answer(NamedTuple):
    summary: str
    printed: str
    failure: str
    results: list[Any]
    save: Callable[[bytes, bool], list[str]] | None


def warn_of(messages: list[str]) -> None:
    for message in messages:
        if message.startswith(_WARNING):
            warnings.warn(message.removeprefix(_WARNING), WayfieldWarning, stacklevel=4)


def numbers_text(name: str, value: Any, *, ends_in_heading: bool = False) -> str:
    if type(value) in _PLAIN:
        return repr(value)
    if type(value) is tuple and len(value) == 2 and type(value[0]) in _PLAIN and type(value[1]) in _PLAIN:
        return f"{value[0]},{value[1]}"
    plain = value.tolist() if isinstance(value, np.ndarray) and not np.ma.isMaskedArray(value) else value
    items = list(plain) if isinstance(plain, tuple | list) else [plain]
    if not items or any(isinstance(item, bool) or not isinstance(item, _NUMBERS) for item in items):
        raise InputError(f"{name} is {value!r}, but must be a number or a row of numbers")
    if ends_in_heading and len(items) == 3:
        items[2] = math.degrees(items[2])
    return ",".join([str(item) if isinstance(item, _INTEGERS) else repr(float(item)) for item in items])


class Call(NamedTuple):
    """A command's words, and what stands in for its files. It can be run again, in any process."""

    words: tuple[str, ...]
    held: dict[str, Held]

    def plus(self, *words: str) -> "Call":
        return Call((*self.words, *words), self.held)

    def with_input(self, key: str, value: Any, flag: str = "") -> "Call":
        if isinstance(value, Held):
            name = f"<{key}>" if f"<{key}>" not in self.held else f"<{key} {len(self.held)}>"
            return Call((*self.words, flag + name), {**self.held, name: value})
        if not isinstance(value, str | os.PathLike):
            raise TypeError(
                f"{key} cannot be of type {type(value).__name__}; "
                "give a file, or wrap an array in a Map, VoxelMap or Scans"
            )
        return self.plus(flag + anchored(key if flag else "map", value))

    def with_options(self, options: Mapping[str, Any], known: type) -> "Call":
        call = self
        for key, value in options.items():
            if key not in known.__annotations__:
                raise TypeError(
                    f"{self.words[0]} has no option {key!r}; it has {', '.join(known.__annotations__)}"
                )
            flag = "--" + key.replace("_", "-")
            if value is None:
                continue
            if known.__annotations__[key] is bool:
                if not isinstance(value, bool | np.bool_):
                    raise InputError(f"{key} is {value!r}, but must be True or False")
                call = call.plus(flag) if value else call
            elif key in _REPEATED:
                for item in value if isinstance(value, Sequence) and not isinstance(value, str) else [value]:
                    call = call.with_input(key, item, flag + "=")
            elif isinstance(value, str | os.PathLike) and key not in _POSES:
                call = call.with_input(key, value, flag + "=")
            else:
                call = call.plus(f"{flag}={numbers_text(key, value, ends_in_heading=key in _POSES)}")
        return call

    def without_output(self) -> "Call":
        words = tuple(word for word in self.words if not word.startswith(("--output=", "--no-report")))
        return Call(words, self.held)

    def run(self, *, wants_planner: bool = False, check: Callable[[str], None] | None = None) -> Answer:
        """`check` sees the summary before any file is put in place. A run with one does not warn again."""
        summary, printed, messages, results, save = _core.run(self.words, self.held, wants_planner, check)
        if check is None:
            warn_of(messages)
        failure = messages[-1] if messages and not messages[-1].startswith(_WARNING) else ""
        return Answer(summary, printed, failure, results, save)
