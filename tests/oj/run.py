"""Drives `oj test` from online-judge-tools, with gridwright as the judge command.

Usage: python tests/oj/run.py PATH/TO/gridwright, in a Python that has requirements.txt.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

SEEDS = range(6)

# Each is well formed, and wrong on some of the generated inputs.
WRONG_SOLUTIONS = {
    "mite": "tail -n +2",  # Places no water.
    "errich": "grep -v '[0-9]'",  # Changes no token.
    "ocherk": "{gridwright} contest solve ocherk --centers inside",  # Ignores the edge.
}


def verdicts(solution: str, judge: str, cases: Path) -> list[str]:
    """What `oj test` says of each case. Its exit code must agree."""
    log = cases.parent / "log.json"
    oj = [sys.executable, "-m", "onlinejudge_command.main", "test"]
    options = ["--directory", str(cases), "--log-file", str(log)]
    ran = subprocess.run(
        [*oj, *options, "--command", solution, "--judge-command", judge],
        capture_output=True,
        text=True,
        check=False,
    )
    if not log.exists():
        sys.exit(f"oj did not run:\n{ran.stdout}{ran.stderr}")
    found = [case["status"] for case in json.loads(log.read_text())]
    log.unlink()
    if len(found) != len(SEEDS) or (ran.returncode == 0) != (set(found) == {"AC"}):
        sys.exit(f"oj gave {found}, and exit code {ran.returncode}:\n{ran.stdout}")
    return found


def try_problem(gridwright: str, problem: str, cases: Path) -> None:
    def contest(tool: str, *arguments: str) -> bytes:
        command = [gridwright, "contest", tool, problem, *arguments]
        return subprocess.run(command, capture_output=True, check=True).stdout

    cases.mkdir()
    for seed in SEEDS:
        case = cases / f"{seed}.in"
        case.write_bytes(contest("generate", "--seed", str(seed)))
        # oj calls the judge with the jury's answer if there is one, and without it if not.
        if seed % 2:
            case.with_suffix(".out").write_bytes(contest("solve", str(case)))

    quoted = shlex.quote(gridwright)
    judge = f"{quoted} contest check {problem}"
    right = verdicts(f"{quoted} contest solve {problem}", judge, cases)
    wrong = verdicts(WRONG_SOLUTIONS[problem].format(gridwright=quoted), judge, cases)
    noise = verdicts("head -c 100", judge, cases)
    print(f"{problem}: right {right}, wrong {wrong}, malformed {noise}")
    if set(right) != {"AC"} or "WA" not in wrong or "AC" in noise:
        sys.exit(f"{problem}: oj's verdicts are not the expected ones")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for problem in WRONG_SOLUTIONS:
            try_problem(str(Path(sys.argv[1]).resolve()), problem, Path(folder) / problem)


if __name__ == "__main__":
    main()
