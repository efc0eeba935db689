"""Independent readers open what gridwright writes, and gridwright reads what they write.

Run `pytest tests/interop` after `cargo build`, or with GRIDWRIGHT set to the command's path.
"""

import csv
import io
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import litemapy
import nbtlib
import numpy
import pytest
import samples
from PIL import Image
from samples import Position

COMMAND = os.environ.get("GRIDWRIGHT", Path(__file__).parents[2] / "target/debug/gridwright")
SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
PLOT = ["......#", "..#...~", "._.....", "......."]


@dataclass
class Build:
    blocks: dict[Position, str]
    from_player: Position
    block_entities: dict[Position, nbtlib.Compound]
    entities: list[tuple[float, ...]]


def farm(folder: Path, plot: bytes, *flags: str | Path) -> list[str]:
    """The rows of the layout."""
    (folder / "plot").write_bytes(plot)
    command = [COMMAND, "farm", folder / "plot", "--json", *flags]
    rows: list[str] = json.loads(subprocess.check_output(command))["grid"]
    return rows


def as_plot(layout: list[str]) -> list[str]:
    return [row.replace("X", ".").replace("O", ".") for row in layout]


def cells(rows: list[str], symbols: str) -> set[tuple[int, int]]:
    return {(x, z) for z, row in enumerate(rows) for x, cell in enumerate(row) if cell in symbols}


def open_schem(path: Path) -> Build:
    root = nbtlib.load(path)
    assert (root.root_name, root["Version"], root.gzipped) == ("Schematic", 2, True)
    assert root["PaletteMax"] == len(root["Palette"]) < 128
    states = {int(number): state for state, number in root["Palette"].items()}
    width, height, length = (int(root[side]) for side in ("Width", "Height", "Length"))
    order = [(x, y, z) for y in range(height) for z in range(length) for x in range(width)]
    blocks = {at: states[int(number)] for at, number in zip(order, root["BlockData"], strict=True)}
    x, y, z = (int(root["Metadata"].get(f"WEOffset{axis}", 0)) for axis in "XYZ")
    chests = {tuple(tags["Pos"].tolist()): tags for tags in root["BlockEntities"]}
    assert all(tags["Id"] == "minecraft:chest" for tags in chests.values())
    entities = [tuple(a - b for a, b in zip(e["Pos"], root["Offset"])) for e in root["Entities"]]
    return Build(blocks, (x, y, z), chests, entities)


def open_litematic(path: Path) -> Build:
    (region,) = litemapy.Schematic.load(str(path)).regions.values()
    blocks = {at: region[at].to_block_state_identifier() for at in region.block_positions()}
    chests = {entity.position: entity.data for entity in region.tile_entities}
    entities = [entity.position for entity in region.entities]
    return Build(blocks, (region.x, region.y, region.z), chests, entities)


def open_structure(path: Path) -> Build:
    root = nbtlib.load(path)
    states = []
    for entry in root["palette"]:
        pairs = ",".join(f"{key}={value}" for key, value in entry.get("Properties", {}).items())
        states.append(f"{entry['Name']}[{pairs}]".removesuffix("[]"))
    blocks = dict.fromkeys(box(root["size"]), "minecraft:structure_void")
    blocks.update({tuple(block["pos"]): states[block["state"]] for block in root["blocks"]})
    chests = {tuple(block["pos"]): block["nbt"] for block in root["blocks"] if "nbt" in block}
    return Build(blocks, (0, 0, 0), chests, [tuple(entity["pos"]) for entity in root["entities"]])


def box(size: list[int]) -> list[Position]:
    """Every position, with z running fastest."""
    return [(x, y, z) for x in range(size[0]) for y in range(size[1]) for z in range(size[2])]


def open_mcstructure(path: Path) -> Build:
    """Blocks get Java's names where the tests ask for those."""
    root = nbtlib.load(path, byteorder="little")
    assert (root["format_version"], root.gzipped) == (1, False)
    default, order = root["structure"]["palette"]["default"], box(root["size"])
    names = [str(entry["name"]) for entry in default["block_palette"]] + [
        "minecraft:structure_void"
    ]
    blocks = {}
    for at, first, second in zip(order, *root["structure"]["block_indices"], strict=True):
        name = names[first].replace("reeds", "sugar_cane").replace("slab", "slab[type=bottom]")
        blocks[at] = name + "[waterlogged=true]" * (names[second] == "minecraft:water")
    contents = default["block_position_data"].items()
    chests = {order[int(index)]: tags["block_entity_data"] for index, tags in contents}
    return Build(blocks, (0, 0, 0), chests, [() for _ in root["structure"]["entities"]])


JAVA = {"schem": open_schem, "litematic": open_litematic, "nbt": open_structure}
OPENERS = JAVA | {"mcstructure": open_mcstructure}


def is_water(state: str) -> bool:
    return state.startswith("minecraft:water") or "waterlogged=true" in state


def cane(build: Build) -> set[tuple[int, int]]:
    """Where cane stands. All of it must be able to grow, and no new water may be able to flow."""
    found = set()
    for (x, y, z), state in build.blocks.items():
        if "sugar_cane" in state:
            assert any(name in build.blocks[x, y - 1, z] for name in ("dirt", "sand", "grass"))
            assert any(is_water(build.blocks.get((x + a, y - 1, z + b), "")) for a, b in SIDES)
            found.add((x, z))
        elif "slab" in state:
            sides = [build.blocks[x + a, y, z + b] for a, b in SIDES]
            assert "type=bottom" in state
            assert not {"minecraft:air", "minecraft:structure_void"}.intersection(sides)
    return found


@pytest.mark.parametrize("kind", OPENERS)
def test_every_cane_stands_beside_water(tmp_path: Path, kind: str) -> None:
    path = tmp_path / f"farm.{kind}"
    layout = farm(tmp_path, "\n".join(PLOT).encode(), "-o", path)
    build = OPENERS[kind](path)
    if kind == "mcstructure":
        # The `~` at the plot's edge needs a wall, and so a margin.
        build.blocks = {(x - 1, y, z - 1): state for (x, y, z), state in build.blocks.items()}
    assert cane(build) == cells(layout, "X") != set()
    water = {(x, z) for (x, _, z), state in build.blocks.items() if "waterlogged=true" in state}
    assert water == cells(layout, "O~")
    walls = {(x + a, z + b) for x, z in water for a, b in SIDES if kind == "mcstructure"}
    left_alone = {build.blocks[x, y, z] for x, z in cells(layout, "#_") - walls for y in (0, 1)}
    assert left_alone == {"minecraft:structure_void"}


@pytest.mark.parametrize("kind", OPENERS)
def test_wheat_stands_on_farmland(tmp_path: Path, kind: str) -> None:
    path = tmp_path / f"farm.{kind}"
    farm(tmp_path, b".........\n" * 9, "--item", "farmland-water", "-o", path)
    blocks = OPENERS[kind](path).blocks
    wheat = [(x, z) for (x, _, z), state in blocks.items() if "wheat" in state]
    assert len(wheat) == 80 and is_water(blocks[4, 0, 4])
    assert all("farmland" in blocks[x, 0, z] for x, z in wheat)


@pytest.mark.parametrize("kind", JAVA)
@pytest.mark.parametrize("source", [2, 3, "litematic", "structure"])
def test_terrain_keeps_all_but_the_farm(tmp_path: Path, kind: str, source: int | str) -> None:
    path = tmp_path / f"farm.{kind}"
    terrain = samples.schem(source) if isinstance(source, int) else getattr(samples, source)()
    layout = farm(tmp_path, terrain, "-o", path)
    assert as_plot(layout) == samples.PLOT
    build = OPENERS[kind](path)
    assert cane(build) == cells(layout, "X") != set()
    for (x, y, z), state in samples.terrain().items():
        symbol = layout[z][x]
        if y == 0 or symbol not in "XO" or (y, symbol) == (1, "X"):
            assert build.blocks[x, y, z] == state
        elif y == 3 or (y, symbol) == (2, "O"):
            assert build.blocks[x, y, z] == "minecraft:air"
    is_structure = kind == "nbt" or source == "structure"
    assert build.from_player == ((0, 0, 0) if is_structure else samples.FROM_PLAYER)
    assert build.block_entities[samples.CHEST]["Lock"] == "key"
    assert build.entities == [samples.COW]
    if kind == "schem" and isinstance(source, int):
        assert tuple(nbtlib.load(path)["Offset"]) == samples.IN_WORLD


def test_bedrock_terrain_keeps_all_but_the_farm(tmp_path: Path) -> None:
    path, report = tmp_path / "farm.mcstructure", tmp_path / "farm.json"
    layout = farm(tmp_path, samples.mcstructure(), "-o", path, "-o", report)
    assert [row.replace("+", ".") for row in as_plot(layout)] == samples.PLOT
    before, build = open_mcstructure(tmp_path / "plot"), open_mcstructure(path)
    assert cells(layout, "X") < cane(build) <= cells(layout, "X+")
    assert len(cane(build)) == json.loads(report.read_text())["objective"]
    changed = {at for at, state in before.blocks.items() if build.blocks[at] != state}
    assert {(x, z) for x, _, z in changed} == cane(build) | cells(layout, "O")
    assert (build.block_entities, build.entities) == (before.block_entities, before.entities)
    water = [[a + b for a, b in zip(at, samples.IN_WORLD)] for at in changed if at[1] == 1]
    assert sorted(json.loads(report.read_text())["terrain"]["water"]) == sorted(water)


@pytest.mark.parametrize("dtype", samples.DTYPES)
def test_a_numpy_mask_of_any_type_reads(tmp_path: Path, dtype: str) -> None:
    for by_columns, version in [(False, 1), (True, 2), (False, 3)]:
        assert as_plot(farm(tmp_path, samples.npy(dtype, by_columns, version))) == samples.MASK


def test_an_array_reads_as_numpy_prints_it(tmp_path: Path) -> None:
    for dtype in samples.DTYPES[:-1]:
        mask = numpy.load(io.BytesIO(samples.npy(dtype)))
        for text in [
            str(mask),
            repr(mask),
            repr(mask.tolist()),
            json.dumps(mask.tolist(), indent=1),
        ]:
            assert as_plot(farm(tmp_path, text.encode())) == samples.MASK


@pytest.mark.parametrize("mode", samples.MODES)
def test_a_mask_of_any_color_type_reads(tmp_path: Path, mode: str) -> None:
    assert as_plot(farm(tmp_path, samples.png(mode, 3), "--cell-size", "3")) == samples.MASK


def test_an_interlaced_mask_reads(tmp_path: Path) -> None:
    assert as_plot(farm(tmp_path, samples.interlaced_png())) == samples.MASK


def test_the_layout_can_be_read_off_the_picture(tmp_path: Path) -> None:
    layout = farm(tmp_path, "\n".join(PLOT).encode(), "-o", tmp_path / "a.png")
    image = Image.open(tmp_path / "a.png").convert("RGB")
    # The grid's frame holds the lowest long dark line.
    is_dark = [shade < 40 for shade in image.convert("L").tobytes()]
    dark = [is_dark[y * image.width :][: image.width] for y in range(image.height)]
    bottom = max(y for y, line in enumerate(dark) if sum(line) > image.width / 2)
    left, side = dark[bottom].index(True), sum(dark[bottom]) // len(PLOT[0])
    top = bottom - side * len(PLOT)
    pairs = {
        (symbol, image.getpixel((left + x * side + side // 5, top + z * side + side // 5)))
        for z, row in enumerate(layout)
        for x, symbol in enumerate(row)
    }
    assert len(pairs) == len({color for _, color in pairs}) == len(set("".join(layout)))


def test_svg_is_xml_and_csv_is_the_layout(tmp_path: Path) -> None:
    paths = [tmp_path / "a.svg", tmp_path / "a.csv"]
    layout = farm(tmp_path, "\n".join(PLOT).encode(), "-o", paths[0], "-o", paths[1])
    letters = [text.text for text in ElementTree.parse(paths[0]).findall(".//{*}text")]
    assert letters.count("O") == len(cells(layout, "O")) + 1  # The legend has one too.
    with paths[1].open(newline="") as file:
        assert list(csv.reader(file)) == [list(row) for row in layout]
