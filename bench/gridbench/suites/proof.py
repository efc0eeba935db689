"""`farm`: time to a proof, beside CP-SAT, HiGHS and any exact PACE solvers."""

from functools import partial

from gridbench import instances
from gridbench.jobs.farm import Farm
from gridbench.peers import highs
from gridbench.suites import Setup
from gridbench.suites.race import Prover, Race

PLOTS = {
    "open 30×8": instances.rocks(30, 8, 0),
    "open 16×16": instances.rocks(16, 16, 0),
    "16×16, 10% rocks": instances.rocks(16, 16, 10),
    "24×24, 10% rocks": instances.rocks(24, 24, 10),
    "32×32, 20% rocks": instances.rocks(32, 32, 20),
    "48×48, 20% rocks": instances.rocks(48, 48, 20),
    "64×64, 30% rocks": instances.rocks(64, 64, 30),
    "32×32, rooms": instances.rooms(32),
}


def run(setup: Setup) -> str:
    race = Race(setup)
    for name, plot in PLOTS.items():
        farm = Farm(plot)
        others: dict[str, Prover] = {highs.NAME: partial(highs.solve, farm)}
        others |= {solver.name: partial(solver.prove, farm) for solver in setup.exact}
        race.run(name, farm, others)
    return race.table("plot", "crops")
