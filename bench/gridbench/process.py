"""Runs a program among its files from start to exit, and measures it."""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

CORES = os.cpu_count() or 1

HUNG_SECONDS = 120
"""A run that is this far past its time limit is killed, which is a fault."""


@dataclass(frozen=True)
class Finished:
    code: int
    """The exit code, or the negative of the signal that ended it."""
    stdout: bytes
    stderr: str
    seconds: float
    megabytes: float | None
    """The peak resident memory in millions of bytes, if that was asked for."""


def write_files(files: dict[str, bytes], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)


@contextmanager
def folder_with(files: dict[str, bytes]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        write_files(files, Path(name))
        yield Path(name)


def run(
    command: Sequence[str | Path],
    folder: Path,
    *,
    kill_after: float,
    terminate_after: float | None = None,
    stdin: Path = Path(os.devnull),
    weigh: bool = False,
) -> Finished:
    """Runs in `folder`, with output to files so that no reader slows it down.

    A child of Python starts out with Python's peak memory as its own. So with `weigh`, GNU time
    starts the program and reports on it.
    """
    with (
        stdin.open("rb") as source,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
        tempfile.NamedTemporaryFile("r") as peak,
    ):
        if weigh:
            command = [_gnu_time(), "--format=%M", f"--output={peak.name}", *command]
        start = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=folder, stdin=source, stdout=out, stderr=err, process_group=0
        )
        code = _wait(child, {signal.SIGTERM: terminate_after, signal.SIGKILL: kill_after})
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        report = peak.read().split()
        megabytes = int(report[-1]) * 1024 / 1e6 if report else None
        return Finished(code, out.read(), err.read().decode(errors="replace"), seconds, megabytes)


def _wait(child: subprocess.Popen[bytes], delays: dict[signal.Signals, float | None]) -> int:
    """Timers send the signals, since `wait(timeout)` polls too coarsely to time a short run."""

    def send(number: signal.Signals) -> None:
        if child.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, number)

    timers = [threading.Timer(delay, send, [number]) for number, delay in delays.items() if delay]
    try:
        for timer in timers:
            timer.start()
        return child.wait()
    finally:
        for timer in timers:
            timer.cancel()
        send(signal.SIGKILL)


def _gnu_time() -> str:
    path = shutil.which("gtime") or shutil.which("time")
    if path is None:
        raise SystemExit("measuring memory needs GNU time: install the package `time`")
    return path
