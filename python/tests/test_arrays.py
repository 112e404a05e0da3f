"""Arrays and options are read as they were meant, or refused."""

import math
import pickle

import numpy as np
import pytest

import wayfield

ENDS = (1.0, 1.0), (7.0, 1.0)


def test_a_route_goes_round_the_wall_of_an_array(room):
    route = wayfield.plan(room, *ENDS, radius=0, preferred_clearance=0)
    assert route.length == pytest.approx(math.hypot(2, 2) + 0.2 + math.hypot(3.8, 2), rel=0.02)


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        lambda cells: np.repeat(cells, 2, axis=1)[:, ::2],
        lambda cells: cells[::-1].copy()[::-1],
        lambda cells: (100 * cells).astype(">i4"),
        lambda cells: 100.0 * cells,
        lambda cells: cells.tolist(),
    ],
)
def test_any_layout_gives_the_same_map(room_cells, form):
    np.testing.assert_array_equal(wayfield.Map(form(room_cells), 0.1).cells, 100 * room_cells)


@pytest.mark.parametrize(
    "cells",
    [
        [[0, 1]],
        [[0, 255]],
        [[0, 356]],
        [[0, math.nan]],
        [0, 0],
        [[[0]]],
        [[]],
        [["0"]],
        [[0], [0, 0]],
        np.ma.zeros((2, 2)),
    ],
)
def test_doubtful_cells_are_refused(cells):
    with pytest.raises(wayfield.InputError):
        wayfield.Map(cells, 0.1)


@pytest.mark.parametrize(("kind", "shape"), [(wayfield.Map, (9, 75)), (wayfield.VoxelMap, (3, 3, 75))])
def test_each_byte_of_an_array_is_read_and_checked(kind, shape):
    chance = np.random.default_rng(0)
    runs = np.repeat(chance.choice(np.int8([0, 100, -1]), 675), chance.geometric(0.1, 675))
    cells = runs[:675].reshape(shape)
    np.testing.assert_array_equal(kind(cells, 0.1).cells, cells)
    np.testing.assert_array_equal(kind(cells.view(bool), 0.1).cells, 100 * (cells != 0))
    for place in range(cells.size):
        doubtful = cells.copy()
        doubtful.flat[place] = 1
        with pytest.raises(wayfield.InputError, match="but one is 1;"):
            kind(doubtful, 0.1)


def test_a_map_keeps_its_frame_and_unknown_cells(tmp_path):
    made = wayfield.Map([[0, 100, -1], [0, 0, 0]], 0.25, (1, -2, 0.5))
    made.save(tmp_path / "map.yaml")
    for copy in (pickle.loads(pickle.dumps(made)), wayfield.Map.load(tmp_path / "map.yaml")):
        assert (copy.cells.tolist(), copy.resolution, copy.origin) == (
            [[0, 100, -1], [0, 0, 0]],
            0.25,
            (1, -2, 0.5),
        )
    assert made._repr_png_().startswith(b"\x89PNG")


def test_voxels_are_indexed_by_z_then_y_then_x():
    cells = np.zeros((20, 10, 40), dtype=bool)
    cells[:12, :, 20] = True
    voxels = pickle.loads(pickle.dumps(wayfield.VoxelMap(cells, 0.1, (10, 0, 0))))
    np.testing.assert_array_equal(voxels.cells, 100 * cells)
    ends = (10.5, 0.5, 0.5), (13.5, 0.5, 0.5)
    planner = wayfield.Planner(voxels, radius=0.1)
    route = planner.plan(*ends)
    assert route.path[:, 2].max() >= 1.3
    np.testing.assert_array_equal(wayfield.plan(voxels, *ends, radius=0.1).path, route.path)
    np.testing.assert_array_equal(planner.plan_many([ends[0] + ends[1]])[0].path, route.path)
    assert "<html" in route.report()


def test_a_mask_from_an_array_closes_the_way(room):
    route = wayfield.plan(room, *ENDS, radius=0.1, keep_out=[wayfield.Map([[True]], 2.5, (3, 2.5))])
    assert (route.ok, route.status, route.path.shape) == (False, "unreachable", (0, 3))
    assert route.reason


@pytest.mark.parametrize(
    "start", [[1, 1], np.array([1, 1], ">f4"), np.array([1, 9, 1])[::2], (1.0, np.int8(1))]
)
def test_a_planner_takes_a_place_in_any_form(room, start):
    route = pickle.loads(pickle.dumps(wayfield.Planner(room, radius=0.2))).plan(start, (7, 1, 1.0))
    np.testing.assert_allclose(
        route.path, wayfield.plan(room, start, (7, 1, 1.0), radius=0.2).path, atol=1e-12
    )
    assert route.picture().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "start",
    [(1.0,), (1.0, 1.0, 0.0, 0.0), (1.0, math.nan), "1,1", [[1, 1]], (1j, 1), (True, True), np.ma.ones(2)],
)
def test_a_bad_place_is_refused(room, start):
    with pytest.raises(wayfield.InputError):
        wayfield.Planner(room, radius=0.2).plan(start, ENDS[1])
    with pytest.raises(wayfield.InputError):
        wayfield.plan(room, start, ENDS[1], radius=0.2)


@pytest.mark.parametrize(
    "rows", [np.ones((2, 5)), np.ones((2, 6)), np.ones((0, 4)), np.ones(4), [[1, 1, 7, math.inf]]]
)
def test_bad_queries_are_refused(room, rows):
    with pytest.raises(wayfield.InputError, match="queries"):
        wayfield.Planner(room, radius=0.2).plan_many(rows)
    with pytest.raises(wayfield.InputError, match="queries"):
        wayfield.plan(room, queries=rows, radius=0.2)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"radius": -1}, ValueError, "radius is -1"),
        ({"radius": True}, ValueError, "must be a number"),
        ({"radius": 0.2, "allow_unknown": "no"}, ValueError, "True or False"),
        ({"radius": 0.2, "drift": 0.1}, ValueError, "needs a 3D map"),
        ({"vehicle": "missing.yaml"}, ValueError, "missing.yaml: there is no such file"),
        ({"vehicle": ""}, ValueError, "empty"),
        ({"raduis": 0.2}, TypeError, "no option 'raduis'"),
    ],
)
def test_a_bad_option_is_named(room, options, error, words):
    with pytest.raises(error, match=words):
        wayfield.plan(room, *ENDS, **options)


def test_a_scenario_names_its_bad_key():
    with pytest.raises(wayfield.InputError, match=r"^[^/]*time_limit"):
        wayfield.Scenario(vehicle="jackal", start={"position": [0, 0]}, goals=[[1, 0]], time_limit=math.nan)


def test_a_result_is_not_saved_once_its_map_has_changed(room, room_cells, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    room.save("map.yaml")
    route = wayfield.plan("map.yaml", *ENDS, radius=0.2, output="first")
    monkeypatch.chdir("first")
    wayfield.plan(room, *ENDS, radius=0.2)  # Only the latest result keeps its planner.
    route.save("second", no_report=True)
    saved = (tmp_path / "first/route.csv").read_text()
    assert (tmp_path / "first/second/route.csv").read_text() == saved
    wayfield.Map(room_cells[::-1], 0.1).save(tmp_path / "map.yaml")
    with pytest.raises(wayfield.InputError, match="another result"):
        route.save(".")
    assert (tmp_path / "first/route.csv").read_text() == saved
