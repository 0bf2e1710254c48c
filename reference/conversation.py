"""What a client is asked to send, in no provider's terms."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from blockproof.reference.blocks import Block, ToolDefinitionBlock

Role = Literal["system", "user", "assistant"]
CacheTtl = Literal["5m", "1h"]
ToolChoice = Literal["auto", "none", "required"]


class Message(Struct, frozen=True):
    """One turn. Tool results are blocks of a user message."""

    role: Role
    blocks: Sequence[Block]
    cache: CacheTtl | None = None
    """The caller's own cache breakpoint, at the end of this message."""
    native: Any = None
    """In a `Call`: the client's own object for this turn, as its adapter returned it."""


class Options(Struct, frozen=True, omit_defaults=True):
    """`None` leaves a setting to the client."""

    stream: bool = False
    max_tokens: int | None = None
    temperature: float | None = None
    top_p: float | None = None
    stop: tuple[str, ...] = ()
    thinking: int | None = None
    """Turns reasoning on, with this budget in tokens where the provider takes one."""
    tool_choice: ToolChoice | None = None
    force_tool: str | None = None
    """The name of the one tool that the model must call."""
    parallel_tool_calls: bool | None = None
    output_schema: dict[str, Any] | None = None
    cache: bool = False
    """Asks the client to place cache breakpoints by itself."""
    store: bool | None = None
    """Whether the provider may keep the reply, for later requests to refer to."""


class Conversation(Struct, frozen=True):
    model: str
    messages: Sequence[Message]
    tools: Sequence[ToolDefinitionBlock] = ()
    options: Options = Options()
