"""The picture of quality against time."""

from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from gridbench.jobs import Result

# Colors that color-blind readers can tell apart (Okabe and Ito), each with a marker of its own.
STYLES = [("#0072B2", "o"), ("#E69F00", "s"), ("#009E73", "^"), ("#CC79A7", "D"), ("#555555", "v")]
THEME: dict[Any, Any] = {
    "font.size": 10,
    "axes.edgecolor": "#999999",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.hashsalt": "gridwright",
}


def draw(plots: dict[str, dict[str, list[Result]]], path: Path) -> None:
    """A panel per plot, with a line per solver. The first solver stands out."""
    with matplotlib.rc_context(THEME):
        figure = Figure(figsize=(10, 3.8), layout="constrained")
        panels = figure.subplots(1, len(plots), sharex=True, squeeze=False)[0]
        for panel, (title, runs) in zip(panels, plots.items(), strict=True):
            _draw_panel(panel, title, runs)
        panels[0].set_ylabel("crops short of the best found")
        lines, names = panels[0].get_legend_handles_labels()
        figure.legend(lines, names, loc="outside upper center", ncols=len(names), frameon=False)
        figure.savefig(path, metadata={"Date": None})


def _draw_panel(panel: Axes, title: str, runs: dict[str, list[Result]]) -> None:
    best = max(run.objective or 0 for results in runs.values() for run in results)
    worst = 1
    for index, (name, (color, marker)) in enumerate(zip(runs, cycle(STYLES))):
        points = [(run.seconds, best - run.objective) for run in runs[name] if run.objective]
        seconds, shortfalls = [x for x, _ in points], [y for _, y in points]
        width, layer = (2.6, 4) if index == 0 else (1.4, 3)
        panel.plot(seconds, shortfalls, marker=marker, color=color, lw=width, zorder=layer)
        panel.lines[-1].set(label=name, markersize=5.5, markeredgecolor="white")
        worst = max([worst, *shortfalls])
    panel.set_title(f"{title} (best: {best:,})", fontsize=10.5)
    panel.set_xscale("log")
    panel.set_yscale("symlog", linthresh=1, linscale=0.4)
    panel.set_ylim(-0.3, 2 * worst)
    left, right = panel.get_xlim()
    panel.set_xticks([x for x in (0.1, 0.3, 1, 3, 10, 30, 100, 300) if left <= x <= right])
    panel.set_xlabel("seconds")
    panel.grid(color="#e8e8e8")
    for axis in panel.xaxis, panel.yaxis:
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
        axis.set_minor_locator(NullLocator())
