"""The solvers that gridwright is compared with. A peer's clock covers its solve alone."""

import math

from gridbench.jobs import Case, Result, require
from gridbench.model import Choice, Model

TOLERANCE = 1e-4
"""Peers report their bounds in floating point."""


def scored(
    case: Case, model: Model, seconds: float, choices: list[Choice] | None, least_cost: float
) -> Result:
    """What a peer found for a model, by the plain scorer."""
    is_bounded = math.isfinite(least_cost)
    bound = model.objective(math.ceil(least_cost - TOLERANCE)) if is_bounded else None
    objective = None if choices is None else case.score(choices)
    if objective is not None and bound is not None:
        require(case.sense * (bound - objective) >= 0, "a peer beats its own bound")
    return Result(seconds, objective, bound)
