"""HiGHS. It runs in a process of its own, as OR-Tools loads another build of the same library."""

import math
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from gridbench.jobs import Case, Result
from gridbench.model import Literal
from gridbench.peers import scored
from gridbench.process import CORES

NAME = "HiGHS"


def solve(case: Case, seconds: float) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_solve_here, case, seconds).result()


def _linear(literals: list[Literal]) -> tuple[list[int], list[int], int]:
    """The number of true literals, as columns, their coefficients and a constant."""
    terms: Counter[int] = Counter()
    for literal in literals:
        terms[abs(literal) - 1] += 1 if literal > 0 else -1
    return list(terms), list(terms.values()), sum(literal < 0 for literal in literals)


def _solve_here(case: Case, seconds: float) -> Result:
    import highspy

    model, highs = case.model(), highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", CORES)
    highs.setOptionValue("parallel", "on")
    highs.setOptionValue("mip_rel_gap", 0.0)
    highs.setOptionValue("time_limit", float(seconds))
    highs.addBinaries(model.variables)
    for literals, fewest, most in [*((each, 1, math.inf) for each in model.clauses), *model.counts]:
        columns, factors, constant = _linear(literals)
        row = np.array(columns, np.int32), np.array(factors, float)
        highs.addRow(fewest - constant, most - constant, len(columns), *row)
    columns, factors, constant = _linear(model.penalties)
    highs.changeColsCost(len(columns), np.array(columns, np.int32), np.array(factors, float))
    highs.changeObjectiveOffset(constant)

    start = time.perf_counter()
    highs.run()
    elapsed = time.perf_counter() - start
    if highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return Result(elapsed, is_infeasible=True)
    solution = highs.getSolution()
    choices = model.choices(solution.col_value) if solution.value_valid else None
    return scored(case, model, elapsed, choices, highs.getInfo().mip_dual_bound)
