"""Joins the C++ blocks of a page into one program: write_cpp.py PAGE SOURCE."""

import re
import sys
from pathlib import Path

from manual import blocks_of

INCLUDE = re.compile(r"^#include .*", re.MULTILINE)

page, source = map(Path, sys.argv[1:])
blocks = blocks_of(page, "cpp")
includes = [line for block in blocks for line in INCLUDE.findall(block.text)]
# With #line, the compiler's messages name the place in the page.
bodies = [f'{{\n#line {block.line} "{page}"\n{INCLUDE.sub("", block.text)}}}' for block in blocks]
lines = ["#include <iostream>", *includes, "using namespace wayfield;", "int main() {", *bodies, "}\n"]
source.write_text("\n".join(lines))
