"""Real, tiny media files. Each label gives different bytes, so a mix-up shows."""

import struct
import zipfile
import zlib
from base64 import b64decode
from hashlib import shake_256
from io import BytesIO

_JPEG = b64decode(
    "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAFA3PEY8MlBGQUZaVVBfeMiCeG5uePWvuZHI////////////////////"
    "////////////////////////////////wAALCAAIAAgBAREA/8QAFAABAAAAAAAAAAAAAAAAAAAAAP/EABQQAQAA"
    "AAAAAAAAAAAAAAAAAAD/2gAIAQEAAD8AP//Z"
)
_GIF = b64decode("R0lGODlhAQABAIAAAP8AAP///yH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==")
_WEBP = b64decode("UklGRhwAAABXRUJQVlA4TA8AAAAvAAAAAAcQ/Y/+ByKi/wEA")


def png(label: str, side: int = 8, height: int = 0) -> bytes:
    """Noise, so that its base64 has `+` and `/` and a larger side gives a larger file."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    lines = range(height or side)
    rows = b"".join(b"\0" + shake_256(f"{label}{y}".encode()).digest(side * 3) for y in lines)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, len(lines), 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(rows, 0))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def jpeg(label: str) -> bytes:
    comment = label.encode()
    return _JPEG[:20] + b"\xff\xfe" + (len(comment) + 2).to_bytes(2) + comment + _JPEG[20:]


def gif(label: str) -> bytes:
    comment = label.encode()[:255]
    return _GIF[:-1] + b"\x21\xfe" + bytes([len(comment)]) + comment + b"\0;"


def webp(label: str) -> bytes:
    body = _WEBP[8:] + b"NOTE" + struct.pack("<I", 8) + shake_256(label.encode()).digest(8)
    return b"RIFF" + struct.pack("<I", len(body)) + body


def pdf(label: str) -> bytes:
    """One page that shows the label."""
    page = b"BT /F1 12 Tf 20 50 Td <%b> Tj ET" % label.encode().hex().encode()
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R"
        b"/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        b"<</Length %d>>\nstream\n%b\nendstream" % (len(page), page),
    ]
    data, table = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", b"xref\n0 5\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    return data + table + b"trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(data)


def docx(label: str) -> bytes:
    """Only the part that holds the text."""
    body = f"<document><body><p><r><t>{label}</t></r></p></body></document>"
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("word/document.xml"), body)
    return file.getvalue()


def wav(label: str) -> bytes:
    """A hundredth of a second of noise."""
    sound = shake_256(label.encode()).digest(160)
    form = struct.pack("<4sIHHIIHH", b"fmt ", 16, 1, 1, 8000, 16000, 2, 16)
    body = b"WAVE" + form + b"data" + struct.pack("<I", len(sound)) + sound
    return b"RIFF" + struct.pack("<I", len(body)) + body


def mp3(label: str) -> bytes:
    """One frame."""
    return b"\xff\xfb\x10\xc4" + shake_256(label.encode()).digest(100)


def mp4(label: str) -> bytes:
    """Only the box that names the format, and one of data."""
    return b"\0\0\0\x14ftypisom\0\0\2\0mp41\0\0\0\x68mdat" + shake_256(label.encode()).digest(96)


CLIPS = {"audio/wav": wav, "audio/mpeg": mp3, "video/mp4": mp4}
IMAGES = {"image/png": png, "image/jpeg": jpeg, "image/gif": gif, "image/webp": webp}
