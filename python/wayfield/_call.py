"""Runs a command's own code in this process, with keywords for its flags."""

import math
import os
import warnings
from collections.abc import Callable, Container, Mapping, Sequence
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
_NAMES = (str, os.PathLike)
_INTEGERS = (int, np.integer)
_NUMBERS = (float, int, np.floating, np.integer)
_WARNING = "warning: "


class Answer(NamedTuple):
    summary: str
    messages: list[str]
    results: list[Any]
    save: _core.Saver | None

    @property
    def failure(self) -> str:
        return self.messages[-1] if self.messages and not self.messages[-1].startswith(_WARNING) else ""


def warn_of(messages: list[str], known: Container[str] = (), stacklevel: int = 4) -> None:
    for message in messages:
        if message.startswith(_WARNING) and (text := message.removeprefix(_WARNING)) not in known:
            warnings.warn(text, WayfieldWarning, stacklevel=stacklevel)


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


def _input_word(key: str, value: Any, flag: str, held: dict[str, Held]) -> str:
    """What is no file is added to `held`."""
    if isinstance(value, Held):
        name = f"<{key}>" if f"<{key}>" not in held else f"<{key} {len(held)}>"
        held[name] = value
        return flag + name
    if not isinstance(value, _NAMES):
        raise TypeError(
            f"{key} cannot be of type {type(value).__name__}; "
            "give a file, or wrap an array in a Map, VoxelMap or Scans"
        )
    return flag + anchored(key if flag else "map", value)


class Call(NamedTuple):
    """A command's words, and what stands in for its files. It can be run again, in any process."""

    words: tuple[str, ...]
    held: dict[str, Held]

    def plus(self, *words: str) -> "Call":
        return Call((*self.words, *words), self.held)

    def with_input(self, key: str, value: Any, flag: str = "") -> "Call":
        held = dict(self.held)
        return Call((*self.words, _input_word(key, value, flag, held)), held)

    def with_options(self, options: Mapping[str, Any], known: type) -> "Call":
        words, held, kinds = list(self.words), dict(self.held), known.__annotations__
        for key, value in options.items():
            if key not in kinds:
                raise TypeError(f"{words[0]} has no option {key!r}; it has {', '.join(kinds)}")
            flag = "--" + key.replace("_", "-")
            if value is None:
                continue
            if kinds[key] is bool:
                if not isinstance(value, bool | np.bool_):
                    raise InputError(f"{key} is {value!r}, but must be True or False")
                words += [flag] if value else []
            elif key in _REPEATED:
                items = value if isinstance(value, Sequence) and not isinstance(value, str) else [value]
                words += [_input_word(key, item, flag + "=", held) for item in items]
            elif type(value) not in _PLAIN and isinstance(value, _NAMES) and key not in _POSES:
                words.append(_input_word(key, value, flag + "=", held))
            else:
                words.append(f"{flag}={numbers_text(key, value, ends_in_heading=key in _POSES)}")
        return Call(tuple(words), held)

    def without_output(self) -> "Call":
        words = tuple(word for word in self.words if not word.startswith(("--output=", "--no-report")))
        return Call(words, self.held)

    def run(self, *, wants_planner: bool = False, check: Callable[[str], None] | None = None) -> Answer:
        """`check` sees the summary before any file is put in place. A run with one does not warn."""
        answer = Answer(*_core.run(self.words, self.held, wants_planner, check))
        if check is None:
            warn_of(answer.messages)
        return answer
