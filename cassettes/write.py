"""Writing vcrpy cassettes: atomically, without credentials, and never at the cost of a file."""

import contextlib
import http.client
import os
import re
import shutil
import sys
import threading
import uuid
from collections.abc import Iterator
from pathlib import Path

import yaml

from blockproof.cassettes import limits
from blockproof.cassettes.compression import with_length
from blockproof.cassettes.model import FORMAT_VERSION, CassetteError, Interaction, Origin
from blockproof.cassettes.read import read_cassette
from blockproof.cassettes.scrub import Scrubber, redact

_SEPARATOR = b"# --------\n"
_UNSAVED = b"unsaved: |\n"
_LINE_START = re.compile(rb"^(?=.)", re.MULTILINE)


class CassetteWriter:
    """Adds interactions to a new cassette, or to one that blockproof wrote.

    Raises `CassetteError` at once for any other file. Threads may share a writer, and writers may
    share a file.
    """

    def __init__(self, path: str | Path, origin: Origin, source: str = "") -> None:
        self.path = Path(path)
        self.added = 0
        """How many interactions this writer has put on disk."""
        self._origin = origin
        self._source = redact(source)
        self._scrubber = Scrubber()
        self._lock = threading.Lock()
        self._pending: list[bytes] = []
        self._adopted: list[bytes] | None = []
        """The entries of a file that must be written anew; `None` for one that can be added to."""
        self._stamp: tuple[int, ...] | None = None
        if self.path.suffix.lower() in (".json", ".har", ".gz"):
            raise CassetteError(path, "cassettes are written as YAML; name the file .yaml")
        with self._exclusive() as target:
            self._adopt(target)
            if not os.access(target if target.exists() else target.parent, os.W_OK):
                raise CassetteError(path, "cannot be written: permission denied")

    @property
    def unsaved(self) -> int:
        """How many interactions wait for a save that succeeds."""
        return len(self._pending)

    def entry(self, interaction: Interaction) -> bytes:
        """The interaction as it will stand in the file."""
        try:
            return _entry(self._scrubber.interaction(interaction))
        except ValueError as error:
            raise CassetteError(self.path, str(error)) from None

    def append(self, *interactions: Interaction) -> None:
        """On return they are on disk. If saving fails, the next call saves them too."""
        self.save(list(map(self.entry, interactions)))

    def save(self, entries: list[bytes], outdated: bytes = b"") -> None:
        """As `append`. The entries take the place of `outdated`, which was saved earlier."""
        with self._lock:
            if outdated in self._pending:
                self._pending.remove(outdated)
                outdated = b""
            self._pending += entries
            with self._exclusive() as target:
                self._adopt(target)
                self._save(target, outdated)

    @contextlib.contextmanager
    def _exclusive(self) -> Iterator[Path]:
        try:
            target = Path(os.path.realpath(self.path))
            target.parent.mkdir(parents=True, exist_ok=True)
            with locked(target.parent):
                yield target
        except OSError as error:
            raise CassetteError(self.path, f"cannot be written: {error.strerror}") from None

    def _adopt(self, target: Path) -> None:
        """Take over what is on disk, unless it is what we last saved."""
        if target.exists() and not target.is_file():
            raise CassetteError(self.path, "is not a regular file")
        if not target.exists() or target.stat().st_size == 0:
            self._adopted = []
            return
        if _stamp(target) == self._stamp:
            return
        existing = read_cassette(self.path)
        if existing.origin != self._origin:
            kind = f"is {existing.origin}" if existing.origin else "was written by another tool"
            raise CassetteError(self.path, f"{kind}, so it is left as it is; name a new file")
        if self._source not in existing.source:
            self._source = "; ".join(filter(None, [existing.source, self._source]))
        else:
            self._source = existing.source
        self._adopted = [_entry(interaction) for interaction in existing.interactions]
        self._stamp = _stamp(target)

    def _save(self, target: Path, outdated: bytes) -> None:
        added = _SEPARATOR.join(self._pending)
        kept = target.stat().st_size if target.exists() else 0
        if kept + len(added) > limits.MAX_FILE_BYTES:
            cause = limits.too_large("would hold", limits.MAX_FILE_BYTES)
            raise CassetteError(self.path, f"{cause}; name a new file")
        if self._adopted is None and not outdated:
            _add_to(target, self._pending)
        else:
            before, found, after = self._text(target).rpartition(outdated or b"\0")
            parts = [before, added, after] if found else [after, _SEPARATOR * bool(added), added]
            replace_file(target, parts)
            self.added -= bool(found)
        self.added += len(self._pending)
        self._adopted = None if self._adopted is None or self._adopted or added else []
        self._pending, self._stamp = [], _stamp(target)

    def _text(self, target: Path) -> bytes:
        if self._adopted is None:
            return target.read_bytes()
        section = {"format": FORMAT_VERSION, "origin": self._origin, "source": self._source}
        head = _dump({"version": 1, "blockproof": section})
        head += b"interactions:\n" if self._adopted or self._pending else b"interactions: []\n"
        return head + b"".join(_SEPARATOR + entry for entry in self._adopted)


def _add_to(target: Path, entries: list[bytes]) -> None:
    """Append so that a kill at any byte leaves a valid cassette.

    The entries are first written as the text of a key that no reader uses. Turning that key's line
    into a comment, which its first byte does, then makes them part of the list above.
    """
    with open(target, "r+b", buffering=0) as file:
        end = file.seek(0, os.SEEK_END)

        def write(offset: int, data: bytes) -> None:
            file.seek(end + offset)
            while data:
                data = data[file.write(data) :]

        try:
            write(0, b"#" + _UNSAVED[1:])
            write(0, _UNSAVED[:1])
            write(len(_UNSAVED), b"".join(entries))
            os.fsync(file.fileno())
        except OSError:
            file.truncate(end)
            raise
        write(0, _SEPARATOR)


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes out. The lock is on the folder, since each save replaces the file."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def replace_file(target: Path, parts: list[bytes]) -> None:
    temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with open(temporary, "xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _entry(interaction: Interaction) -> bytes:
    request, response = interaction.request, interaction.response
    stored_request = {
        "method": request.method,
        "uri": request.url,
        "headers": _headers(request.headers),
        "body": _body(request.body) or None,
    }
    stored_response = {
        "status": {
            "code": int(response.status),
            "message": http.client.responses.get(response.status, ""),
        },
        "headers": _headers(with_length(response.headers, response.body)),
        "body": {"string": _body(response.body)},
    }
    return _LINE_START.sub(b"  ", _dump([{"request": stored_request, "response": stored_response}]))


def _headers(headers: dict[str, str]) -> dict[str, list[str]]:
    return {name: [value] for name, value in headers.items()}


def _body(body: bytes) -> str | bytes:
    try:
        return body.decode()
    except UnicodeDecodeError:
        return bytes(body)


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        """Entries are dumped one by one, so their anchors would clash."""
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    """Streams read best as blocks; the emitter quotes text that a block cannot hold exactly."""
    style = "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)


def _dump(data: object) -> bytes:
    # ASCII only, because vcrpy opens cassettes in the locale's encoding.
    dumped: bytes = yaml.dump(data, Dumper=_Dumper, sort_keys=False, width=100, encoding="utf-8")
    # A block that ends in a blank line makes the emitter close the document.
    return dumped[:-4] if dumped.endswith(b"\n...\n") else dumped
