"""Conversations and replies as text for a person, one line for each block."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import fields

from blockproof.conformance.server.framing import by_event
from blockproof.conformance.server.script import Script
from blockproof.reference.blocks import Block, TextBlock, ToolResultBlock
from blockproof.reference.conversation import Conversation, Message

_LONGEST_BYTES = 24
_FAULTS = {
    "status": "an HTTP error",
    "gateway": "a proxy's error page",
    "event": "an error event",
    "cut": "a stream that is cut short",
    "torn": "a reply that ends inside an event",
    "corrupt": "a damaged event",
    "reset": "a dropped connection",
}


def narrate(conversation: Conversation) -> str:
    options = conversation.options
    given = [f"{name}={getattr(options, name)!r}" for name in options.given()]
    lines = [f"model: {conversation.model}", *([f"options: {', '.join(given)}"] if given else [])]
    lines += [f"tool: {_block(tool)}" for tool in conversation.tools]
    return "\n".join([*lines, *(line for each in conversation.messages for line in turn(each))])


def turn(message: Message) -> Iterator[str]:
    marks = [f"cache={message.cache}"] if message.cache else []
    marks += ["the client's own message"] if message.native is not None else []
    yield f"{message.role}{''.join(f' ({mark})' for mark in marks)}:"
    yield from (f"  {_block(block)}" for block in message.blocks)


def narrate_reply(blocks: Sequence[Block], facts: Mapping[str, object]) -> str:
    lines = [*map(_block, blocks)] or ["no blocks"]
    return "\n".join([*lines, *(f"{name}: {value}" for name, value in facts.items())])


def oddity(script: Script) -> str:
    """In a few words, what sets a scripted reply apart from an ordinary one."""
    if script.fault:
        return _FAULTS.get(script.fault.kind, script.fault.kind)
    if script.quirk:
        return f"the quirk {script.quirk}"
    if script.framing is not by_event:
        return f"the framing {getattr(script.framing, '__name__', 'chunks').replace('_', '-')}"
    ending = script.finish_word or script.finish
    return "" if ending in (None, "stop", "tool_calls") else f"the ending {ending}"


def _block(block: Block) -> str:
    """As the Python that builds it, but for a payload, of which the size is enough."""
    if type(block) is TextBlock:
        return f"TextBlock({block.text!r})"
    said = []
    for field in fields(block):
        value = getattr(block, field.name)
        if type(block) is ToolResultBlock and field.name == "content":
            said.append(f"content=[{', '.join(map(_block, value))}]")
        elif isinstance(value, bytes) and len(value) > _LONGEST_BYTES:
            said.append(f"{field.name}=<{len(value)} bytes>")
        elif field.required or value != field.default:
            said.append(f"{field.name}={value!r}")
    return f"{type(block).__name__}({', '.join(said)})"
