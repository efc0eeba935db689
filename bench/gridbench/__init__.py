"""Benchmarks and differential tests of the gridwright command. They share no code with it."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "bench" / "results"
