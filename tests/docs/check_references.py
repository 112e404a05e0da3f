"""Checks that whatever the manual names exists: check_references.py WAYFIELD."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from manual import PAGES, ROOT, blocks_of, commands_of, prose_of
from stand_ins import STAND_INS

FLAG = re.compile(r"(?<![\w-])--[a-z][a-z0-9-]*")
FLAGS_OF_CMAKE_AND_PIP = {"--install", "--prefix", "--component", "--no-build-isolation", "--config-settings"}
# tests/install builds a project with the lines of the cmake block. A text block holds no code.
LANGUAGES = {"sh", "cpp", "python", "yaml", "csv", "cmake", "text"}
SOURCE_FOLDERS = ("apps", "bench", "cmake", "examples", "python", "src", "tests", "tools")


def code_in(page: Path) -> str:
    """What its prose sets in backticks, a piece on each line."""
    return "\n".join(re.findall(r"`([^`]+)`", prose_of(page)))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link: str, start: Path) -> bool:
    name, _, anchor = link.partition("#")
    target = start.parent / name if name else start
    return target.exists() and (not anchor or anchor in anchors_of(target))


def links_of(page: Path) -> list[str]:
    return re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose_of(page))


def broken_links() -> Iterator[str]:
    for page in PAGES:
        yield from (f"{page}: no {link}" for link in links_of(page) if not resolves(link, page))
    linked = {(page.parent / link.partition("#")[0]).resolve() for page in PAGES for link in links_of(page)}
    yield from (f"nothing links to {file}" for file in ROOT.glob("docs/**/*.*") if file not in linked)


def broken_links_from_sources() -> Iterator[str]:
    files = [file for folder in SOURCE_FOLDERS for file in (ROOT / folder).rglob("*") if file.is_file()]
    for file in [*files, ROOT / "CHANGELOG.md"]:
        for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", file.read_text(errors="ignore")):
            if not resolves(link, ROOT / "README.md"):
                yield f"{file}: no {link}"


def unknown_flags(wayfield: str) -> Iterator[str]:
    def help_of(*command: str) -> str:
        return subprocess.run(
            [wayfield, *command, "--help"], check=True, capture_output=True, text=True
        ).stdout

    commands = re.findall(r"^  (\w+)  ", help_of().split("Commands:")[1], re.MULTILINE)
    known = FLAGS_OF_CMAKE_AND_PIP.union(*(FLAG.findall(help_of(command)) for command in commands))
    for page in PAGES:
        yield from (f"{page}: no flag {flag}" for flag in set(FLAG.findall(code_in(page))) - known)


def unknown_names() -> Iterator[str]:
    makefile = (ROOT / "Makefile").read_text()
    for page in PAGES:
        for target in re.findall(r"^make ([\w-]+)", code_in(page), re.MULTILINE):
            if f"\n{target}:" not in makefile:
                yield f"{page}: no make target {target}"
        for path in re.findall(rf"^(?:{'|'.join(SOURCE_FOLDERS)})/\S+", code_in(page), re.MULTILINE):
            if not (ROOT / path).exists():
                yield f"{page}: no {path}"


def unrun_blocks() -> Iterator[str]:
    for page in PAGES:
        for block in blocks_of(page):
            if block.language not in LANGUAGES:
                yield f"{page}:{block.line}: no test runs a block of '{block.language}'"
    commands = [command for page in PAGES for command in commands_of(page)]
    for pattern in STAND_INS:
        if not any(re.fullmatch(pattern, command) for command in commands):
            yield f"no command needs the stand-in for {pattern}"


if __name__ == "__main__":
    checks = [
        broken_links(),
        broken_links_from_sources(),
        unknown_flags(sys.argv[1]),
        unknown_names(),
        unrun_blocks(),
    ]
    sys.exit("\n".join(finding for check in checks for finding in check) or 0)
