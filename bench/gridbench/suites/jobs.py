"""`unmatch` and `paint`: time to a proof, beside CP-SAT."""

from gridbench import instances
from gridbench.jobs.paint import Paint
from gridbench.jobs.unmatch import Unmatch
from gridbench.suites import Setup
from gridbench.suites.race import Race

BOARDS = {
    "16×16, two kinds": instances.tokens(16, holes=0),
    "32×32, two kinds, 20% holes": instances.tokens(32, holes=20),
    "64×64, two kinds": instances.tokens(64, holes=0),
    "20×20, four kinds": instances.scatter(20, 20, {"R": 3, "G": 1, "B": 1, "Y": 1.5}),
}
PICTURE_SIDES = [32, 64, 256]


def run(setup: Setup) -> str:
    boards, pictures = Race(setup), Race(setup)
    for name, board in BOARDS.items():
        boards.run(name, Unmatch(board))
    for side in PICTURE_SIDES:
        picture = instances.picture(side)
        pictures.run(f"{side}×{side}", Paint(picture, centers="inside"))
    return f"{boards.table('board', 'changes')}\n\n{pictures.table('picture', 'strokes')}"
