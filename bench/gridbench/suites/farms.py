"""`farm` with several items, limited stock and two needs, beside CP-SAT."""

from gridbench import instances, report
from gridbench.jobs import Result, reconcile
from gridbench.jobs.farm import Farm
from gridbench.jobs.items import built_in
from gridbench.peers import cpsat
from gridbench.suites import Setup
from gridbench.suites.race import timed

PLOTS = {
    "greenhouse": instances.greenhouse(),
    "small farm": instances.farmland(1400, seed=2),
    "large farm": instances.farmland(3400),
}
CASES = [
    ("greenhouse", "quality-sprinkler:16"),
    ("greenhouse", "iridium-sprinkler:6"),
    ("greenhouse", "iridium-nozzle:4"),
    ("greenhouse", "iridium-nozzle:5"),
    ("large farm", "iridium-sprinkler"),
    ("small farm", "iridium-sprinkler:12 quality-sprinkler:20 scarecrow:4"),
    ("large farm", "iridium-sprinkler scarecrow"),
]


def _entries(result: Result) -> list[object]:
    return [result.objective, result.bound, report.duration(result.seconds)]


def run(setup: Setup) -> str:
    rows = []
    for plot, items in CASES:
        name = f"{plot}, `{items}`"
        report.progress(f"  {name}")
        farm = Farm(PLOTS[plot], [built_in(item) for item in items.split()])
        ours, theirs = timed(setup, farm, setup.time_limit), cpsat.solve(farm, setup.cutoff).result
        reconcile(farm, {"gridwright": ours, cpsat.NAME: theirs})
        rows.append([name, *_entries(ours), *_entries(theirs)])
    header = ["case", "gridwright: crops", "bound", "time", "CP-SAT: crops", "bound", "time"]
    return report.table(header, rows)
