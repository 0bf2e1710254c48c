"""Ways to time two things side by side, and the row that says how they compare."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

BLOCKPROOF = str(Path(sys.executable).with_name("blockproof"))


@dataclass
class Row:
    work: str
    ours: float
    other: float
    against: str
    most: float | None = None
    """The target for ours / other. Below 1 it means that we must be that much faster."""
    unit: str = "s"

    def cells(self):
        ratio = self.ours / self.other
        met = "" if self.most is None else "met" if ratio <= self.most else "MISSED"
        target = f"{_times(self.most)}: {met}" if met else ""
        sides = self._show(self.ours), f"{self.against}: {self._show(self.other)}"
        return self.work, *sides, _times(ratio), target

    def _show(self, value):
        if self.unit != "s":
            return f"{value:.0f} {self.unit}"
        scale, unit = (1, "s") if value >= 1 else (1e3, "ms") if value >= 1e-3 else (1e6, "µs")
        return f"{value * scale:.3g} {unit}"


def _times(ratio):
    return f"{ratio:.2f}x" if ratio >= 1 else f"1/{1 / ratio:.2f}"


def side_by_side(*works, rounds=5):
    """The median seconds of each. They take turns, so that a busy moment hits them all."""
    times = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def command(*words, cwd=None, stdin=os.devnull, status=(0,)):
    """A function that runs it, and returns its output."""

    def run():
        with open(stdin, "rb") as source:
            process = subprocess.run(words, cwd=cwd, stdin=source, capture_output=True)
        if process.returncode not in status:
            raise RuntimeError(f"{words} exited with {process.returncode}: {process.stderr[-500:]}")
        return process.stdout

    return run


_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def peak_megabytes(*words, **options):
    """A child's peak starts at its parent's, so a small process stands between."""
    return float(command(sys.executable, "-c", _PEAK, *words, **options)())
