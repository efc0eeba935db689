"""Random cases over the three jobs and all of their flags. A seed decides everything."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from gridbench import instances
from gridbench.grid import Grid, Mask, Shape, among, cells, shape
from gridbench.jobs import Case
from gridbench.jobs.farm import Farm
from gridbench.jobs.items import MINECRAFT, STARDEW, Item, source
from gridbench.jobs.paint import Paint
from gridbench.jobs.unmatch import Unmatch

SHAPES = ["plus", "cross", "ring", "king", "knight", "diamond:5"]
SHAPES += [f"{family}:{width}" for family in ("square", "disc") for width in range(1, 7)]

SIDES = {"small": (1, 8), "medium": (8, 15), "large": (20, 44)}
"""CP-SAT proves nearly all small cases and most medium ones. Large ones need search and bound."""
SIZE_ODDS = (72, 21, 7)


@dataclass(frozen=True)
class Trial:
    case: Case
    size: str
    flags: list[str]
    """Threads and seed."""
    tight: tuple[float, list[str]] | None
    """The time limit and further flags of a second run, which they may cut short."""
    is_checked: bool
    """Whether the peer's answer also goes through `--check`."""


def trial(seed: int) -> Trial:
    rng = Random(seed)
    size = rng.choices(list(SIDES), SIZE_ODDS)[0]
    rows, cols = rng.randint(*SIDES[size]), rng.randint(*SIDES[size])
    case = rng.choice([_farm, _farm, _unmatch, _unmatch, _paint])(rng, rows, cols)
    flags = [f"--threads={rng.randint(1, 2)}", f"--seed={rng.randrange(1000)}"]
    memory = [f"--memory-limit={rng.choice([1, 2, 4, 16])}MB"]
    limits = [(rng.choice([1e-6, 0.001, 0.003, 0.01, 0.05]), []), (0.15, memory)]
    tight = rng.choice(limits) if rng.random() < (0.15 if size == "small" else 0.7) else None
    is_checked = rng.random() < 0.2 and not case.is_decision
    return Trial(case, size, flags, tight, is_checked)


def _scatter(rng: Random, rows: int, cols: int, weights: dict[str, float]) -> Grid:
    return instances.scatter(rows, cols, weights, rng.getrandbits(32))


def _mask(rng: Random, rows: int, cols: int, share: float) -> Mask:
    return among(_scatter(rng, rows, cols, {"*": share, ".": 1 - share}), "*")


def _shape(rng: Random, name: str) -> Shape:
    """A named shape, or a lopsided drawing called `name`."""
    if rng.random() < 0.75:
        return shape(rng.choice(SHAPES))
    mask = _mask(rng, rng.randint(1, 4), rng.randint(1, 4), 0.5)
    mask.flat[rng.randrange(mask.size)] = True
    return Shape(name, mask, is_drawn=True)


def _items(rng: Random, area: int) -> tuple[list[Item], list[Item]]:
    """The items on offer, and those that may be built already."""
    way = rng.choice(["default", "reach", "game", "game", "rules"])
    if way == "default":
        return [], rng.choice([MINECRAFT, MINECRAFT[:1], STARDEW])
    if way == "reach":
        offered = [source(_shape(rng, "reach"))]
        return offered, offered
    if way == "game":
        known = rng.choice([MINECRAFT, STARDEW, STARDEW])
        # The peer takes too long to read a large model of scarecrows.
        known = known[:4] if area > 600 else known
    else:
        needs = ["mist", "light", "heat"][: rng.randint(1, 3)]
        known = [
            Item(
                f"item-{s.lower()}", s, rng.choice(needs), _shape(rng, s), None, rng.random() < 0.3
            )
            for s in "ABE"
        ]
    offered = rng.sample(known, rng.randint(1, min(3, len(known))))
    stocks = [rng.choice([None, rng.randint(0, 3), rng.randint(0, area // 6)]) for _ in offered]
    offered = [replace(item, stock=stock) for item, stock in zip(offered, stocks, strict=True)]
    return offered, known if way == "game" else offered


def _farm(rng: Random, rows: int, cols: int) -> Farm:
    weights = {".": 1.0, "#": rng.choice([0, 0.03, 0.1, 0.3, 0.6])}
    weights |= {symbol: rng.choice([0, 0, 0, 0.02, 0.2]) for symbol in "+_~X"}
    plot = _scatter(rng, rows, cols, weights)
    offered, buildable = _items(rng, rows * cols)
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        plot[rng.randrange(rows), rng.randrange(cols)] = ord(rng.choice(buildable).symbol)
    for index, item in enumerate(offered):
        if item.stock is not None:
            offered[index] = replace(item, stock=item.stock + int(among(plot, item.symbol).sum()))
    return Farm(plot, offered)


def _unmatch(rng: Random, rows: int, cols: int) -> Unmatch:
    kinds = rng.choice(["XO", "XO", "X", "AB", "ABC", "ABC", "RGBY", "aA2bc"])
    weights = {kind: rng.choice([1.0, 1.0, 3.0]) for kind in kinds}
    weights |= {symbol: len(kinds) * rng.choice([0, 0, 0, 0.1, 0.4]) for symbol in ".#?"}
    board = _scatter(rng, rows, cols, weights)
    names_tokens = rng.random() < 0.25 or not among(board, kinds).any()
    on_offer = kinds + "Z"
    return Unmatch(
        board,
        run=rng.choice([2, 3, 3, 3, 3, 3, 4, 5]),
        diagonals=rng.random() < 0.2,
        squares=rng.random() < 0.25,
        tokens="".join(rng.sample(on_offer, rng.randint(2, len(on_offer)))) * names_tokens,
        locked=_mask(rng, rows, cols, rng.choice([0.05, 0.3])) if rng.random() < 0.25 else None,
        keep_counts=rng.random() < 0.25,
        playable=rng.random() < 0.25 and rows * cols < 700,
    )


def _paint(rng: Random, rows: int, cols: int) -> Paint:
    drawn = [_shape(rng, f"brush{index}") for index in range(rng.randint(1, 3))]
    brushes = list({brush.name: brush for brush in drawn}.values())
    density = rng.choice([0.5, 1.5, 3]) / float(np.mean([len(each.offsets) for each in brushes]))
    picture = instances.strokes(rows, cols, brushes, density, rng.getrandbits(32))
    picture[_mask(rng, rows, cols, rng.choice([0, 0, 0.1, 0.4]))] = ord("?")
    if rng.random() < 0.25:
        picture[rng.choice(cells(among(picture, "*.?")))] = ord(rng.choice("*."))
    return Paint(picture, brushes, rng.choice(["inside", "anywhere"]), decide=rng.random() < 0.15)
