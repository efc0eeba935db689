"""`paint`: cover the ink with the fewest strokes that touch no blank cell."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from gridbench.grid import (
    DEFAULT_BRUSHES,
    Cell,
    Grid,
    Mask,
    Shape,
    among,
    cells,
    inside,
    opposite,
    spread,
    text,
)
from gridbench.jobs import INPUT, Case, Json, require
from gridbench.model import Choice, Literal, Model


@dataclass
class Paint(Case):
    picture: Grid
    brushes: list[Shape] = field(default_factory=lambda: list(DEFAULT_BRUSHES))
    centers: str = "anywhere"
    decide: bool = False
    sense = -1

    @property
    def is_decision(self) -> bool:
        return self.decide

    def files(self) -> dict[str, bytes]:
        drawings = {name: data for brush in self.brushes for name, data in brush.files().items()}
        return {INPUT: text(self.picture)} | drawings

    def arguments(self) -> list[str]:
        brushes = [f"--brush={brush.name}" for brush in self.brushes]
        return ["paint", INPUT, *brushes, f"--centers={self.centers}"] + ["--decide"] * self.decide

    @property
    def _margin(self) -> int:
        return max(int(max(brush.mask.shape)) for brush in self.brushes)

    def _fitting(self, brush: Shape) -> Mask:
        """The centers at which a brush may be put down, on the picture with its margin."""
        blank = np.pad(among(self.picture, "."), self._margin)
        allowed = np.ones(self.picture.shape, bool)
        allowed = np.pad(allowed, self._margin, constant_values=self.centers == "anywhere")
        fitting: Mask = allowed & (spread(blank, opposite(brush.offsets)) == 0)
        return fitting

    def unreachable(self) -> Mask:
        missed = np.pad(among(self.picture, "*"), self._margin)
        for brush in self.brushes:
            missed &= spread(self._fitting(brush), brush.offsets) == 0
        return missed[self._margin : -self._margin, self._margin : -self._margin]

    def model(self) -> Model:
        model, ink, margin = Model(), set(cells(among(self.picture, "*"))), self._margin
        covering: dict[Cell, list[Literal]] = defaultdict(list)
        for brush in self.brushes:
            offsets = brush.offsets
            for row, col in ((r - margin, c - margin) for r, c in cells(self._fitting(brush))):
                if inked := ink.intersection((row + down, col + right) for down, right in offsets):
                    stroke = model.meanings[brush.name, row, col] = model.variable()
                    model.penalties.append(stroke)
                    for cell in inked:
                        covering[cell].append(stroke)
        for cell in sorted(ink):
            model.any_of(covering[cell])
        return model

    def score(self, choices: list[Choice]) -> int:
        offsets = {brush.name: brush.offsets for brush in self.brushes}
        painted: set[Cell] = set()
        for name, row, col in choices:
            require(name in offsets, f"the brush {name} is not on offer")
            is_allowed = self.centers == "anywhere" or inside(self.picture, (row, col))
            require(is_allowed, "a center lies off the picture")
            painted.update((row + down, col + right) for down, right in offsets[name])
        require(painted.issuperset(cells(among(self.picture, "*"))), "some ink is not painted")
        require(painted.isdisjoint(cells(among(self.picture, "."))), "a blank cell is painted")
        return len(choices)

    def verify(self, answer: Json) -> int | None:
        if answer["status"] == "unknown":
            return None
        listed = [(cell["row"], cell["col"]) for cell in answer["unreachable"]]
        require(sorted(listed) == cells(self.unreachable()), "the unreachable cells are wrong")
        require((answer["status"] == "infeasible") == bool(listed), "the verdict is wrong")
        if listed or self.decide:
            return None
        return self.score([(each["brush"], each["row"], each["col"]) for each in answer["strokes"]])

    def answer_file(self, choices: list[Choice]) -> bytes:
        return "".join(f"{name} {row + 1} {col + 1}\n" for name, row, col in choices).encode()
