"""Makes text from a client or a file safe to show, and shows progress."""

import sys


def printable(text: str) -> str:
    """Escape whatever could drive a terminal, or hide a character that differs."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def progress(text: str) -> None:
    """Replace the status line, if there is a terminal. Empty text clears it."""
    if sys.stderr.isatty():
        print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)
