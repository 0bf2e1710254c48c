"""Lists the interactions in cassettes, without keeping a whole folder of them in memory."""

import os
import weakref
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryFile

from msgspec import Struct, msgpack

from blockproof.cassettes.masking import note_secrets
from blockproof.cassettes.model import Cassette, CassetteError, Interaction
from blockproof.cassettes.read import read_all, skipped_call
from blockproof.cassettes.skipped import OTHER_CALL, Skipped
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import DecodeError
from blockproof.reference.registry import recognise
from blockproof.reference.reply_reader import ACCIDENTS

SHIPPED = Path(str(files("blockproof.cassettes") / "shipped"))


class Recording(Struct, frozen=True):
    """One interaction in a known dialect."""

    name: str
    """Its file, from the folder that was given, and its number in that file."""
    dialect: Dialect
    offset: int
    size: int

    @property
    def id(self) -> str:
        return f"replay/{self.name}[{self.dialect.name}]"


class Recordings:
    """Each file is parsed once. Its interactions then wait in a temporary file until they run."""

    def __init__(
        self, paths: Iterable[str | Path], progress: Callable[[str], None] = lambda text: None
    ) -> None:
        self.found: list[Recording] = []
        self.unreadable: list[CassetteError] = []
        self.skipped: list[Skipped] = []
        self.files: list[Path] = []
        self._spool = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        given = [Path(path) for path in paths] or [SHIPPED]
        # Ids go into baselines, so they must not hold the path of one machine.
        root = os.path.commonpath([os.path.abspath(p if p.is_dir() else p.parent) for p in given])
        for number, read in enumerate(read_all(given, self.skipped), 1):
            self.files.append(Path(read.file if isinstance(read, CassetteError) else read.path))
            if isinstance(read, CassetteError):
                self.unreadable.append(read)
            else:
                self._add(Path(os.path.relpath(read.path, root)).as_posix(), read)
            progress(f"{number} files read")

    def load(self, recording: Recording) -> Interaction:
        self._spool.seek(recording.offset)
        interaction = msgpack.decode(self._spool.read(recording.size), type=Interaction)
        note_secrets(interaction)
        return interaction

    def _add(self, name: str, cassette: Cassette) -> None:
        for index, interaction in enumerate(cassette.interactions):
            dialect = recognise(interaction.request)
            reason = _beyond_us(dialect, interaction) if dialect else OTHER_CALL
            if reason or not dialect:
                call = skipped_call(str(cassette.path), index, interaction.request, reason)
                self.skipped.append(call)
                continue
            offset = self._spool.tell()
            size = self._spool.write(msgpack.encode(interaction))
            self.found.append(Recording(f"{name}:{index}", dialect, offset, size))


def _beyond_us(dialect: Dialect, interaction: Interaction) -> str:
    """A reply in a shape that our reader does not expect says nothing of what a client supports."""
    try:
        dialect.read_response(interaction.response)
    except DecodeError as error:
        if isinstance(error.__cause__, ACCIDENTS):
            return f"blockproof cannot read the reply, which may be its own fault ({error})"
    except Exception:  # its own test meets this again, and reports it
        pass
    return ""
