"""Independent readers open the schematics of `arrange`."""

import json
import subprocess
from pathlib import Path

import pytest
import samples
from test_interop import COMMAND, JAVA, cells


def arrange(grid: bytes, preset: str, path: Path) -> list[str]:
    command = [COMMAND, "arrange", "--preset", preset, "--json", "-o", path]
    rows: list[str] = json.loads(subprocess.check_output(command, input=grid))["grid"]
    return rows


@pytest.mark.parametrize("kind", JAVA)
def test_each_cactus_stands_on_sand_and_all_else_is_left_alone(tmp_path: Path, kind: str) -> None:
    path = tmp_path / f"cactus.{kind}"
    planted = cells(arrange(b"....\n..#.\n....\n", "cactus", path), "C")
    blocks = JAVA[kind](path).blocks
    wanted = {(x, 0, z): "minecraft:sand" for x, z in planted}
    wanted |= {(x, 1, z): "minecraft:cactus" for x, z in planted}
    assert len(planted) == 5
    assert {at: state for at, state in blocks.items() if "void" not in state} == wanted


@pytest.mark.parametrize("kind", JAVA)
def test_a_torch_goes_on_the_floor_of_terrain(tmp_path: Path, kind: str) -> None:
    path = tmp_path / f"lit.{kind}"
    ((x, z),) = cells(arrange(samples.schem(3), "torches", path), "T")
    before, after = samples.terrain(), JAVA[kind](path).blocks
    changed = {at: state for at, state in after.items() if state != before[at]}
    assert changed.pop((x, 2, z)) == "minecraft:torch"
    # The top of the tall grass that it replaced.
    assert changed in ({}, {(x, 3, z): "minecraft:air"})
    # Read again, the torch is a built one, and no other is needed.
    command = [COMMAND, "arrange", "--preset", "torches", "--json", path]
    (torch,) = json.loads(subprocess.check_output(command))["pieces"]
    assert torch["built"]
    assert [(cell["row"], cell["col"]) for cell in torch["cells"]] == [(z, x)]
