"""`farm`: place items so that the most crops have every need met."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gridbench.grid import Cell, Grid, Mask, among, cells, inside, opposite, parse, spread, text
from gridbench.jobs import INPUT, Case, Json, require
from gridbench.jobs.items import BUILT_IN, Item
from gridbench.model import TRUE, Choice, Literal, Model

SOIL = ".X+"
SITES = ".X_"


@dataclass
class Farm(Case):
    plot: Grid
    offered: list[Item] = field(default_factory=list)
    sense = 1

    @cached_property
    def kinds(self) -> dict[str, Item]:
        """The items offered, and those that are only built, of which no more may be added."""
        kinds = {item.name: item for item in self.offered}
        taken = {item.symbol for item in self.offered}
        built = [item for item in BUILT_IN.values() if self._built(item)]
        if not kinds and all(item.name == "water" for item in built):
            return {"water": BUILT_IN["water"]}
        rest = [item for item in built if item.symbol not in taken]
        return kinds | {item.name: replace(item, stock=self._built(item)) for item in rest}

    def _built(self, item: Item) -> int:
        return int(among(self.plot, item.symbol).sum())

    def _flags(self) -> tuple[list[str], dict[str, bytes]]:
        if all(item.name in BUILT_IN for item in self.offered):
            return [word for item in self.offered for word in item.flag()], {}
        if self.offered[0].name == "source":
            return ["--reach", self.offered[0].reach.name], self.offered[0].reach.files()
        rules = "\n".join(item.toml() for item in self.offered)
        return ["--rules", "rules.toml"], {"rules.toml": rules.encode()}

    def files(self) -> dict[str, bytes]:
        return {INPUT: text(self.plot)} | self._flags()[1]

    def arguments(self) -> list[str]:
        return ["farm", INPUT, *self._flags()[0]]

    def model(self) -> Model:
        """Counts the soil that is lost. With one unlimited item, this is a plain set cover."""
        soil, sites = set(cells(among(self.plot, SOIL))), cells(among(self.plot, SITES))
        model, served = Model(most=len(soil)), self._served(self.plot)
        on: dict[Cell, list[Literal]] = defaultdict(list)
        near: dict[tuple[str, Cell], list[Literal]] = defaultdict(list)
        for item in self.kinds.values():
            offsets, placed = item.offsets, [model.variable() for _ in sites]
            for (row, col), literal in zip(sites, placed, strict=True):
                model.meanings[item.name, row, col] = literal
                on[row, col].append(literal)
                for down, right in offsets:
                    near[item.need, (row + down, col + right)].append(literal)
            if item.stock is not None:
                model.count(placed, 0, item.stock - self._built(item))
        for site in sites:
            model.at_most_one(on[site])
        # An unlimited item costs no more than leaving its cell bare.
        is_unlimited = any(item.stock is None for item in self.kinds.values())
        for cell in sorted(soil):
            lost = on[cell] if is_unlimited and on[cell] else [*on[cell], model.variable()]
            model.penalties += lost
            for need, counts in served.items():
                model.any_of([TRUE] if counts[cell] else lost + near[need, cell])
        return model

    def _served(self, layout: Grid) -> dict[str, NDArray[np.int16]]:
        """Per need: how many sources reach each cell."""
        served = {item.need: np.zeros(layout.shape, np.int16) for item in self.kinds.values()}
        for item in self.kinds.values():
            sources = among(layout, item.symbol + "~" * item.is_natural)
            served[item.need] += spread(sources, item.offsets)
        return served

    def _fertile(self, layout: Grid) -> Mask:
        """The soil whose needs are all met, whether or not an item stands on it."""
        fertile = among(self.plot, SOIL)
        for counts in self._served(layout).values():
            fertile &= counts > 0
        return fertile

    def _layout(self, choices: list[Choice]) -> Grid:
        """The plot with new items on it."""
        layout, free = self.plot.copy(), among(self.plot, SITES)
        layout[among(layout, "X")] = ord(".")
        for name, row, col in choices:
            require(name in self.kinds, f"{name} is not on offer")
            require(inside(layout, (row, col)) and free[row, col], "an item has no free site")
            layout[row, col], free[row, col] = ord(self.kinds[name].symbol), False
        for item in self.kinds.values():
            used = among(layout, item.symbol).sum()
            require(item.stock is None or used <= item.stock, f"{used} {item.name} pass the stock")
        return layout

    def score(self, choices: list[Choice]) -> int:
        layout = self._layout(choices)
        return int((self._fertile(layout) & among(layout, SOIL)).sum())

    def verify(self, answer: Json) -> int:
        items = [(item["name"], item["row"], item["col"]) for item in answer["items"]]
        new = [at for at, item in zip(items, answer["items"], strict=True) if not item["built"]]
        built = {
            (item.name, *cell)
            for item in self.kinds.values()
            for cell in cells(among(self.plot, item.symbol))
        }
        require(set(items) - set(new) == built, "the built items are not those of the plot")
        return self._verify_layout(self._layout(new), parse(answer["grid"]))

    def verify_printed(self, output: bytes) -> int:
        """Like `verify`, for the grid that the command prints."""
        grid = parse(output.decode().split())
        require(grid.shape == self.plot.shape, "the grid changed size")
        new = [
            (item.name, row, col)
            for item in self.kinds.values()
            for row, col in cells(among(grid, item.symbol) & (grid != self.plot))
        ]
        return self._verify_layout(self._layout(new), grid)

    def _verify_layout(self, layout: Grid, printed: Grid) -> int:
        fertile, served = self._fertile(layout), self._served(layout)
        crops = fertile & among(layout, SOIL)
        expected = np.where(crops & among(layout, "."), ord("X"), layout)
        require(np.array_equal(printed, expected), "the grid is not what its items give")
        for item in self.kinds.values():
            dependents = spread(crops & (served[item.need] == 1), opposite(item.offsets))
            new = among(layout, item.symbol) & (layout != self.plot)
            removable = cells(new & (dependents <= fertile))
            require(not removable, f"the {item.name} at {removable[:1]} is removable")
        return int(crops.sum())

    def answer_file(self, choices: list[Choice]) -> bytes:
        return text(self._layout(choices))
