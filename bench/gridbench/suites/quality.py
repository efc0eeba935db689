"""`farm` on plots too large to prove: crops against time, beside CP-SAT and PACE heuristics."""

from concurrent.futures import ThreadPoolExecutor

from gridbench import instances, report
from gridbench.jobs import Result, reconcile
from gridbench.jobs.farm import Farm
from gridbench.peers import cpsat
from gridbench.process import CORES
from gridbench.suites import Setup, chart

PLOTS = {
    "64×64, 10% rocks": instances.rocks(64, 64, 10),
    "256×256, 10% rocks": instances.rocks(256, 256, 10),
    "256×256, city": instances.city(256),
}

Runs = dict[str, list[Result]]
"""Per solver: its result under each time limit."""


def _measure(setup: Setup, farm: Farm, limits: list[float]) -> Runs:
    runs = {"gridwright": [setup.gridwright.solve(farm, limit) for limit in setup.times]}
    # PACE solvers have one thread, so they run side by side, a core each.
    with ThreadPoolExecutor(CORES) as pool:
        started = {
            solver.name: [pool.submit(solver.search, farm, limit) for limit in limits]
            for solver in setup.heuristic
        }
    runs |= {name: [run.result() for run in each] for name, each in started.items()}
    solved = cpsat.solve(farm, limits[-1])
    runs[cpsat.NAME] = [_best_by(solved.history, limit) for limit in limits[:-1]] + [solved.result]
    labeled = {f"{name}, run {n}": run for name in runs for n, run in enumerate(runs[name], 1)}
    reconcile(farm, labeled)
    return runs


def _best_by(history: list[Result], limit: float) -> Result:
    found = [each.objective for each in history if each.seconds <= limit]
    return Result(limit, found[-1] if found else None)


def _rows(plot: str, runs: Runs, limits: list[float]) -> list[list[object]]:
    rows: list[list[object]] = []
    for name, results in runs.items():
        crops = [_entry(result, limit) for result, limit in zip(results, limits, strict=False)]
        crops += [""] * (len(limits) - len(results))
        rows.append([f"{plot}: {name}", *crops, results[-1].bound or ""])
    return rows


def _entry(result: Result, limit: float) -> object:
    """The crops, with the true time if the solver was over a quarter late."""
    if result.objective is not None and result.seconds > 1.25 * limit:
        return f"{result.objective:,} (took {report.duration(result.seconds)})"
    return result.objective


def run(setup: Setup) -> str:
    limits = [*setup.times, setup.peer_time]
    measured = {}
    for name, plot in PLOTS.items():
        report.progress(f"  {name}")
        measured[name] = _measure(setup, Farm(plot), limits)
    chart.draw(measured, report.saved("quality", ".svg"))
    rows = [row for plot, runs in measured.items() for row in _rows(plot, runs, limits)]
    header = ["crops", *(f"{limit:g} s" for limit in limits), "bound"]
    picture = "![Crops short of the best layout, against time](images/quality.svg)"
    return f"{picture}\n\n{report.table(header, rows)}"
