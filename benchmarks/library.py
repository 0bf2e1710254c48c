"""A real library's run: on two cores against one, and against the time in the library itself."""

import json
import sys

from benchmarks.measure import BLOCKPROOF, Row, command, side_by_side

# Adds up the time that the adapter and its library take, without the wait for the fake provider.
TIMED = """
import atexit, pathlib, time
from blockproof.conformance.adapters.libraries.pydantic_ai import PydanticAIAdapter

class Timed(PydanticAIAdapter):
    spent = 0.0

    async def send(self, call):
        start = time.thread_time()
        try:
            return await super().send(call)
        finally:
            Timed.spent += time.thread_time() - start

atexit.register(lambda: pathlib.Path("spent").write_text(str(Timed.spent)))
"""


def rows(folder):
    (folder / "timed.py").write_text(TIMED)
    run = (sys.executable, BLOCKPROOF, "run", "--json", "report.json")
    serial = command(*run, "timed:Timed", cwd=folder, status=(0, 1))
    parallel = command(*run, "pydantic-ai", "-n", "2", cwd=folder, status=(0, 1))
    one, two = side_by_side(serial, parallel, rounds=1)
    count = len(json.loads((folder / "report.json").read_text())["results"])
    own = float((folder / "spent").read_text())
    yield Row(f"Pydantic AI, each of {count:,} runs", one / count, own / count, "its own share")
    yield Row("Pydantic AI with `-n 2`", two, one, "one process", 1 / 1.6)
