"""Why a cassette did not answer. An SDK hides vcrpy's error behind its own, so pytest is told."""

from collections import deque
from typing import Any

_latest: deque[tuple[str, str]] = deque(maxlen=20)


def note(cassette: str, difference: str) -> None:
    _latest.append((cassette, difference))


def explain(report: Any, call: Any) -> None:
    """Put the misses of a failed test into its report, and the first into its summary line."""
    misses = list(dict.fromkeys(_latest))
    _latest.clear()
    if not (misses and report.failed):
        return
    text = "\n".join(f"No recording in {path} matches:\n{lines}" for path, lines in misses)
    if crash := getattr(report.longrepr, "reprcrash", None):
        crash.message = f"No recording matches: {' '.join(misses[0][1].split())}"
        report.longrepr.addsection("blockproof: the request has changed", text)
    else:
        report.sections.append(("blockproof: the request has changed", text))
