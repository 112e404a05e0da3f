"""A yard with a bay that opens away from the goal, a gate and some barrels. Lengths are in metres."""

from pathlib import Path

from drawing import FREE, OCCUPIED, Drawing

WIDTH, HEIGHT = 16, 9
WALLS = [  # The centre, and the size.
    (6.5, 4.5, (0.2, 4.2)),
    (4.8, 6.5, (3.6, 0.2)),
    (4.8, 2.5, (3.6, 0.2)),
    (3.1, 5.9, (0.2, 1.2)),
    (3.1, 3.1, (0.2, 1.2)),
    (9.5, 2.7, (0.2, 5.4)),
    (9.5, 7.8, (0.2, 2.4)),
]
BARRELS = [(11.4, 7.4), (11.6, 5.0), (11.2, 2.6), (13.2, 6.2), (13.3, 3.7), (13.0, 1.3)]


def write(folder: Path) -> None:
    yard = Drawing(OCCUPIED, WIDTH, HEIGHT)
    yard.box(FREE, WIDTH / 2, HEIGHT / 2, (WIDTH - 0.4, HEIGHT - 0.4))
    for x, y, size in WALLS:
        yard.box(OCCUPIED, x, y, size)
    for x, y in BARRELS:
        yard.disc(OCCUPIED, x, y, 0.3)
    yard.save(folder, "map")
