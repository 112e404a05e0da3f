"""Each function gives what its command gives."""

import json
import math
import os
import pickle
import re
import subprocess

import numpy as np
import pytest
from conftest import EXAMPLES, table, untimed

import wayfield
from wayfield import _options

ORCHARD = EXAMPLES / "orchard/map.yaml"
WORKSHOP = EXAMPLES / "room/room.yaml"
FIELD = EXAMPLES / "farm/field.geojson"


@pytest.mark.parametrize("name", ["plan", "simulate", "map", "localize", "survey", "calibrate"])
def test_the_keywords_are_the_flags(name):
    text = subprocess.check_output([os.environ["WAYFIELD_PROGRAM"], name, "--help"], text=True)
    flags = {flag.replace("-", "_") for flag in re.findall(r"^  (?:-\w,)?--([\w-]+)", text, re.MULTILINE)}
    # Those of a live ROS 2 robot, those that a Scenario holds, and what the functions take as arguments.
    for group in re.findall(
        r"^\w[^\n]*(?:ROS 2|no scenario)[^\n]*:\n(.*?)\n\n", text, re.MULTILINE | re.DOTALL
    ):
        flags -= {flag.replace("-", "_") for flag in re.findall(r"^  --([\w-]+)", group, re.MULTILINE)}
    flags -= {"help", "version", "json", "from", "to", "via", "queries"}
    assert flags == set(getattr(_options, f"{name.title()}Options").__annotations__)


def test_plan(command):
    mask = EXAMPLES / "orchard/keep_out.yaml"
    route = wayfield.plan(
        ORCHARD, (7, 11, math.pi / 2), (73, 19), via=[(30, 26)], vehicle="tracked", keep_out=[mask]
    )
    places = ["--from", "7,11,90", "--via", "30,26", "--to", "73,19"]
    out = command(route, "plan", ORCHARD, *places, "--vehicle", "tracked", "--keep-out", mask)
    np.testing.assert_array_equal(route.trajectory, table(out / "route.csv")[:, :7])
    assert pickle.loads(pickle.dumps(route))._repr_png_() == (out / "route.png").read_bytes()


def test_plan_in_3d(command):
    route = wayfield.plan(WORKSHOP, (0.6, 0.6, 0.5), (7.3, 0.6, 0.5), vehicle="crazyflie", flights=100)
    places = ["--from", "0.6,0.6,0.5", "--to", "7.3,0.6,0.5"]
    out = command(route, "plan", WORKSHOP, *places, "--vehicle", "crazyflie", "--flights", 100)
    assert route.path.tolist() == route.summary["path"]
    np.testing.assert_allclose(route.trajectory[-1], table(out / "trajectory.csv")[-1])
    assert route._repr_png_() is None
    assert route._repr_html_().startswith("<iframe")


def test_a_batch(command, tmp_path):
    rows = [[7, 11, 73, 19], [7, 11, -500, 0], [30, 26, 11.5, 26]]
    queries = tmp_path / "queries.csv"
    np.savetxt(queries, rows, delimiter=",", header="start_x,start_y,goal_x,goal_y", comments="")
    batch = wayfield.plan(ORCHARD, queries=queries, radius=0.3)
    out = command(batch, "plan", ORCHARD, "--queries", queries, "--radius", 0.3)
    lines = [json.loads(line) for line in (out / "answers.jsonl").read_text().splitlines()]
    assert [untimed(route.summary) for route in batch.routes] == untimed(lines)
    assert batch.reason == "1 of 3 queries have no route"
    for routes in (
        wayfield.plan(ORCHARD, queries=rows, radius=0.3).routes,
        wayfield.Planner(ORCHARD, radius=0.3).plan_many(rows),
    ):
        assert [route.path.tolist() for route in routes] == [line.get("path", []) for line in lines]


def test_simulate(command, room, tmp_path):
    room.save(tmp_path / "room.yaml")
    scenario = tmp_path / "scenario.yaml"
    scenario.write_text(
        "{vehicle: jackal, world: room.yaml, start: {position: [1, 1], heading_deg: 90}, goals: [[2, 4]]}"
    )
    result = wayfield.simulate(scenario, seed=5, runs=2)
    out = command(result, "simulate", scenario, "--seed", 5, "--runs", 2)
    np.testing.assert_allclose(result.trace, table(out / "trace.csv"), atol=1e-6)
    np.testing.assert_array_equal(result.built_map.cells, wayfield.Map.load(out / "built_map.yaml").cells)
    assert [run["seed"] for run in result.runs] == [5, 6]


def test_simulate_a_flight(command, tmp_path):
    scenario = tmp_path / "scenario.yaml"
    survey = f"{{area: {FIELD}, altitude: 100, spacing: 60, swath: 75}}"
    scenario.write_text(
        f"{{vehicle: fixed-wing, survey: {survey}, wind: {{from_deg: 250, speed: 5}}, time_limit: 15}}"
    )
    result = wayfield.simulate(scenario, seed=2, turns="shortest")
    out = command(result, "simulate", scenario, "--seed", 2, "--turns", "shortest")
    np.testing.assert_allclose(result.trace, table(out / "trace.csv"), atol=1e-6)
    assert (result.status, result.ok) == ("time_limit", False)
    copy = pickle.loads(pickle.dumps(wayfield.Scenario.load(scenario)))
    np.testing.assert_array_equal(wayfield.simulate(copy, seed=2, turns="shortest").trace, result.trace)


@pytest.fixture
def drive():
    """Times, poses and ranges of a drive in an empty room of 8 by 5 m."""
    times = np.arange(60) / 10
    poses = np.column_stack([2 + 0.5 * times, 2 + 0 * times, 0.05 * times])
    angles = poses[:, 2:] + np.radians(np.arange(-90, 91))
    with np.errstate(divide="ignore"):
        to_side = np.where(np.cos(angles) > 0, 8 - poses[:, :1], poses[:, :1]) / abs(np.cos(angles))
        to_end = np.where(np.sin(angles) > 0, 5 - poses[:, 1:2], poses[:, 1:2]) / abs(np.sin(angles))
    return times, poses, np.minimum(to_side, to_end)


def test_map_and_localize(command, drive, tmp_path):
    log = tmp_path / "drive.log"
    with log.open("w") as file:
        for time, pose, ranges in zip(*drive, strict=True):
            print("FLASER", len(ranges), *ranges, *pose, *pose, 100 + time, "robot", time, file=file)
    mapped = wayfield.map(log, resolution=0.1)
    out = command(mapped, "map", log, "--resolution", 0.1)
    np.testing.assert_allclose(mapped.trajectory[:, :3], np.loadtxt(out / "trajectory.tum")[:, :3], atol=1e-6)
    assert pickle.loads(pickle.dumps(mapped))._repr_png_() == (out / "trajectory.png").read_bytes()

    site = tmp_path / "site.yaml"
    mapped.map.save(site)
    start = mapped.trajectory[0, 1:]
    found = wayfield.localize(site, log, start=start)
    command(found, "localize", site, log, f"--start={start[0]},{start[1]},{math.degrees(start[2])}")
    assert found.certainty[-1, 0] == 1


def test_map_and_localize_from_arrays(drive):
    times, poses, ranges = drive
    scans = wayfield.Scans(
        times, ranges, first_angle=-math.pi / 2, angle_step=math.pi / 180, max_range=20, odometry=poses
    )
    walls = wayfield.Map(
        np.pad(np.zeros((100, 160), dtype=bool), 1, constant_values=True), 0.05, (-0.05, -0.05)
    )
    found = wayfield.localize(walls, pickle.loads(pickle.dumps(scans)), start=poses[0])
    np.testing.assert_allclose(found.trajectory[-1, 1:], poses[-1], atol=0.1)
    way = wayfield.map(scans).trajectory
    assert math.dist(way[0, 1:3], way[-1, 1:3]) == pytest.approx(2.95, abs=0.05)
    with pytest.raises(wayfield.InputError, match="no_odom is for a recording's file"):
        wayfield.map(scans, no_odom=True)


def test_survey(command):
    with pytest.warns(wayfield.WayfieldWarning):
        result = wayfield.survey(FIELD, altitude=100, spacing=60, vehicle="fixed-wing", wind=(250, 6))
    out = command(
        result,
        "survey",
        FIELD,
        "--altitude",
        100,
        "--spacing",
        60,
        "--vehicle",
        "fixed-wing",
        "--wind",
        "250,6",
    )
    (sortie,) = pickle.loads(pickle.dumps(result)).sorties
    np.testing.assert_allclose(
        sortie.track[[0, -1], 1:3], table(out / "route.csv")[[0, -1], 1:3], rtol=0, atol=1e-8
    )


def test_calibrate(command, tmp_path):
    log = tmp_path / "flight.csv"
    time = np.arange(0, 120, 0.2)
    forward, up = 5 - 5 * np.cos(time / 6), np.sin(time / 4)
    columns = [time, forward, 0 * time, up, 450 + 30 * up + forward**2 / 4]
    np.savetxt(log, np.column_stack(columns), delimiter=",", header="time,vx,vy,vz,drain", comments="")
    with pytest.warns(wayfield.WayfieldWarning):
        result = wayfield.calibrate(log, vehicle="m100", column=["power=drain:W"], z_axis="up")
    command(result, "calibrate", log, "--vehicle", "m100", "--column", "power=drain:W", "--z-axis", "up")
    assert result.summary["hover_power_w"] == pytest.approx(450, rel=0.15)
