"""`farm` on ever larger plots: time and memory per cell, and what a second thread gains."""

from gridbench import instances, report
from gridbench.jobs import INPUT, reconcile, require
from gridbench.jobs.farm import Farm
from gridbench.process import folder_with
from gridbench.product import judge, solving
from gridbench.suites import Setup

ROCK_PERCENT = 10
SPEEDUPS = [2.0, 1.7, 1.4, 1.1]
SIDES_WITH_THREADS = 2
"""Threads are compared on so many of the smallest plots."""


def _growth(setup: Setup, name: str, farm: Farm) -> list[object]:
    with folder_with(farm.files()) as folder:
        first = setup.gridwright.run(["farm", INPUT, "--time-limit=0.001"], folder, weigh=True)
        arguments = solving(farm, setup.time_limit)
        full = setup.gridwright.run(arguments, folder, setup.time_limit, weigh=True)
    require(first.code == 0, f"no first layout: {first.stderr}")
    result = judge(farm, full)
    return [
        name,
        report.duration(first.seconds),
        report.megabytes(first.megabytes),
        farm.verify_printed(first.stdout),
        report.duration(full.seconds),
        report.megabytes(full.megabytes),
        result.objective,
        result.bound,
    ]


def _threads(setup: Setup, name: str, farm: Farm) -> list[object]:
    """The gain is the most by which two threads' time can be cut and still match one's layout."""
    one = setup.gridwright.solve(farm, setup.time_limit, ["--threads=1"])
    gain = f"< {report.ratio(SPEEDUPS[-1])}"
    for speedup in SPEEDUPS:
        two = setup.gridwright.solve(farm, setup.time_limit / speedup, ["--threads=2"])
        reconcile(farm, {"one thread": one, "two threads": two})
        if (two.objective or 0) >= (one.objective or 0):
            gain = f"≥ {report.ratio(speedup)}"
            break
    runs = [f"{each.objective:,} in {report.duration(each.seconds)}" for each in (one, two)]
    return [name, *runs, gain]


def run(setup: Setup) -> str:
    growth, threads = [], list[list[object]]()
    for side in sorted(setup.sides):
        name, farm = f"{side}×{side}", Farm(instances.rocks(side, side, ROCK_PERCENT))
        report.progress(f"  {name}")
        growth.append(_growth(setup, name, farm))
        if len(threads) < SIDES_WITH_THREADS:
            threads.append(_threads(setup, name, farm))
    header = ["plot", "first layout", "memory", "crops", "full run", "memory", "crops", "bound"]
    thread_header = ["plot", "crops, one thread", "crops, two threads", "gain"]
    return f"{report.table(header, growth)}\n\n{report.table(thread_header, threads)}"
