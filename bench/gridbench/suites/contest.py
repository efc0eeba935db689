"""`contest solve errich` and `ocherk` on huge inputs, beside `cp` of the same file."""

from collections.abc import Callable
from pathlib import Path
from statistics import median

from gridbench import instances, process, report
from gridbench.grid import Grid, among, parse, text
from gridbench.jobs import INPUT, require
from gridbench.jobs.paint import Paint
from gridbench.jobs.unmatch import Unmatch
from gridbench.process import HUNG_SECONDS, folder_with
from gridbench.suites import Setup

REPEATS = 5

Checker = Callable[[Grid, str], None]


def _check_errich(board: Grid, output: str) -> None:
    changes = Unmatch(board).score_board(parse(output.split()))
    require(changes <= among(board, "XO").sum() // 3, "errich changes over a third of the tokens")


def _check_ocherk(picture: Grid, output: str) -> None:
    expected = "NO" if Paint(picture).unreachable().any() else "YES"
    require(output.strip() == expected, f"ocherk does not say {expected}")


def _copy_seconds(folder: Path) -> float:
    finished = process.run(["cp", INPUT, "copy.txt"], folder, kill_after=HUNG_SECONDS)
    require(finished.code == 0, f"cp failed: {finished.stderr}")
    (folder / "copy.txt").unlink()
    return finished.seconds


def _row(setup: Setup, problem: str, header: str, grid: Grid, check: Checker) -> list[object]:
    arguments, data = ["contest", "solve", problem, INPUT], header.encode() + text(grid)
    with folder_with({INPUT: data}) as folder:
        copying = median(_copy_seconds(folder) for _ in range(REPEATS))
        solving = median(setup.gridwright.run(arguments, folder).seconds for _ in range(REPEATS))
        weighed = setup.gridwright.run(arguments, folder, weigh=True)
    require(weighed.code == 0, f"{problem} failed: {weighed.stderr}")
    check(grid, weighed.stdout.decode())
    times = [report.duration(solving), report.duration(copying), report.ratio(solving / copying)]
    return [problem, *times, *map(report.megabytes, (weighed.megabytes, len(data) / 1e6))]


def run(setup: Setup) -> str:
    side = setup.contest_side
    board = instances.tokens(side, holes=10)
    # The answer is YES, so the whole picture must be looked at.
    picture = instances.picture(side)
    rows = [
        _row(setup, "errich", f"1\n{side}\n", board, _check_errich),
        _row(setup, "ocherk", f"{side} {side}\n", picture, _check_ocherk),
    ]
    header = [f"{side}×{side}", "gridwright", "`cp`", "time, in `cp`s", "peak memory", "input"]
    return report.table(header, rows)
