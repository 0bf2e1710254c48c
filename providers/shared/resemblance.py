"""For telling dialects apart: looks into a body whose shape is not known yet."""

from typing import Any


def objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if type(item) is dict] if type(value) is list else []
