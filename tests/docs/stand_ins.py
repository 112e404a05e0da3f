"""The commands of the manual that the suite cannot run, and what checks each of them instead."""

import re
import subprocess
from collections.abc import Callable

from manual import ROOT


def holds(file: str, *patterns: str) -> None:
    for pattern in patterns:
        assert re.search(pattern, (ROOT / file).read_text()), f"{file} no longer has {pattern}"


def run_by(file: str, *patterns: str) -> Callable[[str], None]:
    return lambda _: holds(file, *patterns)


def dry_run(command: str) -> None:
    subprocess.run([*command.split(), "--dry-run"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def step_of_ci(command: str) -> None:
    holds(".ci/run", rf"for target in (.* )?{command.split()[1]}[ ;]")


def benchmark(command: str) -> None:
    """CI builds it, but a run takes minutes and needs real data."""
    step_of_ci("make bench-build")
    section = re.search(r"(?:BENCH_ARGS=|wayfield_bench )(\S+)", command)
    assert section, "name a section"
    holds("bench/main.cpp", f'"{section[1]}"')
    assert all((ROOT / script).exists() for script in re.findall(r"\S+\.py", command))


def packages_of_the_makefile(command: str) -> None:
    listed = re.search(r"BUILD_PACKAGES :=((?:.*\\\n)*.*)", (ROOT / "Makefile").read_text())
    assert listed
    not_for_pip = {"\\", "ccache", "cyclonedds-dev", "cyclonedds-tools"}
    difference = set(command.split()[3:]) ^ (set(listed[1].split()) - not_for_pip)
    assert not difference, f"the Makefile differs in {difference}"


def known_topic(command: str) -> None:
    """There is no ROS here. tests/ros2 sends and reads each topic through another DDS."""
    topic = re.search(r" /(\S+)(?: \w+/msg/(\w+))?", command)
    assert topic
    holds("apps/ros2/topics.hpp", f'"{topic[1]}", Type::k{topic[2] or ""}')


STAND_INS: dict[str, Callable[[str], None]] = {
    r"make (demo|test-all|lint)": step_of_ci,
    # `make demo` begins with the first, and `make test-all` is the second with more options.
    r"make|make test": dry_run,
    # Each takes longer than all of CI.
    r"make (sanitize|vectors|fuzz|compilers)": dry_run,
    r"make deb|sudo apt install \./build/packages/\*\.deb": run_by(
        "tests/install/test_deb.py", "cpack", "apt-get"
    ),
    r"make wheel|pip install \.": run_by("tests/install/test_pip.py", '"pip", "wheel"', '"pip", "install"'),
    r"sudo cmake --install build": run_by("tests/install/test_cmake_install.py", '"--install", BUILD'),
    r"sudo apt install g\+\+ .*": packages_of_the_makefile,
    r"make bench .*|build/bin/wayfield_bench .*": benchmark,
    # It downloads a peer that only this script needs.
    r"micromamba create .* casadi=3\.7 python": run_by("bench/fatrop/compare.py", "casadi|CasADi"),
    r"ros2 topic (pub|echo) .*": known_topic,
}


def stand_in_for(command: str) -> Callable[[str], None] | None:
    return next((check for pattern, check in STAND_INS.items() if re.fullmatch(pattern, command)), None)
