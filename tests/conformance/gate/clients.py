"""Adapters whose behaviour the gate and the reports must tell apart."""

import asyncio
import threading

from msgspec.structs import replace

from blockproof import Call, ImageBlock, ReferenceAdapter, Reply, TextBlock

KEY = "sk-" + "a1B2" * 10
HOSTILE = "</script><img src=x onerror=alert(1)>\x1b[2J ``` | [a](http://a.test) [red]\ud800"


def has_image(call):
    return any(isinstance(block, ImageBlock) for m in call.messages for block in m.blocks)


class Good(ReferenceAdapter):
    name = "good"
    version = "1.2"
    dialects = ["anthropic", "gemini"]


class DropsImages(Good):
    name = "drops"

    def send(self, call):
        messages = [
            replace(m, blocks=[b for b in m.blocks if not isinstance(b, ImageBlock)])
            for m in call.messages
        ]
        return super().send(replace(call, messages=messages))


class AlsoDropsText(DropsImages):
    def send(self, call):
        return replace(super().send(call), blocks=[])


class Trims(Good):
    def send(self, call):
        def trim(block):
            return replace(block, text=block.text.strip()) if type(block) is TextBlock else block

        messages = [replace(m, blocks=[trim(b) for b in m.blocks]) for m in call.messages]
        return super().send(replace(call, messages=messages))


class NoImages(Good):
    unsupported = ["image"]


class Hostile(Good):
    name = "<b>x</b>|`\x1b[31m"

    def send(self, call):
        return replace(super().send(call), blocks=[TextBlock(f"{KEY} {HOSTILE}")])


class Misspelt(Good):
    dialects = ["antropic"]


class WrongType(Good):
    def send(self, call):
        return super().send(call).blocks


class NeverSends(Good):
    def send(self, call):
        return Reply([TextBlock("hello")])


class Hangs(Good):
    def send(self, call):
        if has_image(call):
            threading.Event().wait(30)
        return super().send(call)


class HangsAsync(Good):
    async def send(self, call: Call):
        if has_image(call):
            await asyncio.sleep(30)
        return super().send(call)
