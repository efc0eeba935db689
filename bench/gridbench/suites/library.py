"""Calls inside one process, on one thread: the opening beside OpenCV, and 9×9 boards."""

import time
from statistics import median

import cv2
import numpy as np

from gridbench import instances, process, report
from gridbench.grid import DEFAULT_BRUSHES, Grid, among, text
from gridbench.jobs import INPUT, require
from gridbench.jobs.paint import Paint
from gridbench.process import HUNG_SECONDS, folder_with
from gridbench.product import build
from gridbench.suites import Setup

REPEATS = 9
STRAY_SPACING = 1009
"""Ink at this spacing is added, so that there are unreachable cells for both sides to count."""


def _opencv(picture: Grid) -> tuple[float, int]:
    """The median time of the openings alone, and the number of cells that they miss."""
    cv2.setNumThreads(1)
    # A rim of ink lets strokes hang over the edge, with their centers too.
    image = np.pad(among(picture, "*").astype(np.uint8), 2, constant_values=1)
    kernels = [brush.mask.astype(np.uint8) for brush in DEFAULT_BRUSHES]
    opened, times = [np.empty_like(image) for _ in kernels], []
    for _ in range(REPEATS):
        start = time.perf_counter()
        for kernel, output in zip(kernels, opened, strict=True):
            cv2.morphologyEx(image, cv2.MORPH_OPEN, kernel, dst=output)
        times.append(time.perf_counter() - start)
    missed = image > np.bitwise_or.reduce(opened)
    return median(times), int(missed[2:-2, 2:-2].sum())


def run(setup: Setup) -> str:
    side = setup.opening_side
    picture = instances.picture(side)
    picture.flat[::STRAY_SPACING] = ord("*")
    command = [str(build("--bench", "in_memory")), INPUT]
    with folder_with({INPUT: text(picture)}) as folder:
        finished = process.run(command, folder, kill_after=HUNG_SECONDS)
    require(finished.code == 0, f"the in-memory benchmark failed: {finished.stderr}")

    peer_seconds, peer_missed = _opencv(picture)
    missed = int(Paint(picture).unreachable().sum())
    require(peer_missed == missed, f"OpenCV misses {peer_missed} cells, not {missed}")
    openings, boards = [], []
    for line in finished.stdout.decode().splitlines():
        name, digits, outcome = line.split("\t")
        seconds = float(digits)
        if name.startswith("opening"):
            require(outcome == f"{missed} unreachable", f"{outcome}, not {missed}")
            times = map(report.duration, (seconds, peer_seconds))
            openings.append([name, *times, report.ratio(peer_seconds / seconds)])
        else:
            boards.append([name, report.duration(seconds)])
    opening_table = report.table([f"{side}×{side}", "gridwright", "OpenCV", "ratio"], openings)
    return f"{opening_table}\n\n{report.table(['board of five kinds', 'gridwright'], boards)}"
