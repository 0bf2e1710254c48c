"""Finding and reading cassettes."""

import os
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from blockproof.cassettes import limits
from blockproof.cassettes.compression import GZIP_MAGIC, Decompressor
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
from blockproof.cassettes.scrub import scrub_request
from blockproof.cassettes.skipped import CLOSED_FOLDER, OTHER_CALL, OTHER_FILE, Skipped
from blockproof.reference.http import HttpRequest

_EXTENSIONS = (".yaml", ".yml", ".json", ".har", ".httprr")
_NEVER_CASSETTES = ("~", ".bak", ".orig", ".jsonl", ".ndjson", ".log", ".md")
_NEWEST_VERSION = 2  # go-vcr's; vcrpy is at 1
_HEAD_BYTES = 8192
_START = re.compile(
    rb"""httprr\ trace\ v
    | (?:(?:---|[#%\ ]|version:|recorded_with:|blockproof:)[^\n]*\n|\r?\n)*+
      (?:(?:http_)?interactions:|(?:-\ )?requests?:\r?\n[\ -]+(?:body|headers|method|ur[il]):)
    | \s*[{\[].*?"(?:(?:http_)?interactions"\s*:\s*\[|(?:request|log)"\s*:\s*\{)""",
    re.VERBOSE | re.DOTALL,
)


def find_cassettes(
    paths: Iterable[str | Path], skipped: list[Skipped] | None = None
) -> Iterator[Path]:
    """Each path that is not a folder, and in sorted order the likely cassettes under each folder.

    Hidden folders, `node_modules` and links to folders are entered only when named. A path that
    is missing or cannot be listed is yielded, so that reading it reports the cause. What is
    passed over is added to `skipped`.
    """
    skipped = [] if skipped is None else skipped
    for path in map(Path, paths):
        try:
            with os.scandir(path) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            yield path
            continue
        for entry in entries:
            found = Path(entry.path)
            if not os.path.isdir(entry):
                if _is_file(entry) and (has_known_extension(found) or _starts_as_cassette(found)):
                    yield found
                else:
                    skipped.append(Skipped(str(found), OTHER_FILE))
            elif entry.is_symlink() or entry.name.startswith(".") or entry.name == "node_modules":
                skipped.append(Skipped(str(found), CLOSED_FOLDER))
            else:
                yield from find_cassettes([found], skipped)


def has_known_extension(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(_EXTENSIONS)


def looks_like_cassette(head: bytes) -> bool:
    """Whether a file that starts with these bytes is likely to be a cassette."""
    if head.startswith(GZIP_MAGIC):
        with suppress(zlib.error):
            head = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(head, _HEAD_BYTES)
    return bool(_START.match(head.removeprefix(BOM_UTF8)))


def _starts_as_cassette(path: Path) -> bool:
    """vcrpy names a cassette after its test, with no extension unless it is told one."""
    if path.name.startswith(".") or path.name.endswith(_NEVER_CASSETTES):
        return False
    try:
        with path.open("rb") as file:
            return looks_like_cassette(file.read(_HEAD_BYTES))
    except OSError:
        return False


def _is_file(entry: os.DirEntry[str]) -> bool:
    """Reading a pipe would block; a broken link is worth reporting."""
    return os.path.isfile(entry) or not os.path.exists(entry)


def read_cassette(path: str | Path) -> Cassette:
    """Raises `NotACassette` for other JSON or YAML, and `CassetteError` for a broken file."""
    return parse_cassette(read_file(path), str(path))


def read_all(
    paths: Iterable[str | Path], skipped: list[Skipped] | None = None
) -> Iterator[Cassette | CassetteError]:
    """Each cassette in these files and folders, once, or why it cannot be read.

    Other JSON and YAML is passed over where it was only met in a folder, and added to `skipped`.
    """
    named = dict.fromkeys(map(Path, paths))
    for path in dict.fromkeys(find_cassettes(named, skipped)):
        try:
            yield read_cassette(path)
        except CassetteError as error:
            if path in named or not isinstance(error, NotACassette):
                yield error
            elif skipped is not None:
                skipped.append(Skipped(str(path), OTHER_FILE))


def skipped_call(file: str, index: int, request: HttpRequest, reason: str = OTHER_CALL) -> Skipped:
    """An interaction that is passed over, named by its endpoint with any key taken out."""
    clean = scrub_request(HttpRequest(request.method, request.url, request.headers))
    return Skipped(file, reason, index, f"{clean.method} {clean.authority}{clean.path}")


def read_file(path: str | Path) -> bytes:
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > limits.MAX_FILE_BYTES:
                raise limits.too_large("holds", limits.MAX_FILE_BYTES)
            # Pipes and devices report no size.
            return limits.read_at_most(file.read, limits.MAX_FILE_BYTES + 1)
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
    except MemoryError:
        raise CassetteError(name, "there is not enough memory to read it") from None


def _provenance(document: Any) -> tuple[Origin | None, str]:
    match document:
        case {"blockproof": {"format": int(version)}} if version > FORMAT_VERSION:
            raise ValueError(
                f"has format version {version}, and this blockproof reads up to "
                f"{FORMAT_VERSION}; upgrade blockproof"
            )
        case {"interactions": _, "version": int(version)} if version > _NEWEST_VERSION:
            raise ValueError(f"has format version {version}; vcrpy's 1 and go-vcr's 2 are known")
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
