"""`unmatch`: change the fewest tokens so that none match."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_letters, digits

import numpy as np

from gridbench.grid import Cell, Grid, Mask, among, cells, draw, opposite, parse, spread, text
from gridbench.jobs import INPUT, Case, Json, require
from gridbench.model import TRUE, Choice, Literal, Model

Holds = dict[Cell, dict[str, Literal]]
"""Per cell, and kind that it could end up with: whether it does."""


@dataclass
class Unmatch(Case):
    board: Grid
    run: int = 3
    diagonals: bool = False
    squares: bool = False
    tokens: str = ""
    locked: Mask | None = None
    keep_counts: bool = False
    playable: bool = False
    sense = -1

    @cached_property
    def _given_kinds(self) -> str:
        counts = np.bincount(self.board.ravel(), minlength=128)
        return "".join(kind for kind in ascii_letters + digits if counts[ord(kind)])

    @cached_property
    def _fills(self) -> str:
        return self.tokens or ("OX" if self._given_kinds in ("X", "O") else self._given_kinds)

    @cached_property
    def _kinds(self) -> str:
        return "".join(sorted(set(self._given_kinds + self._fills)))

    @cached_property
    def _movable(self) -> Mask:
        occupied = ~among(self.board, ".#")
        return occupied if self.locked is None else occupied & ~self.locked

    @cached_property
    def _patterns(self) -> list[list[Cell]]:
        steps = [(0, 1), (1, 0)] + [(1, 1), (1, -1)] * self.diagonals
        lines = [[(k * down, k * right) for k in range(self.run)] for down, right in steps]
        return lines + [[(0, 0), (0, 1), (1, 0), (1, 1)]] * self.squares

    def files(self) -> dict[str, bytes]:
        mask = {} if self.locked is None else {"locked.txt": text(draw(self.locked, ".*"))}
        return {INPUT: text(self.board)} | mask

    def arguments(self) -> list[str]:
        flags = {
            f"--run={self.run}": self.run != 3,
            "--diagonals": self.diagonals,
            "--squares": self.squares,
            f"--tokens={self.tokens}": bool(self.tokens),
            "--locked=locked.txt": self.locked is not None,
            "--keep-counts": self.keep_counts,
            "--playable": self.playable,
        }
        return ["unmatch", INPUT, *(flag for flag, is_set in flags.items() if is_set)]

    def model(self) -> Model:
        model = Model()
        holds = {cell: self._options(model, cell) for cell in cells(~among(self.board, ".#"))}
        given = cells(among(self.board, self._given_kinds))
        model.penalties = [-holds[cell][chr(self.board[cell])] for cell in given]
        for kind in self._kinds:
            for spot in self._spots(holds):
                model.any_of(-holds[cell].get(kind, -TRUE) for cell in spot)
            if self.keep_counts:
                count = int(among(self.board, kind).sum())
                model.count((holds[cell].get(kind, -TRUE) for cell in given), count, count)
        if self.playable:
            model.any_of(list(self._moves(model, holds)))
        return model

    def _options(self, model: Model, cell: Cell) -> dict[str, Literal]:
        symbol = chr(self.board[cell])
        kinds = self._fills if symbol == "?" else self._kinds if self._movable[cell] else symbol
        if len(kinds) == 1:
            literals = [TRUE]
        elif len(kinds) == 2:
            literals = [first := model.variable(), -first]
        else:
            literals = [model.variable() for _ in kinds]
            model.count(literals, 1, 1)
        options = dict(zip(kinds, literals, strict=True))
        model.meanings.update({(kind, *cell): literal for kind, literal in options.items()})
        return options

    def _spots(self, holds: Holds) -> Iterator[list[Cell]]:
        """Every set of cells that would be a match."""
        for row, col in holds:
            for pattern in self._patterns:
                spot = [(row + down, col + right) for down, right in pattern]
                if all(cell in holds for cell in spot):
                    yield spot

    def _moves(self, model: Model, holds: Holds) -> Iterator[Literal]:
        """For each way in which a swap could complete a match, a literal that demands it."""
        movable = set(cells(self._movable))
        for spot in self._spots(holds):
            for row, col in sorted(movable.intersection(spot)):
                rest = [cell for cell in spot if cell != (row, col)]
                beside = {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
                for origin in sorted(beside.difference(spot) & movable):
                    for kind in self._kinds:
                        yield (move := model.variable())
                        for cell in [origin, *rest]:
                            model.any_of([-move, holds[cell].get(kind, -TRUE)])

    def _has_match(self, board: Grid) -> bool:
        return any(
            (spread(among(board, kind), opposite(pattern)) == len(pattern)).any()
            for kind in self._kinds
            for pattern in self._patterns
        )

    def _is_move(self, board: Grid, a: Cell, b: Cell) -> bool:
        swapped = board.copy()
        swapped[a], swapped[b] = board[b], board[a]
        are_neighbors = abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1
        return are_neighbors and self._movable[a] and self._movable[b] and self._has_match(swapped)

    def score_board(self, board: Grid) -> int:
        require(board.shape == self.board.shape, "the board changed size")
        given, gaps = among(self.board, self._given_kinds), among(self.board, "?")
        changed = (board != self.board) & ~gaps
        require(not (changed & ~self._movable).any(), "a hole, blocker or locked token changed")
        require(among(board, self._kinds)[given].all(), "a token became a kind not on offer")
        require(among(board, self._fills)[gaps].all(), "a `?` is not filled with a kind on offer")
        require(not self._has_match(board), "a match is left")
        if self.keep_counts:
            require(sorted(board[given]) == sorted(self.board[given]), "the counts changed")
        return int(changed.sum())

    def _filled(self, choices: list[Choice]) -> Grid:
        board = self.board.copy()
        for kind, row, col in choices:
            board[row, col] = ord(kind)
        return board

    def score(self, choices: list[Choice]) -> int:
        board = self._filled(choices)
        changes = self.score_board(board)
        if self.playable:
            movable = set(cells(self._movable))
            swaps = (((r, c), to) for r, c in movable for to in {(r + 1, c), (r, c + 1)} & movable)
            require(any(self._is_move(board, *swap) for swap in swaps), "no swap makes a match")
        return changes

    def verify(self, answer: Json) -> int | None:
        if answer["grid"] is None:
            return None
        board = parse(answer["grid"])
        changes = self.score_board(board)
        if self.playable:
            swap = [(end["row"], end["col"]) for end in answer.get("move", [])]
            require(len(swap) == 2 and self._is_move(board, *swap), f"{swap} is no matching swap")
        return changes

    def answer_file(self, choices: list[Choice]) -> bytes:
        return text(self._filled(choices))
