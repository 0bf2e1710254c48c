"""Finding and reading cassettes."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from blockproof.cassettes import limits
from blockproof.cassettes.compression import Decompressor
from blockproof.cassettes.document import load_document
from blockproof.cassettes.formats import find_entries, read_request, read_response
from blockproof.cassettes.model import (
    FORMAT_VERSION,
    Cassette,
    CassetteError,
    Interaction,
    NotACassette,
    Origin,
)

_EXTENSIONS = (".yaml", ".yml", ".json", ".har")
_VCRPY_VERSION = 1


def find_cassettes(paths: Iterable[str | Path]) -> Iterator[Path]:
    """Each path that is not a folder, and in sorted order the likely cassettes under each folder.

    Hidden folders, `node_modules` and links to folders are entered only when named. A path that
    is missing or cannot be listed is yielded, so that reading it reports the cause.
    """
    for path in map(Path, paths):
        try:
            with os.scandir(path) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            yield path
            continue
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                if not entry.name.startswith(".") and entry.name != "node_modules":
                    yield from find_cassettes([entry.path])
            elif entry.name.lower().removesuffix(".gz").endswith(_EXTENSIONS) and _is_file(entry):
                yield Path(entry.path)


def _is_file(entry: os.DirEntry[str]) -> bool:
    """Reading a pipe would block; a broken link is worth reporting."""
    return os.path.isfile(entry) or not os.path.exists(entry)


def read_cassette(path: str | Path) -> Cassette:
    """Raises `NotACassette` for other JSON or YAML, and `CassetteError` for a broken file."""
    return parse_cassette(read_file(path), str(path))


def read_all(paths: Iterable[str | Path]) -> Iterator[Cassette | CassetteError]:
    """Each cassette in these files and folders, once, or why it cannot be read.

    Other JSON and YAML is passed over where it was only met in a folder.
    """
    named = dict.fromkeys(map(Path, paths))
    for path in dict.fromkeys(find_cassettes(named)):
        try:
            yield read_cassette(path)
        except CassetteError as error:
            if path in named or not isinstance(error, NotACassette):
                yield error


def read_file(path: str | Path) -> bytes:
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > limits.MAX_FILE_BYTES:
                raise limits.too_large("holds", limits.MAX_FILE_BYTES)
            # Pipes and devices report no size.
            return file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CassetteError(path, error.strerror or str(error)) from None
    except ValueError as error:
        raise CassetteError(path, str(error)) from None


def parse_cassette(data: bytes, name: str) -> Cassette:
    """As `read_cassette`, for bytes from elsewhere. Errors call them `name`."""
    try:
        document = load_document(data, name)
        if document is None:
            raise ValueError("is empty")
        origin, source = _provenance(document)
        entries = find_entries(document)
        if entries is None:
            raise NotACassette(name, document)
        return Cassette(Path(name), list(_interactions(entries)), origin, source)
    except ValueError as error:
        raise CassetteError(name, str(error)) from None


def _provenance(document: Any) -> tuple[Origin | None, str]:
    match document:
        case {"blockproof": {"format": int(version)}} if version > FORMAT_VERSION:
            raise ValueError(
                f"has format version {version}, and this blockproof reads up to "
                f"{FORMAT_VERSION}; upgrade blockproof"
            )
        case {"interactions": _, "version": int(version)} if version > _VCRPY_VERSION:
            raise ValueError(f"has vcrpy format version {version}; only {_VCRPY_VERSION} is known")
        case {"blockproof": {"format": int(), "origin": "recorded" | "scripted"} as section}:
            return section["origin"], str(section.get("source") or "")
        case {"blockproof": _, "interactions": _}:
            raise ValueError("its `blockproof` section lacks a valid format or origin")
    return None, ""


def _interactions(entries: list[Any]) -> Iterator[Interaction]:
    decompressor = Decompressor()
    for index, entry in enumerate(entries):
        try:
            if not isinstance(entry, dict):
                raise ValueError("not a request and a response")
            yield Interaction(
                read_request(entry.get("request"), decompressor),
                read_response(entry.get("response"), decompressor),
            )
        except ValueError as error:
            raise ValueError(f"interaction {index}: {error}") from None
