"""Translates one reply from any dialect to any other, as it arrives."""

from collections.abc import Iterable, Iterator

from blockproof.reference.codecs import codec_for
from blockproof.reference.codecs.base import Frame
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.events import Error, Event
from blockproof.reference.reply_writer import Target


class Translator:
    """The state of one reply, in both directions. It emits as soon as it can."""

    def __init__(self, source: Dialect, destination: Dialect, target: Target = Target()) -> None:  # noqa: B008
        self.reader = source.reader()
        self.writer = destination.writer(target)
        self.error: Error | None = None
        """The failure that the source reported, if any."""
        self._closed = False

    def feed(self, frame: Frame) -> list[Frame]:
        return self._write(self.reader.read(frame))

    def close(self) -> list[Frame]:
        return self._write(self.reader.close())

    def _write(self, events: list[Event]) -> list[Frame]:
        frames = []
        for event in events:
            frames += self.writer.write(event)
        if self.reader.done and not self._closed:
            self._closed = True
            self.error = next((event for event in events if type(event) is Error), None)
            frames += self.writer.close()
        return frames


def translate(
    chunks: Iterable[bytes],
    source: Dialect,
    destination: Dialect,
    content_type: str = "",
    target: Target = Target(),  # noqa: B008
) -> Iterator[bytes]:
    """Translate the bytes of a reply; `content_type` is the source's, a stream by default.

    A reply that is cut, malformed or failed ends the output with the destination's error event,
    and then raises `DecodeError` or `ProviderError`.
    """
    decoder = codec_for(content_type or source.stream_type).decoder()
    encode = codec_for(destination.content_type(target)).encode
    translator = Translator(source, destination, target)
    pending: list[Frame] = []

    def written(frames: list[Frame]) -> bytes:
        return b"".join(map(encode, destination.wrapped(frames, target)))

    try:
        for chunk in chunks:
            for frame in source.unwrapped(decoder.feed(chunk)):
                pending += translator.feed(frame)
            if pending:
                yield written(pending)
                pending.clear()
        for frame in source.unwrapped(decoder.close()):
            pending += translator.feed(frame)
        pending += translator.close()
    except DecodeError as error:
        yield written(pending + translator.writer.write(Error(502, str(error))))
        raise
    if pending:
        yield written(pending)
    if translator.error:
        raise ProviderError(
            translator.error.status, translator.error.message, translator.error.type
        )
