"""Makes text from a client or a file safe to show, and shows progress."""

import re
import sys

# GitHub reads `::` at the start of a line. The other forms are read anywhere in one.
_COMMAND = re.compile(
    r"^([^\S\n]*:)(?=:)|(#)(?=#(?:vso|teamcity)?\[)", re.MULTILINE | re.IGNORECASE
)


def no_commands(text: str) -> str:
    """Break up, with a backslash, whatever a CI runner would take from its log as a command."""
    if "::" not in text and "##" not in text:
        return text
    return "\r".join(_COMMAND.sub(r"\1\2\\", part) for part in text.split("\r"))


def printable(text: str) -> str:
    """Escape whatever could drive a terminal or a CI runner, or hide a character that differs."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    return no_commands(text)


def progress(text: str) -> None:
    """Replace the status line, if there is a terminal. Empty text clears it."""
    if sys.stderr.isatty():
        print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)
