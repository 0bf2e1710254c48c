"""The bytes of a JSON, YAML or httprr file, gzipped or not, as plain data."""

import json
from typing import Any

from blockproof.cassettes import httprr, limits
from blockproof.cassettes.compression import GZIP_MAGIC, Decompressor


def load_document(data: bytes, name: str) -> Any:
    """Raises ValueError with the cause."""
    if len(data) > limits.MAX_FILE_BYTES:
        raise limits.too_large("holds", limits.MAX_FILE_BYTES)
    if data.startswith(GZIP_MAGIC):
        data = Decompressor().decode(data, "gzip")
    if data.startswith(httprr.MAGIC):
        return httprr.load_trace(data)
    name = name.lower().removesuffix(".gz")
    if name.endswith((".json", ".har")):
        return _load_json(data)
    try:
        # JSON first, whatever the name: YAML 1.1 misreads some of it, such as 1e-5.
        return _load_json(data)
    except _NotJson:
        if not name.endswith((".yaml", ".yml")) and data.lstrip().startswith((b"{", b"[")):
            raise
    from blockproof.cassettes.yaml_data import load_yaml

    return load_yaml(data)


class _NotJson(ValueError):
    pass


def _load_json(data: bytes) -> Any:
    try:
        document = json.loads(data)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        raise _NotJson(f"invalid JSON: {error}") from None
    _check_depth(document)
    return document


def _check_depth(document: object) -> None:
    level: list[Any] = [[document]]
    for _ in range(limits.MAX_DEPTH + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return
    raise limits.too_deep()
