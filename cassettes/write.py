"""Writing vcrpy cassettes: atomically, without credentials, and never at the cost of a file."""

import contextlib
import http.client
import os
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
from blockproof.cassettes.scrub import redact, scrub


class CassetteWriter:
    """Adds interactions to a new cassette, or to one that blockproof wrote.

    Raises `CassetteError` at once for any other file. Threads may share a writer, and writers may
    share a file.
    """

    def __init__(
        self, path: str | Path, origin: Origin, source: str = "", *, keep_credentials: bool = False
    ) -> None:
        self.path = Path(path)
        self.added = 0
        """How many interactions this writer has put on disk."""
        self._origin = origin
        self._source = redact(source)
        self._keep_credentials = keep_credentials
        self._lock = threading.Lock()
        # Each interaction is serialised once; a save only copies these bytes.
        self._saved: list[bytes] = []
        self._pending: list[bytes] = []
        self._stamp: tuple[int, ...] | None = None
        if self.path.suffix.lower() in (".json", ".har", ".gz"):
            raise CassetteError(path, "cassettes are written as YAML; name the file .yaml")
        with self._exclusive() as target:
            self._adopt(target)
            if not os.access(target if target.exists() else target.parent, os.W_OK):
                raise CassetteError(path, "cannot be written: permission denied")

    def append(self, *interactions: Interaction) -> None:
        """On return they are on disk. If saving fails, the next call saves them too."""
        try:
            entries = [_entry(i if self._keep_credentials else scrub(i)) for i in interactions]
        except ValueError as error:
            raise CassetteError(self.path, str(error)) from None
        with self._lock:
            self._pending += entries
            with self._exclusive() as target:
                self._adopt(target)
                self._save(target)

    @contextlib.contextmanager
    def _exclusive(self) -> Iterator[Path]:
        try:
            target = Path(os.path.realpath(self.path))
            target.parent.mkdir(parents=True, exist_ok=True)
            with _locked(target.parent):
                yield target
        except OSError as error:
            raise CassetteError(self.path, f"cannot be written: {error.strerror}") from None

    def _adopt(self, target: Path) -> None:
        """Take over what is on disk, unless it is what we last saved."""
        if not target.exists() or _stamp(target) == self._stamp:
            return
        if not target.is_file():
            raise CassetteError(self.path, "is not a regular file")
        if target.stat().st_size == 0:
            return
        existing = read_cassette(self.path)
        if existing.origin != self._origin:
            kind = f"is {existing.origin}" if existing.origin else "was written by another tool"
            raise CassetteError(self.path, f"{kind}, so it is left as it is; name a new file")
        if self._source not in existing.source:
            self._source = "; ".join(filter(None, [existing.source, self._source]))
        else:
            self._source = existing.source
        self._saved = [_entry(interaction) for interaction in existing.interactions]
        self._stamp = _stamp(target)

    def _save(self, target: Path) -> None:
        entries = self._saved + self._pending
        section = {"format": FORMAT_VERSION, "origin": self._origin, "source": self._source}
        head = _dump({"version": 1, "blockproof": section})
        parts = [head, b"interactions:\n" if entries else b"interactions: []\n", *entries]
        if sum(map(len, parts)) > limits.MAX_FILE_BYTES:
            cause = limits.too_large("would hold", limits.MAX_FILE_BYTES)
            raise CassetteError(self.path, f"{cause}; name a new file")
        replace_file(target, parts)
        self.added += len(self._pending)
        self._saved, self._pending, self._stamp = entries, [], _stamp(target)


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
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
    return _dump([{"request": stored_request, "response": stored_response}])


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
