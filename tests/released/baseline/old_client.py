"""The client that baseline.json was written for, by blockproof 0.1.0."""

from msgspec.structs import replace

from blockproof import ReferenceAdapter


class Old(ReferenceAdapter):
    name = "old"
    dialects = ["anthropic"]
    unsupported = ["file"]

    def send(self, call):
        return super().send(replace(call, options=replace(call.options, max_tokens=None)))
