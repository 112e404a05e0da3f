"""Makes the examples' maps and logs again: python3 examples/generate [FOLDER]."""

import sys
from pathlib import Path

import office
import orchard
import quad
import trap

examples = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
for example in (orchard, trap, office, quad):
    folder = examples / example.__name__
    folder.mkdir(parents=True, exist_ok=True)
    example.write(folder)
