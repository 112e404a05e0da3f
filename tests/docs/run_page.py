"""Runs one language's blocks of a page, in order, in a scratch folder with a copy of examples/.

run_page.py PAGE WAYFIELD sh
run_page.py PAGE WAYFIELD cpp PROGRAM_MADE_FROM_THE_PAGE
run_page.py PAGE WAYFIELD python INTERPRETER
"""

import contextlib
import fcntl
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from manual import ROOT, blocks_of, commands_of, samples_of
from stand_ins import stand_in_for

TIME_LIMIT = 600  # s; only a hang takes anything like this long
RUNS_AS_IT_STANDS = re.compile(r"wayfield .*|export PATH=\S+|kill \$!")
# With no robot, the node is ended once it says that it waits for one. It then has no map to save.
PRELUDE = """
set -euxo pipefail
with_no_robot() (
  expected=$1
  shift
  "$@" >node.log 2>&1 &
  until grep -qs waiting node.log; do kill -0 $! || { cat node.log; exit 1; }; sleep 0.05; done
  kill $!
  wait $! && code=0 || code=$?
  rm node.log
  [ $code = $expected ]
)
"""


def own_dds_domain() -> int:
    """One that no other test on this host has, by the locks of tests/ros2/processes.hpp."""
    for domain in range(60, 101):
        lock = os.open(Path(tempfile.gettempdir(), f"wayfield-domain-{domain}"), os.O_CREAT | os.O_RDONLY)
        with contextlib.suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return domain
    sys.exit("Every DDS domain is taken.")


def line_for(command: str) -> str:
    if check := stand_in_for(command):
        check(command)
        return ""
    assert RUNS_AS_IT_STANDS.fullmatch(command), f"no test runs `{command}`: see stand_ins.py"
    assert "--network" not in command, "the manual's commands must stay on loopback"
    if command.startswith("wayfield ros2") and not command.endswith("&"):
        return f"with_no_robot {int(' -o ' in command)} {command}"
    return f"{command}; wait $!" if command.startswith("kill") else command


def write_samples(page: Path, folder: Path) -> None:
    samples = samples_of(page)
    for name, text in samples.items():
        (folder / name).write_text(text)
    loaded = {word for command in commands_of(page) for word in command.split()}
    loaded |= {word for name in loaded & samples.keys() for word in samples[name].split()}
    assert samples.keys() <= loaded, f"no command loads {samples.keys() - loaded}"


def run(command: list[str], folder: Path) -> int:
    process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, start_new_session=True)
    try:
        return process.wait(TIME_LIMIT)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def run_page(page: Path, wayfield: Path, language: str, runner: list[str], folder: Path) -> int:
    shutil.copytree(ROOT / "examples", folder / "examples")
    write_samples(page, folder)
    if language == "cpp":
        return run(runner, folder)
    if language == "python":
        return run([*runner, "-c", "\n".join(block.text for block in blocks_of(page, "python"))], folder)
    os.environ["PATH"] = f"{wayfield.parent}:{os.environ['PATH']}"
    os.environ["ROS_DOMAIN_ID"] = str(own_dds_domain())
    return run(["bash", "-c", "\n".join([PRELUDE, *map(line_for, commands_of(page))])], folder)


if __name__ == "__main__":
    page, wayfield, language, *runner = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(run_page(Path(page), Path(wayfield).absolute(), language, runner, Path(scratch)))
