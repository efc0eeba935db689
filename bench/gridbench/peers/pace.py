"""Any dominating set solver that speaks the format of the PACE 2025 challenge.

It reads `p ds VERTICES EDGES` and then an edge a line, and prints a count and then a vertex a line.
"""

import shlex
from dataclasses import dataclass

from gridbench import process
from gridbench.grid import Cell, among, cells
from gridbench.jobs import Result, require
from gridbench.jobs.farm import Farm
from gridbench.process import folder_with

GRACE_SECONDS = 10
"""How long a heuristic has to print its answer once its time is up."""
OWN_LIMIT = "{seconds}"


@dataclass(frozen=True)
class Solver:
    name: str
    command: str

    @staticmethod
    def parse(flag: str) -> "Solver":
        name, _, command = flag.partition("=")
        if not name or not command:
            raise ValueError(flag)
        return Solver(name, command)

    def prove(self, farm: Farm, seconds: float) -> Result:
        """An exact solver: whatever it prints in time, it claims to be the best."""
        found = self._run(farm, seconds, kill_after=seconds)
        return Result(found.seconds, found.objective, found.objective)

    def search(self, farm: Farm, seconds: float) -> Result:
        """A heuristic gets SIGTERM when its time is up, unless its command takes the limit."""
        terminate_after = None if OWN_LIMIT in self.command else seconds
        return self._run(farm, seconds, seconds + GRACE_SECONDS, terminate_after)

    def _run(
        self, farm: Farm, seconds: float, kill_after: float, terminate_after: float | None = None
    ) -> Result:
        soil = cells(among(farm.plot, "."))
        command = shlex.split(self.command.replace(OWN_LIMIT, f"{seconds:g}"))
        with folder_with({"plot.gr": _graph(soil)}) as folder:
            finished = process.run(
                command,
                folder,
                stdin=folder / "plot.gr",
                kill_after=kill_after,
                terminate_after=terminate_after,
            )
        lines = finished.stdout.decode().splitlines()
        numbers = [int(line) for line in lines if line.strip() and not line.startswith("c")]
        if not numbers or numbers[0] != len(numbers) - 1:
            is_late = finished.seconds >= seconds
            require(is_late, f"{self.name} ended with no answer: {finished.stderr.strip()}")
            return Result(finished.seconds)
        require(all(1 <= n <= len(soil) for n in numbers[1:]), f"{self.name} names no vertex")
        crops = farm.score([("water", *soil[n - 1]) for n in numbers[1:]])
        # A heuristic that is stopped early may print an unfinished set, or every vertex.
        is_answer = 0 < crops == len(soil) - numbers[0]
        return Result(finished.seconds, crops if is_answer else None)


def _graph(soil: list[Cell]) -> bytes:
    numbers = {cell: number for number, cell in enumerate(soil, 1)}
    edges = [
        f"{number} {numbers[neighbor]}\n"
        for (row, col), number in numbers.items()
        for neighbor in ((row, col + 1), (row + 1, col))
        if neighbor in numbers
    ]
    return f"p ds {len(soil)} {len(edges)}\n{''.join(edges)}".encode()
