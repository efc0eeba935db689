"""The geometry of `arrange`: where pieces and patterns may lie, and which cells are near which."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from gridbench.grid import Cell, Grid, Shape, among, parse, shape
from gridbench.jobs import Json

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
LINES = {"rook": SIDES, "bishop": CORNERS, "queen": SIDES + CORNERS}

Pattern = list[tuple[Cell, str]]


@dataclass(frozen=True)
class Placement:
    name: str
    symbol: str
    value: int
    cells: frozenset[Cell]


@cache
def offsets(name: str) -> list[Cell]:
    """Those of a shape that is named, or drawn with a space between its rows."""
    is_drawn = name[0] in "#."
    return (Shape(name, among(parse(name.split()), "#")) if is_drawn else shape(name)).offsets


def poses(drawing: str | list[str], blank: str, table: Json) -> list[Pattern]:
    """A drawing as it is, and as the table lets it be turned and mirrored, from its first cell."""
    rows = drawing.split() if isinstance(drawing, str) else drawing
    found = [[((r, c), s) for r, row in enumerate(rows) for c, s in enumerate(row) if s != blank]]
    if table.get("mirror"):
        found.append([((r, -c), s) for (r, c), s in found[0]])
    for index in range(3 * len(found) if table.get("turn") else 0):
        found.append([((-c, r), s) for (r, c), s in found[index]])
    firsts = (min(pose)[0] for pose in found)
    return [
        [((r - top, c - left), s) for (r, c), s in pose]
        for pose, (top, left) in zip(found, firsts, strict=True)
    ]


class Board:
    def __init__(self, grid: Grid, rules: Json) -> None:
        self.rules, self.size = rules, grid.shape
        self.ground = {(r, c): chr(s) for r, row in enumerate(grid) for c, s in enumerate(row)}
        self.wraps = [rules.get("wrap") in (True, axis) for axis in ("rows", "cols")]
        symbols = {piece["symbol"] for piece in rules["piece"]}
        self.built = {cell for cell, symbol in self.ground.items() if symbol in symbols}
        entered = [rule for rule in rules.get("rule", []) if "from" in rule]
        self.unseen = self._unreached(entered[0]) if entered else set()

    def _unreached(self, rule: Json) -> set[Cell]:
        """The members that no layout joins to the door, on a grid with one and nothing built."""
        (door,) = (cell for cell, symbol in self.ground.items() if symbol in rule["from"])
        members = {cell for cell, symbol in self.ground.items() if symbol in rule["connected"]}
        links = (each.cells for each in self.placements() if each.symbol in rule["connected"])
        left, due = members.union(*links) - {door}, [door]
        for cell in due:
            due += (reached := self.near([cell], rule.get("by", "plus")) & left)
            left -= reached
        return left & members

    def step(self, cell: Cell, by: Cell) -> Cell:
        """It may lie off the grid."""
        row, col = cell[0] + by[0], cell[1] + by[1]
        row = row % self.size[0] if self.wraps[0] else row
        return row, col % self.size[1] if self.wraps[1] else col

    def _is_open(self, cell: Cell) -> bool:
        return self.ground.get(cell, "#") != "#"

    def near(self, own: Iterable[Cell], reach: str) -> set[Cell]:
        own = set(own)
        if reach in LINES:
            found = {cell for start in own for by in LINES[reach] for cell in self._line(start, by)}
        elif reach.startswith("steps:"):
            found = set(own)
            for _ in range(int(reach.removeprefix("steps:"))):
                found |= set(
                    filter(self._is_open, [self.step(c, by) for c in found for by in SIDES])
                )
        else:
            found = {self.step(cell, by) for cell in own for by in offsets(reach)}
        return (found & self.ground.keys()) - own

    def _line(self, start: Cell, by: Cell) -> Iterator[Cell]:
        cell = self.step(start, by)
        while cell != start and self._is_open(cell):
            yield cell
            cell = self.step(cell, by)

    def _laid(self, drawing: str, blank: str, table: Json) -> list[Pattern]:
        """Each distinct way that a drawing lies wholly on the grid."""
        ways = poses(drawing, blank, table)
        laid = {
            tuple(sorted((self.step(start, by), symbol) for by, symbol in way))
            for way in ways
            for start in self.ground
        }
        return [list(way) for way in sorted(laid) if all(cell in self.ground for cell, _ in way)]

    def patterns(self, rule: Json) -> list[Pattern]:
        return self._laid(rule["never"], "?", rule)

    def placements(self) -> Iterator[Placement]:
        for piece in self.rules["piece"]:
            for way in self._laid(piece.get("shape", "#"), ".", piece):
                own = frozenset(cell for cell, _ in way)
                under = {self.ground[cell] for cell in own}
                is_allowed = under <= set(piece.get("on", ".")) or under == {piece["symbol"]}
                if is_allowed and len(own) == len(way):
                    yield Placement(piece["name"], piece["symbol"], piece.get("value", 1), own)
