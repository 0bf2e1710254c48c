"""How much the reader accepts from one file. Each limit is far above real use."""

from collections.abc import Callable

MIB = 1024 * 1024

MAX_FILE_BYTES = 256 * MIB
MAX_DECOMPRESSED_BYTES = 256 * MIB
"""For a gzipped file, and again for all the compressed bodies of a file together."""
MAX_DEPTH = 200
MAX_ALIAS_BYTES = 64 * MIB
"""What the YAML aliases of a file may stand for, all together."""


class TooLarge(ValueError):
    pass


def read_at_most(read: Callable[[int], bytes], most: int) -> bytes:
    """In pieces, since a file's `read(n)` sets `n` bytes aside however few there are."""
    pieces = []
    while most > 0 and (piece := read(min(most, MIB))):
        pieces.append(piece)
        most -= len(piece)
    return b"".join(pieces)


def too_deep() -> ValueError:
    return ValueError(f"nested deeper than the limit of {MAX_DEPTH} levels")


def too_large(what: str, limit: int) -> ValueError:
    return TooLarge(f"{what} more than the limit of {limit // MIB} MiB")
