"""`contest solve mite`: the slowest and the most memory-hungry 30×8 inputs that a search finds."""

from dataclasses import dataclass
from random import Random
from statistics import median

from gridbench import instances, report
from gridbench.grid import Grid, among, text
from gridbench.jobs import INPUT, require
from gridbench.jobs.farm import Farm
from gridbench.process import folder_with
from gridbench.suites import Setup

ROWS, COLS = 30, 8
ROCK_PERCENTS = [0.5, 1, 2, 4, 8, 15, 30]
FINALISTS = 10
FINAL_REPEATS = 15


@dataclass(frozen=True)
class Sample:
    plot: Grid
    seconds: float
    megabytes: float


def _measure(setup: Setup, plot: Grid, repeats: int) -> Sample:
    arguments = ["contest", "solve", "mite", INPUT]
    with folder_with({INPUT: f"{ROWS} {COLS}\n".encode() + text(plot)}) as folder:
        seconds = median(setup.gridwright.run(arguments, folder).seconds for _ in range(repeats))
        weighed = setup.gridwright.run(arguments, folder, weigh=True)
    require(weighed.code == 0 and not weighed.stderr, f"mite is not proved: {weighed.stderr}")
    Farm(plot).verify_printed(weighed.stdout)
    return Sample(plot, seconds, weighed.megabytes or 0)


def _search(setup: Setup) -> list[Sample]:
    """Half of the tries are random plots. The rest each flip a cell in one of the slowest."""
    rng, samples = Random(1), list[Sample]()
    for seed in range(setup.mite_tries):
        if seed <= setup.mite_tries // 2:
            plot = instances.rocks(ROWS, COLS, rng.choice(ROCK_PERCENTS), seed)
        else:
            plot = rng.choice(samples[:FINALISTS]).plot.copy()
            plot[rng.randrange(ROWS), rng.randrange(COLS)] ^= ord(".") ^ ord("#")
        samples.append(_measure(setup, plot, repeats=3))
        samples.sort(key=lambda sample: -sample.seconds)
    return samples


def run(setup: Setup) -> str:
    samples = _search(setup)
    open_plot = _measure(setup, instances.rocks(ROWS, COLS, 0), FINAL_REPEATS)
    heaviest = max([open_plot, *samples], key=lambda sample: sample.megabytes)
    # Measured anew, since the slowest of many short runs is mostly noise.
    finalists = [_measure(setup, sample.plot, FINAL_REPEATS) for sample in samples[:FINALISTS]]
    shown = {
        "open ground": open_plot,
        f"the slowest of {len(samples)}": max(finalists, key=lambda sample: sample.seconds),
        "the most memory": heaviest,
    }
    rows = [
        [
            name,
            int(among(sample.plot, "#").sum()),
            report.duration(sample.seconds),
            report.megabytes(sample.megabytes),
        ]
        for name, sample in shown.items()
    ]
    return report.table(["30×8 input", "rocks", "whole process", "peak memory"], rows)
