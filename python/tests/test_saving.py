"""Results are saved whole, and without doing their job again."""

import contextlib
import json
import pickle
import resource
import shutil

import numpy as np
import pytest
from conftest import EXAMPLES

import wayfield


@contextlib.contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_result_outlives_its_input(tmp_path):
    log = shutil.copy(EXAMPLES / "office/drive.log.bz2", tmp_path)
    mapped = wayfield.map(log)
    (tmp_path / "drive.log.bz2").unlink()
    mapped.save(tmp_path / "site")
    assert (wayfield.Map.load(tmp_path / "site/map.yaml").cells == mapped.map.cells).all()
    assert '"outcome":"Mapped"' in mapped.report()


@pytest.mark.parametrize(
    ("example", "options"),
    [
        ("orchard/map.yaml", {"start": (7, 11), "goal": (30, 26)}),
        ("orchard/map.yaml", {"start": (7, 11), "goal": (30, 26), "planner": "flow", "routes": 2}),
        ("orchard/map.yaml", {"queries": [[7, 11, -500, 0], [7, 11, 30, 26]]}),
        ("room/room.yaml", {"start": (0.6, 0.6, 0.5), "goal": (7.3, 0.6, 0.5), "flights": 100}),
        ("room/room.yaml", {"queries": [[0.6, 0.6, 0.5, 7.3, 0.6, 0.5]], "flights": 100}),
    ],
)
def test_the_latest_plan_is_saved_as_it_was_found(example, options, tmp_path):
    site = shutil.copytree((EXAMPLES / example).parent, tmp_path / "site") / example.split("/")[1]
    direct = tmp_path / "direct"
    wayfield.plan(site, radius=0.1, output=direct, **options)
    result = wayfield.plan(site, radius=0.1, **options)
    shutil.rmtree(site.parent)
    for out in (tmp_path / "first", tmp_path / "second"):
        result.save(out)
        # With the very same timings.
        assert result.summary.items() <= json.loads((out / "summary.json").read_text()).items()
        for path in direct.iterdir():
            if path.name == "answers.jsonl":
                lines = [json.loads(line) for line in (out / path.name).read_text().splitlines()]
                assert lines == [route.summary for route in pickle.loads(pickle.dumps(result)).routes]
            elif path.suffix in (".csv", ".png"):
                assert (out / path.name).read_bytes() == path.read_bytes(), path.name


def test_saving_warns_of_what_only_saving_finds(tmp_path):
    far = wayfield.VoxelMap(np.zeros((10, 10, 30), dtype=bool), 0.1, (1e6, 0, 0))
    route = wayfield.plan(far, (1e6 + 0.5, 0.5, 0.5), (1e6 + 2.5, 0.5, 0.5), radius=0.1)
    for result in (route, pickle.loads(pickle.dumps(route))):
        with pytest.warns(wayfield.WayfieldWarning, match="there is no crazyflie.csv"):
            result.save(tmp_path)


def test_a_full_disk_spoils_nothing(room, errand, tmp_path):
    route = wayfield.plan(room, (1, 1), (7, 1), radius=0.2)
    drive = wayfield.simulate(errand)
    pilot = wayfield.Pilot("fixed-wing", (0, 0, 0), [[0, 0], [300, 0], [300, 300]], spacing=60, swath=75)
    saves = [
        lambda: room.save(tmp_path / "room.yaml"),
        lambda: pilot.save_policy(tmp_path / "learned.json"),
        lambda: route.save(tmp_path),
        lambda: drive.save(tmp_path),
    ]
    for save in saves:
        save()
    earlier = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert set(earlier) >= {"room.png", "learned.json", "trace.csv"}
    assert "route.csv" not in earlier
    for save in saves:
        with pytest.raises(wayfield.InputError, match="the output cannot be written"), full_disk():
            save()
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == earlier
