"""Shows two long values so that their difference is in view."""

from itertools import zip_longest

_WIDTH = 72


def excerpts(a: str, b: str) -> tuple[str, str]:
    """Both values, cut down to their start and the place where they first differ."""
    same = next((i for i, (x, y) in enumerate(zip_longest(a, b)) if x != y), len(a))

    def cut(text: str) -> str:
        if max(len(a), len(b)) > _WIDTH and same > _WIDTH // 2:
            text = f"{text[:12]}...{text[same - 12 :]}"
        return f"{text[:_WIDTH]}..." if len(text) > _WIDTH else text

    return cut(a), cut(b)
