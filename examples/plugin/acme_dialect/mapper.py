"""Acme's replies, in both directions. A stream is `say` events and then `end` or `fail`."""

from blockproof.providers.shared.replies import finish_word
from blockproof.reference.blocks import TextBlock
from blockproof.reference.events import Error, Usage
from blockproof.reference.reply_reader import ReplyReader, parse_json
from blockproof.reference.reply_writer import StreamWriter

FINISH_REASONS = {"done": "stop", "full": "length", "blocked": "filtered"}


def ending(reason, usage):
    usage = usage or Usage()
    tokens = [usage.input, usage.output, usage.cache_read]
    return {"why": finish_word(FINISH_REASONS, reason), "tokens": tokens}


class AcmeReader(ReplyReader):
    provider = "acme"

    def read_whole(self, body):
        self.start("", "")
        self.add(TextBlock(body["say"]))
        self._end(body)

    def read_frame(self, frame):
        data = parse_json(frame.data)
        if not self.started:
            self.start("", "")
        if frame.name == "say":
            if not self.open_blocks:
                self.open(TextBlock(""))
            self.delta(0, "text", data["say"])
        elif frame.name == "end":
            self._end(data)
        elif frame.name == "fail":
            self.fail(Error(500, data["message"]))
        else:
            self.native(frame)

    def _end(self, data):
        self.finish(FINISH_REASONS.get(data["why"], "other"), data["why"])
        self.usage(Usage(*data["tokens"]))
        self.done = True


class AcmeWriter(StreamWriter):
    provider = "acme"
    _reason = _usage = None

    def carries(self, block):
        return type(block) is TextBlock

    def on_delta(self, event):
        self.emit("say", {"say": event.text})

    def on_finish(self, event):
        self._reason = event.reason

    def on_usage(self, event):
        self._usage = event

    def on_error(self, event):
        self.emit("fail", {"message": event.message})

    def on_close(self):
        self.emit("end", ending(self._reason, self._usage))

    def on_start(self, event):
        """Acme has no event for this, nor for the start and end of a block."""

    on_block_start = on_block_end = on_start
