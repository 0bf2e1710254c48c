"""Edits a body as text, and keeps the framing of an AWS event stream valid."""

import base64
import re
import zlib
from collections.abc import Callable

_SEALED = re.compile(r'(?:(?<="bytes":")|(?<="bytes": "))[A-Za-z0-9+/]*={0,2}(?=")')
_BETWEEN_FRAMES = "\n\0\x1e\n"


def edit_text(body: bytes, edit: Callable[[str], str]) -> bytes:
    """The text of an event stream is that of its payloads, each on a line of its own."""
    frames, start = [], 0
    while 16 <= (size := int.from_bytes(body[start : start + 4])) <= len(body) - start:
        frame = body[start : start + size]
        split = 12 + int.from_bytes(frame[4:8])
        if _checksummed(frame[:8]) != frame[:12] or _BETWEEN_FRAMES.encode() in frame:
            break
        frames.append((frame[:split], frame[split:-4].decode(errors="surrogateescape"), frame))
        start += size
    rest = edit(body[start:].decode(errors="surrogateescape")).encode(errors="surrogateescape")
    if not frames:
        return rest
    opened = [_opened(payload) for _, payload, _ in frames]
    edited = edit(_BETWEEN_FRAMES.join(opened)).split(_BETWEEN_FRAMES)
    if len(edited) != len(opened):  # an edit reached across frames
        edited = list(map(edit, opened))
    pieces = zip(frames, opened, edited, strict=True)
    return b"".join(f[2] if old == new else _rebuilt(*f[:2], new) for f, old, new in pieces) + rest


def _opened(payload: str) -> str:
    """InvokeModel puts each event in base64."""
    if (sealed := _SEALED.search(payload)) and len(sealed[0]) % 4 == 0:
        return base64.b64decode(sealed[0]).decode(errors="surrogateescape")
    return payload


def _rebuilt(head: bytes, old: str, new: str) -> bytes:
    """A frame carries its length and two checksums."""
    if _opened(old) != old:
        new = _SEALED.sub(base64.b64encode(new.encode(errors="surrogateescape")).decode(), old, 1)
    payload = new.encode(errors="surrogateescape")
    prelude = (len(head) + len(payload) + 4).to_bytes(4) + head[4:8]
    return _checksummed(_checksummed(prelude) + head[12:] + payload)


def _checksummed(data: bytes) -> bytes:
    return data + zlib.crc32(data).to_bytes(4)
