"""Maps, from files and from arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfield import _core
from wayfield._errors import InputError
from wayfield._types import File, Numbers, Pose, encoded

FREE = 0
OCCUPIED = 100
UNKNOWN = -1

_RULE = "cells must be booleans that are True where occupied, or 0 (free), 100 (occupied) and -1 (unknown)"


def _refuse_others(array: NDArray[Any]) -> None:
    """A 1 or a 255 may mean a wall or open floor, so no threshold is guessed."""
    for piece in np.array_split(array.ravel("K"), 1 + array.size // 250_000):  # Each fits in the cache.
        is_other = (piece != FREE) & (piece != OCCUPIED) & (piece != UNKNOWN)
        if is_other.any():
            raise InputError(f"{_RULE}, but one is {piece[is_other][0]}; compare them, as in `cells > 0.5`")


def _made_by(
    make: Callable[..., _core.Input | None], cells: ArrayLike, resolution: float, origin: Numbers
) -> _core.Input:
    if np.ma.isMaskedArray(cells):
        raise InputError(f"{_RULE}, with no mask")
    try:
        array = np.asarray(cells)
    except ValueError as error:
        raise InputError(f"{_RULE}, in rows of one length") from error
    if array.dtype.kind not in "biuf":
        raise InputError(f"{_RULE}, but they are of type {array.dtype}")
    is_mask = array.dtype.kind == "b"
    if not is_mask and array.dtype != np.int8:
        _refuse_others(array)
        array = array.astype(np.int8)
    made = make(array.view(np.int8), is_mask, resolution, origin)
    if made is None:
        _refuse_others(array)
        raise InputError("cells changed while they were read")
    return made


class Grid:
    """What maps in 2D and 3D share."""

    _input: _core.Input

    @property
    def cells(self) -> NDArray[np.int8]:
        """A read-only copy, of FREE, OCCUPIED and UNKNOWN. To change a map, make a new one."""
        cells = _core.cells_of(self._input)
        cells.flags.writeable = False
        return cells

    @property
    def resolution(self) -> float:
        """The side of a cell, in metres."""
        return _core.frame_of(self._input)[0]

    @property
    def origin(self) -> Pose:
        """The low corner of the first cell: (x, y, heading) in 2D, and (x, y, z) in 3D."""
        return _core.frame_of(self._input)[1]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cells, self.resolution, self.origin)


class Map(Grid):
    """A 2D map, from a copy of `cells[y, x]`.

    As in a ROS OccupancyGrid, row 0 is the bottom one, so flip an image with `image[::-1]`. Cells are
    booleans that are True where occupied, or FREE, OCCUPIED and UNKNOWN.
    """

    def __init__(self, cells: ArrayLike, resolution: float, origin: Numbers = (0.0, 0.0)) -> None:
        self._input = _made_by(_core.grid_of, cells, resolution, origin)

    @staticmethod
    def load(path: File) -> "Map":
        """Reads a ROS map's YAML file, or a Moving AI .map."""
        return map_of(_core.load_grid(encoded(path)))

    def save(self, path: File) -> None:
        """Writes a ROS map's YAML file, and its image beside it."""
        _core.save_grid(self._input, encoded(path))

    def _repr_png_(self) -> bytes:
        return _core.grid_picture(self._input)


class VoxelMap(Grid):
    """A 3D map, from a copy of `cells[z, y, x]`, which have the values of a Map's."""

    def __init__(self, cells: ArrayLike, resolution: float, origin: Numbers = (0.0, 0.0, 0.0)) -> None:
        self._input = _made_by(_core.voxels_of, cells, resolution, origin)

    @staticmethod
    def load(path: File, resolution: float | None = None) -> "VoxelMap":
        """Reads a .bt, .ot, .pcd, .ply, .3dmap or YAML of boxes. `resolution` is for clouds and boxes."""
        voxels = VoxelMap.__new__(VoxelMap)
        voxels._input = _core.load_voxels(encoded(path), resolution)
        return voxels


def map_of(grid: _core.Input) -> Map:
    made = Map.__new__(Map)
    made._input = grid
    return made


def grid_of(map: Map | File) -> _core.Input:
    return (map if isinstance(map, Map) else Map.load(map))._input
