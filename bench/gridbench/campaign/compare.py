"""Runs one trial, and keeps what is needed to repeat it if it shows a fault."""

import shlex
from dataclasses import dataclass, field

from gridbench import RESULTS
from gridbench.campaign.cases import Trial, trial
from gridbench.jobs import Fault, Result, reconcile, require
from gridbench.peers import cpsat
from gridbench.process import folder_with, write_files
from gridbench.product import Gridwright, solving

ANSWER = "answer.txt"


@dataclass
class Verdict:
    job: str
    tallies: list[str] = field(default_factory=lambda: ["cases"])
    """The rows of the summary that this trial counts toward."""
    fault: str | None = None


def compare(gridwright: Gridwright, seconds: float, seed: int) -> Verdict:
    drawn = trial(seed)
    comparison = _Comparison(gridwright, drawn, drawn.case.files())
    verdict = Verdict(drawn.case.arguments()[0])
    try:
        verdict.tallies += comparison.run(seconds)
    except Fault as fault:
        folder = RESULTS / "faults" / str(seed)
        write_files(comparison.files, folder)
        commands = (shlex.join([str(gridwright.binary), *each]) for each in comparison.commands)
        steps = "".join(f"\n    {step}" for step in [f"cd {shlex.quote(str(folder))}", *commands])
        verdict.fault = f"seed {seed}: {fault}{steps}"
        verdict.tallies.append("faults")
    return verdict


@dataclass
class _Comparison:
    gridwright: Gridwright
    trial: Trial
    files: dict[str, bytes]
    commands: list[list[str]] = field(default_factory=list)

    def run(self, seconds: float) -> list[str]:
        case = self.trial.case
        ours = self._solve(seconds, [])
        results = {"gridwright": ours}
        if self.trial.tight:
            results["gridwright under tight limits"] = self._solve(*self.trial.tight)
        try:
            peer = cpsat.solve(case, seconds, workers=1)
        except Fault as fault:
            raise Fault(f"in CP-SAT's answer, {fault}") from fault
        reconcile(case, results | {cpsat.NAME: peer.result})
        if self.trial.is_checked and peer.choices is not None:
            self._check(case.answer_file(peer.choices))
        is_decision = case.is_decision
        tallies = {
            "large": self.trial.size == "large",
            "proved by both": ours.is_proved and peer.result.is_proved,
            "impossible": ours.is_infeasible,
            "with a run cut short": not is_decision
            and not all(result.is_proved for result in results.values()),
            "proved by CP-SAT alone": peer.result.is_proved and not (ours.is_proved or is_decision),
        }
        return [name for name, holds in tallies.items() if holds]

    def _solve(self, seconds: float, limits: list[str]) -> Result:
        flags = self.trial.flags + limits
        self.commands.append(solving(self.trial.case, seconds, flags))
        return self.gridwright.solve(self.trial.case, seconds, flags)

    def _check(self, answer: bytes) -> None:
        self.files[ANSWER] = answer
        self.commands.append([*self.trial.case.arguments(), "--check", ANSWER, "--time-limit=0.02"])
        with folder_with(self.files) as folder:
            finished = self.gridwright.run(self.commands[-1], folder)
        require(finished.code == 0, f"--check rejects a valid answer: {finished.stderr.strip()}")
