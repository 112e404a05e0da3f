"""Results are saved whole, and without doing their job again."""

import contextlib
import resource
import shutil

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
