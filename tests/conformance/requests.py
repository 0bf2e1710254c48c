"""Valid requests in any dialect."""

from blockproof.conformance import build
from blockproof.reference.blocks import (
    TextBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.registry import get_dialect

QUESTION = Message("user", [TextBlock("Hi")])
TOOL = ToolDefinitionBlock("look", "Looks.", build.QUERY)
TOOL_LOOP = [
    Message("system", [TextBlock("Be brief.")]),
    Message("user", [TextBlock("Hi"), build.image("photo")]),
    Message("assistant", [TextBlock("Wait."), ToolUseBlock("call_1", "look", {"query": "a"})]),
    Message("user", [ToolResultBlock("call_1", (TextBlock("Seen."),))]),
]


def request(name, messages=(QUESTION,), tools=(), base_url="", **options):
    dialect = get_dialect(name)
    model = dialect.models["thinking" if "thinking" in options else "default"]
    conversation = Conversation(model, messages, tools, Options(**options))
    return dialect.write_request(conversation, base_url, "key")
