import os
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wayfield._errors import InputError

File: TypeAlias = str | os.PathLike[str]
Numbers: TypeAlias = Sequence[float] | NDArray[Any]
Rows: TypeAlias = Sequence[Numbers] | NDArray[Any]
Table: TypeAlias = NDArray[np.float64]
Pose: TypeAlias = tuple[float, float, float]


def name_of(text: File) -> str:
    name = os.fsdecode(text)
    if not name or "\0" in name:
        raise InputError(f"{text!r} cannot be a name, as it is empty or holds a null character")
    return name


def encoded(text: File) -> bytes:
    """As the library takes a name."""
    return os.fsencode(name_of(text))
