"""What every job's result can do."""

import html
import json
import math
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from wayfield._call import Answer, Call, warn_of
from wayfield._core import Saver
from wayfield._errors import InputError
from wayfield._types import File, encoded

# To save a plan takes its map and its planner, which are too large for every result to keep.
latest_plan: "WeakKeyDictionary[Result, Saver | None]" = WeakKeyDictionary()


def _agrees(first: Any, again: Any) -> bool:
    """Whether a job gave the same again, but for timings, settings and the warnings that writing adds."""
    if isinstance(first, dict) and isinstance(again, dict):
        keys = (key for key in first if key not in ("settings", "warnings", "compute_s") and "_ms" not in key)
        return all(_agrees(first[key], again.get(key)) for key in keys)
    if isinstance(first, list) and isinstance(again, list):
        return len(first) == len(again) and all(map(_agrees, first, again))
    if isinstance(first, float) and isinstance(again, float):
        return math.isclose(first, again, rel_tol=1e-9, abs_tol=1e-9)
    return bool(first == again)


class Result:
    """A job's outcome. No solution is not an error: check `ok`. It pickles, and shows in a notebook."""

    _save: Saver | None = None

    def __init__(self, call: Call, answer: Answer) -> None:
        self._save = answer.save
        self._call = call.without_output()
        self._json = answer.summary
        self._failure = answer.failure

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What the command writes to summary.json."""
        return dict(json.loads(self._json))

    @property
    def status(self) -> str:
        """The summary's word for the outcome, such as "ok", "unreachable" or "arrived"."""
        return str(self.summary["status"])

    @property
    def ok(self) -> bool:
        """Whether the command would exit with 0."""
        return not self.reason

    @property
    def reason(self) -> str:
        """Why it failed; empty if it did not."""
        return self._failure

    def save(self, output: File, *, no_report: bool = False) -> None:
        """Writes the files, the summary and the report, as `-o` does.

        A pickled result does its job again to record it, as does any result of planning but the latest of
        `plan`. That raises InputError, and writes nothing, if the outcome is not the same, as when an input
        file has changed.
        """
        save = self._save or latest_plan.get(self)
        if messages := save(encoded(output), no_report) if save else self._save_anew(output, no_report):
            warn_of(messages, known=self.summary.get("warnings", ()), stacklevel=3)

    def _save_anew(self, output: File, no_report: bool) -> list[str]:
        def check(summary: str) -> None:
            if not _agrees(self.summary, json.loads(summary)):
                raise InputError(
                    "the job gave another result when it was done again to be saved, "
                    "as its files have changed or it is threaded; give it output=DIR"
                )

        call = self._repeat().with_input("output", output, "--output=")
        return (call.plus("--no-report") if no_report else call).run(check=check).messages

    def picture(self) -> bytes | None:
        """The PNG that `save` writes; None for a job that has only its report."""
        name = self._picture_file()
        return self._saved(name) if name else None

    def report(self) -> str:
        """The HTML page that `save` writes."""
        return self._saved("report.html").decode()

    def _picture_file(self) -> str | None:
        return None

    def _repeat(self) -> Call:
        return self._call

    def _saved(self, name: str) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.save(folder, no_report=name != "report.html")
            return (Path(folder) / name).read_bytes()

    def _repr_png_(self) -> bytes | None:
        return self.picture()

    def _repr_html_(self) -> str | None:
        if self._picture_file():
            return None
        page = html.escape(self.report())
        return f'<iframe sandbox="allow-scripts" width="100%" height="640" srcdoc="{page}"></iframe>'

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_save"}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.status}{', as ' + self.reason if self.reason else ''}>"
