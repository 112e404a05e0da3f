import subprocess
import sys

import dask_campaign
import drive_in_mujoco
import numpy as np
from conftest import ROOT, untimed

import wayfield


def test_the_driver_passes_an_unmapped_crate_in_mujoco():
    outcome = drive_in_mujoco.drive()
    assert (outcome.state, outcome.contacts) == ("arrived", 0)
    assert outcome.miss <= 0.2


def test_mujoco_counts_a_contact_when_the_driver_is_blind():
    assert drive_in_mujoco.drive(sees=False).contacts > 0


def test_dask_gives_what_a_serial_campaign_does(errand):
    # The files that `errand` was read from are gone.
    with dask_campaign.local_client() as client:
        spread = dask_campaign.campaign(client, errand, range(4))
    assert untimed([run.runs[0] for run in spread]) == untimed(wayfield.simulate(errand, runs=4).runs)
    np.testing.assert_array_equal(spread[3].trace, wayfield.simulate(errand, seed=3).trace)
    assert spread[0].summary["length_m"] != spread[1].summary["length_m"]
    assert spread[0].ok
    assert spread[0].picture().startswith(b"\x89PNG")


def test_the_stubs_match_the_module(tmp_path):
    subprocess.run(
        [
            sys.executable,
            "-m",
            "mypy.stubtest",
            "--ignore-disjoint-bases",
            "--allowlist",
            ROOT / "python/tests/stub_allowlist.txt",
            "wayfield._core",
        ],
        cwd=tmp_path,
        check=True,
    )
