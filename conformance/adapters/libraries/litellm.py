"""LiteLLM's `completion`, with streams joined by its own `stream_chunk_builder`."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from importlib.resources import files
from itertools import pairwise
from typing import Any

import httpx
import litellm
from litellm.llms.custom_httpx.http_handler import HTTPHandler

from blockproof.conformance.adapters.attempt import Attempt
from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.libraries import sdk_clients
from blockproof.conformance.adapters.libraries.releases import release
from blockproof.conformance.adapters.openai_style import (
    openai_message,
    openai_options,
    openai_reply,
)
from blockproof.reference.blocks import Block, RedactedThinkingBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.client import Wire
from blockproof.reference.conversation import CacheTtl, Message
from blockproof.reference.errors import Unsupported
from blockproof.reference.registry import get_dialect

# For each dialect: what goes before the model's name, and what goes after the base URL.
_ROUTES = {
    "anthropic": ("anthropic/", ""),
    "openai-chat": ("openai/", "/v1"),
    "openai-responses": ("openai/responses/", "/v1"),
    "bedrock-converse": ("bedrock/converse/", ""),
    "gemini": ("gemini/", "/v1beta"),
}
# Later releases mend these for the vendor's own host alone, and no option stands in for that.
_LAST_FOR_ANY_HOST = (1, 99)
_ONLY_FOR_OFFICIAL_HOST = (
    "anthropic:handover/punctuated-id",
    "anthropic:handover/ids-*",
    "anthropic:handover/joined-id",
    "openai-chat:schemas/root-combinator",
    "openai-chat:schemas/root-all-of",
)


class LiteLLMAdapter:
    name = "litellm"

    def __init__(self) -> None:
        litellm.suppress_debug_info = True
        litellm.disable_token_counter = True  # its estimates may download a tokenizer
        # Some releases download the tokenizer that they ship, unless tiktoken is told where it is.
        os.environ["TIKTOKEN_CACHE_DIR"] = str(files("litellm") / "litellm_core_utils/tokenizers")
        litellm.client_session = sdk_clients.shared_sync_http("openai")
        self._streams: list[object] = []
        self.version = version("litellm")
        has_boto = sdk_clients.importable("boto3")
        self.dialects = [name for name in _ROUTES if has_boto or name != "bedrock-converse"]
        self.unsupported = {
            "error-flag": "a Chat tool message has no error flag",
            "caching/automatic-before-one-hour": "the caller sets both lifetimes",
        }
        if release("litellm")[:2] > _LAST_FOR_ANY_HOST:
            reason = "LiteLLM mends this only for the vendor's own host"
            self.unsupported |= dict.fromkeys(_ONLY_FOR_OFFICIAL_HOST, reason)

    def send(self, call: Call) -> Reply:
        messages = [each for message in call.messages for each in _messages(message, call)]
        try:
            with _connection(call) as client:
                settings = _route(call) | _options(call) | client
                response = litellm.completion(messages=messages, **settings)
                if call.options.stream:
                    self._keep(response)
                    response = _joined(list(response), messages, call)
        except litellm.APIConnectionError as error:
            # It wraps its own crashes in this, where they would pass for a refusal.
            if Attempt(error=error.__context__).crashed and error.__context__:
                raise error.__context__ from None
            raise
        return _reply(response)

    def _keep(self, stream: object) -> None:
        """A stream's finalizer sets a context variable.

        Before Python 3.12 the collector can run it inside another such set, and that segfaults.
        """
        if sys.version_info < (3, 12):
            self._streams.append(stream)


@contextmanager
def _connection(call: Call) -> Iterator[Wire]:
    """Older releases leave streams open, until a shared pool has no connection left to give."""
    if call.dialect == "openai-chat":  # this one goes through the SDK, and `client_session`
        yield {}
        return
    with httpx.Client(verify=sdk_clients.no_certificates(), trust_env=False, timeout=None) as http:
        yield {"client": HTTPHandler(client=http)}


def _joined(chunks: list[Any], messages: list[Any], call: Call) -> Any:
    """The finish reason is read from the chunks where LiteLLM translates it, as a caller does.

    Chat passes its own through, so there the builder's is judged. A fault in one hides no other.
    """
    reasons = [each.finish_reason for c in chunks for each in c.choices if each.finish_reason]
    response: Any = litellm.stream_chunk_builder(chunks, messages)
    if reasons and call.dialect != "openai-chat":
        response.choices[0].finish_reason = reasons[-1]
    return response


def _route(call: Call) -> Wire:
    prefix, path = _ROUTES[call.dialect]
    route = {"model": prefix + call.model, "api_base": call.base_url + path}
    no_retries = {"num_retries": 0, "max_retries": 0}
    if call.dialect != "bedrock-converse":
        return route | no_retries | {"api_key": call.api_key}
    return (
        route
        | no_retries
        | {
            "aws_access_key_id": "blockproof-dummy-id",
            "aws_secret_access_key": call.api_key,
            "aws_region_name": sdk_clients.REGION,
        }
    )


def _options(call: Call) -> Wire:
    options, settings = call.options, openai_options(call)
    if options.thinking and call.dialect.startswith("openai"):
        settings["reasoning_effort"] = "medium"
    elif options.thinking:
        settings["thinking"] = sdk_clients.claude_thinking(call)
    if options.thinking and options.store is False and call.dialect == "openai-responses":
        settings["include"] = ["reasoning.encrypted_content"]
    if options.cache and _takes_markers(call):
        settings["cache_control_injection_points"] = [
            {"location": "message", "role": "system"},
            {"location": "message", "index": -1},
        ]
    return settings


def _takes_markers(call: Call) -> bool:
    return "cache-markers" in get_dialect(call.dialect).features


def _messages(message: Message, call: Call) -> list[Any]:
    messages = list(openai_message(message))
    if message.native is None and message.role == "assistant":
        _add_reasoning(messages[-1], message.blocks)
    if message.cache and _takes_markers(call):
        messages[-1] = _marked(messages[-1], message.cache)
    return messages


def _add_reasoning(message: Wire, blocks: Sequence[Block]) -> None:
    """Put reasoning where LiteLLM does when the provider that made it answers."""
    calls = iter(message.get("tool_calls", ()))
    for before, block in pairwise([None, *blocks]):
        if type(block) is ToolUseBlock:
            wire = next(calls)
            if type(before) is ThinkingBlock and before.provider == "gemini" and not before.text:
                wire["provider_specific_fields"] = {"thought_signature": before.signature}
    for field, item in _reasoning(blocks):
        message.setdefault(field, []).append(item)
    if text := "".join(block.text for block in blocks if type(block) is ThinkingBlock):
        message["reasoning_content"] = text


def _reasoning(blocks: Sequence[Block]) -> Iterator[tuple[str, Wire]]:
    for block, after in pairwise([*blocks, None]):
        if type(block) is RedactedThinkingBlock:
            if block.provider not in ("", "anthropic", "bedrock-converse"):
                raise Unsupported(f"LiteLLM has no form for redacted thinking of {block.provider}")
            yield "thinking_blocks", {"type": "redacted_thinking", "data": block.data}
        elif type(block) is not ThinkingBlock:
            continue
        elif block.provider == "openai-responses":
            summary = [{"type": "summary_text", "text": block.text}] if block.text else []
            item = {"id": block.id, "encrypted_content": block.signature, "summary": summary}
            yield "reasoning_items", {"type": "reasoning", **item}
        elif block.text or block.provider != "gemini" or type(after) is not ToolUseBlock:
            signed = {"signature": block.signature} if block.signature else {}
            yield "thinking_blocks", {"type": "thinking", "thinking": block.text, **signed}


def _marked(message: Any, ttl: CacheTtl) -> Wire:
    """A breakpoint goes on the last call or part, or else on the message."""
    fields = message if isinstance(message, dict) else message.model_dump(exclude_none=True)
    marker = {"cache_control": {"type": "ephemeral"} | ({"ttl": ttl} if ttl != "5m" else {})}
    for name in ("tool_calls", "content"):
        if isinstance(items := fields.get(name), list) and items and fields["role"] != "tool":
            return fields | {name: [*items[:-1], items[-1] | marker]}
    return fields | marker


def _reply(response: Any) -> Reply:
    if response is None:  # a stream with no chunks
        return Reply([], None, None)
    completion = response.model_dump(warnings=False)
    message = completion["choices"][0]["message"]
    # LiteLLM moves the fields that it does not model to this one.
    extra = message.get("provider_specific_fields") or {}
    message["refusal"] = message.get("refusal") or extra.get("refusal")
    # Some releases list the server's calls too, and tell them apart by giving their results.
    results = [*(extra.get("web_search_results") or ()), *(extra.get("tool_results") or ())]
    ran = {result.get("tool_use_id") for result in results}
    message["tool_calls"] = [c for c in message.get("tool_calls") or () if c["id"] not in ran]
    return openai_reply(completion, response.choices[0].message)
