"""Outside solvers read the models that gridwright writes, and find the optimum that it proves.

RC2 (PySAT) solves the WCNF, and SCIP the OPB. Each reads the file with its own parser.
"""

import json
import re
import subprocess
from pathlib import Path

import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
from pyscipopt import Model
from test_interop import COMMAND

EXAMPLES = Path(__file__).parents[2] / "examples"
PIECE = '[[piece]]\nname = "relay"\nsymbol = "O"\n'
RULES = {
    "backbone.toml": f'goal = "fewest"\n{PIECE}[[rule]]\nconnected = "O"\n'
    '[[rule]]\neach = "."\nnear = "plus"\ncount = "O"\nmin = 1\n',
    "apart.toml": f'{PIECE}[[rule]]\nconnected = "O"\n',
    "stock.toml": f'{PIECE}stock = 3\nvalue = 5\nshape = "##"\n'
    '[[piece]]\nname = "bit"\nsymbol = "B"\nvalue = 2\nstock = 2\n',
}

# The command line, the grid with a space between its rows, and the optimum if there is one.
CASES = [
    ("farm", "..... ..#.. ..... ~....", 13),
    ("farm --item quality-sprinkler:1 --item sprinkler:2", "...... ...... ......", 13),
    ("unmatch", "XXXO XXXO OOXX", 2),
    ("unmatch --keep-counts --playable", "AAAB BBCC CABC", 2),
    ("unmatch --tokens AB", "A?A A?A ???", 0),
    ("unmatch --tokens A", "AAA", None),
    ("paint", ".*.*. ***** .*.*.", 2),
    ("paint --centers inside", "*.. ... ...", None),
    ("arrange --preset queens", "..... ..... ..... ..... .....", 5),
    ("arrange --preset machines", "..... ..... ..... ##@##", 11),
    ("arrange --preset town", "....... ....... ....... ...@...", 2),
    ("arrange --preset cactus", ".CC", None),
    (f"arrange --rules {EXAMPLES}/still-life.toml", "------ -....- -....- -....- ------", 6),
    ("arrange --rules backbone.toml", ".... .... .... ....", 7),
    ("arrange --rules apart.toml", "..#... ..#...", 6),
    ("arrange --rules stock.toml", "..... ..#..", 19),
]


def rc2(path: Path) -> int | None:
    with RC2(WCNF(from_file=str(path))) as solver:
        return None if solver.compute() is None else int(solver.cost)


def scip(path: Path) -> int | None:
    model = Model()
    model.hideOutput()
    model.readProblem(str(path))
    model.optimize()
    assert model.getStatus() in ("optimal", "infeasible")
    return round(model.getObjVal()) if model.getStatus() == "optimal" else None


def objective(path: Path, cost: int | None) -> int | None:
    """What the file's comment makes of a solver's optimum."""
    formula = re.search(r"objective = (-?\d+) ([+-]) cost", path.read_text())
    assert formula
    return None if cost is None else int(formula[1]) + (cost if formula[2] == "+" else -cost)


def check_forms(wcnf: str, opb: str) -> None:
    """Both solvers also take older forms, so the present ones are checked here."""
    assert all(re.fullmatch(r"c .*|(h|[1-9]\d*)( -?[1-9]\d*)+ 0", it) for it in wcnf.splitlines())
    header, *rest = opb.splitlines()
    lines = [line for line in rest if not line.startswith("*")]
    terms = r"([+-][1-9]\d* x[1-9]\d* )+"
    assert all(re.fullmatch(rf"min: {terms};|{terms}>= -?\d+ ;", line) for line in lines)
    largest = max(sum(map(int, re.findall(r"\b\d+", line))) for line in lines)
    counts = f"#constraint= {sum('>=' in line for line in lines)} #equal= 0"
    assert re.fullmatch(rf"\* #variable= \d+ {counts} intsize= {largest.bit_length()}", header)


@pytest.mark.parametrize(("line", "grid", "optimum"), CASES)
def test_outside_solvers_agree(tmp_path: Path, line: str, grid: str, optimum: int | None) -> None:
    for name, rules in RULES.items():
        (tmp_path / name).write_text(rules)
    wcnf, opb = tmp_path / "model.wcnf", tmp_path / "model.opb"
    command = [COMMAND, *line.split(), "--json", "-o", wcnf, "-o", opb]
    rows = grid.replace(" ", "\n")
    ran = subprocess.run(command, input=rows, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == (optimum is None), ran.stderr
    assert json.loads(ran.stdout)["objective"] == optimum
    check_forms(wcnf.read_text(), opb.read_text())
    assert objective(wcnf, rc2(wcnf)) == optimum
    assert objective(opb, scip(opb)) == optimum
