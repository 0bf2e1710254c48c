"""Which release of a library is installed, for what its API gives no way to ask."""

import re
from importlib.metadata import PackageNotFoundError, version


def release(package: str) -> tuple[int, ...]:
    """As in `(1, 4, 2)`. Empty, and so below any release, if it is not installed."""
    try:
        return tuple(map(int, re.findall(r"\d+", version(package))[:3]))
    except PackageNotFoundError:
        return ()
