"""Reads the pages of the manual."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    language: str
    text: str
    line: int


def blocks_of(page: Path, *languages: str) -> list[Block]:
    """Those in these languages, or all."""
    text = page.read_text()
    blocks = [
        Block(found[1], found[2], text.count("\n", 0, found.start(2)) + 1) for found in FENCE.finditer(text)
    ]
    return [block for block in blocks if not languages or block.language in languages]


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text())


def commands_of(page: Path) -> list[str]:
    """Each on one line, without its comment."""
    text = "".join(block.text for block in blocks_of(page, "sh")).replace("\\\n", " ")
    commands = re.split(r"\n|&&|;", re.sub(r"(^| )#.*", "", text, flags=re.MULTILINE))
    return [" ".join(command.split()) for command in commands if command.strip()]


def samples_of(page: Path) -> dict[str, str]:
    """The sample files, by the name on the first line of each."""
    samples = {}
    for block in blocks_of(page, "yaml", "csv"):
        name = re.match(r"# (\w+\.\w+)\n", block.text)
        assert name, f"{page}:{block.line}: a sample must begin with '# NAME'"
        samples[name[1]] = block.text
    return samples
