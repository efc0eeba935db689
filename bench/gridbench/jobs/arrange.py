"""`arrange`: the most or fewest pieces under counts, forbidden patterns and connection."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from gridbench import ROOT
from gridbench.grid import Cell, Grid, parse, text
from gridbench.jobs import INPUT, Case, Json, require
from gridbench.jobs.board import Board, Placement
from gridbench.model import TRUE, Choice, Connection, Literal, Model

RULES = "rules.toml"
PRESETS = {path.stem: path.read_text() for path in (ROOT / "src/arrange/presets").glob("*.toml")}


def allows(rule: Json, seen: int) -> bool:
    is_inside: bool = rule.get("min", 0) <= seen <= rule.get("max", seen)
    return is_inside and seen not in rule.get("not", [])


@dataclass
class Arrange(Case):
    ground: Grid
    rules: str
    """The text of a rules file."""

    def __post_init__(self) -> None:
        self.board = Board(self.ground, tomllib.loads(self.rules))
        self.sense = -1 if self.board.rules.get("goal") == "fewest" else 1

    @cached_property
    def placements(self) -> dict[Choice, Placement]:
        """Each under its piece's name and its own number."""
        return {(each.name, n, 0): each for n, each in enumerate(self.board.placements())}

    def files(self) -> dict[str, bytes]:
        return {INPUT: text(self.ground), RULES: self.rules.encode()}

    def arguments(self) -> list[str]:
        return ["arrange", INPUT, "--rules", RULES]

    def model(self) -> Model:
        return _Modeler(self.board, self.placements).model

    def score(self, choices: list[Choice]) -> int:
        return self._score([self.placements[choice] for choice in choices])

    def _shown(self, placed: Iterable[Placement]) -> dict[Cell, str]:
        return self.board.ground | {cell: each.symbol for each in placed for cell in each.cells}

    def _score(self, placed: list[Placement]) -> int:
        board, shown = self.board, self._shown(placed)
        depth = Counter(cell for each in placed for cell in each.cells)
        shown |= {cell: " " for cell in board.unseen if not depth[cell]}
        require(all(count == 1 for count in depth.values()), "two pieces overlap")
        require(board.built <= depth.keys(), "a built cell is part of no piece")
        for piece in board.rules["piece"]:
            used = sum(each.name == piece["name"] for each in placed)
            require(used <= piece.get("stock", used), f"too many {piece['name']}")
        things = [each.cells for each in placed] + [frozenset([c]) for c in shown if not depth[c]]
        for rule in board.rules.get("rule", []):
            if "each" in rule:
                for own in (own for own in things if shown[min(own)] in rule["each"]):
                    seen = sum(shown[c] in rule["count"] for c in board.near(own, rule["near"]))
                    require(allows(rule, seen), f"the count at {min(own)} is {seen}")
            elif "never" in rule:
                for pattern in board.patterns(rule):
                    require(any(shown[c] != s for c, s in pattern), "a pattern appears")
            else:
                members = {cell for cell, symbol in shown.items() if symbol in rule["connected"]}
                due = [members.pop()] if members else []
                for cell in due:
                    due += (reached := board.near([cell], rule.get("by", "plus")) & members)
                    members -= reached
                require(not members, f"{rule['connected']} is not connected")
        return sum(each.value for each in placed)

    def verify(self, answer: Json) -> int | None:
        require(("conflict" in answer) == (answer["status"] == "infeasible"), "no rule is blamed")
        if answer["grid"] is None:
            return None
        known = {(each.name, each.cells): each for each in self.placements.values()}
        placed = []
        for piece in answer["pieces"]:
            own = frozenset((cell["row"], cell["col"]) for cell in piece["cells"])
            require((piece["name"], own) in known, f"a {piece['name']} lies where it may not")
            require(piece["built"] == (own <= self.board.built), "a piece is wrongly called built")
            placed.append(known[piece["name"], own])
        require(answer["grid"] == self._rows(placed), "the grid is not what the pieces give")
        return self._score(placed)

    def _rows(self, placed: Iterable[Placement]) -> list[str]:
        shown, (rows, cols) = self._shown(placed), self.ground.shape
        return ["".join(shown[row, col] for col in range(cols)) for row in range(rows)]

    def answer_file(self, choices: list[Choice]) -> bytes:
        return text(parse(self._rows(self.placements[choice] for choice in choices)))


class _Modeler:
    """A variable for each placement. A cell's placements are one clique, and what it shows is
    their sum, so that the linear relaxation is as tight as a modeler would make it."""

    def __init__(self, board: Board, placements: dict[Choice, Placement]) -> None:
        self.board, model = board, Model()
        self.model = model
        self.over: dict[Cell, list[tuple[Literal, str]]] = defaultdict(list)
        self.covered: dict[tuple[Literal, ...], Literal] = {}
        model.meanings = {choice: model.variable() for choice in placements}
        self.taken = [(each, model.meanings[choice]) for choice, each in placements.items()]
        wants_most = board.rules.get("goal") != "fewest"
        for each, taken in self.taken:
            model.penalties += [-taken if wants_most else taken] * each.value
            for cell in each.cells:
                self.over[cell].append((taken, each.symbol))
        model.most = len(model.penalties) if wants_most else None
        for cell in board.ground:
            model.count((taken for taken, _ in self.over[cell]), int(cell in board.built), 1)
        for piece in (piece for piece in board.rules["piece"] if "stock" in piece):
            own = (taken for each, taken in self.taken if each.name == piece["name"])
            model.count(own, 0, piece["stock"])
        for rule in board.rules.get("rule", []):
            if "each" in rule:
                self.count(rule)
            elif "never" in rule:
                for pattern in board.patterns(rule):
                    model.any_of(-self.shows(cell, symbol) for cell, symbol in pattern)
            else:
                self.connect(rule)

    def any_of(self, literals: tuple[Literal, ...]) -> Literal:
        """That one of these placements, which share a cell, is taken."""
        if len(literals) < 2:
            return literals[0] if literals else -TRUE
        if literals not in self.covered:
            self.covered[literals] = self.model.variable()
            self.model.count([*literals, -self.covered[literals]], 1, 1)
        return self.covered[literals]

    def shows(self, cell: Cell, symbols: str) -> Literal:
        is_given = self.board.ground[cell] in symbols and cell not in self.board.unseen
        flips = tuple(taken for taken, own in self.over[cell] if (own in symbols) != is_given)
        return -self.any_of(flips) if is_given else self.any_of(flips)

    def count(self, rule: Json) -> None:
        board, model = self.board, self.model
        things = [(each.cells, taken) for each, taken in self.taken if each.symbol in rule["each"]]
        for cell, symbol in board.ground.items():
            if symbol in rule["each"] and cell not in board.built:
                is_covered = self.any_of(tuple(taken for taken, _ in self.over[cell]))
                things.append((frozenset([cell]), -is_covered))
        for own, is_there in things:
            near = [self.shows(c, rule["count"]) for c in sorted(board.near(own, rule["near"]))]
            totals = [total for total in range(len(near) + 1) if allows(rule, total)]
            if totals == list(range(1, len(near) + 1)):
                model.any_of([-is_there, *near])
            elif totals in ([0], [len(near)]):
                for literal in near:
                    model.any_of([-is_there, literal if totals[0] else -literal])
            else:
                model.tally(is_there, near, totals)

    def connect(self, rule: Json) -> None:
        board, by = self.board, rule.get("by", "plus")
        members = {cell: self.shows(cell, rule["connected"]) for cell in board.ground}
        members = {cell: member for cell, member in members.items() if member != -TRUE}
        links = {cell: sorted(board.near([cell], by) & members.keys()) for cell in members}
        self.model.connections.append(Connection(members, links))
