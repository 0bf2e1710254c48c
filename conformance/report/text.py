"""Makes text from a client or a file safe to show."""


def printable(text: str) -> str:
    """Escape whatever could drive a terminal, or hide a character that differs."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
