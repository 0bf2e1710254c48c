"""The blocks of a tool that Anthropic runs itself: its call, and its result."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from blockproof.providers.anthropic.wire import NAME, SERVER_RESULTS
from blockproof.reference.blocks import Block, NativeBlock, ToolUseBlock
from blockproof.reference.dialect import opaque, token

PAGE = {"url": "https://example.com/tides", "title": "Tide tables"}
QUOTE = "High water is at noon."

_FOUND = {"type": "web_search_result", "encrypted_content": opaque("page"), "page_age": None}
_SOURCE = {"type": "text", "media_type": "text/plain", "data": QUOTE}
_FETCHED = {
    "type": "web_fetch_result",
    "url": PAGE["url"],
    "content": {"type": "document", "source": _SOURCE, "title": PAGE["title"]},
    "retrieved_at": "2026-01-01T00:00:00Z",
}
_OUTPUT = {"stdout": "42\n", "stderr": "", "return_code": 0, "content": []}


def _run(name: str, input: Any, content: Any, seed: str, failed: bool) -> list[Block]:
    """A run fails where the model left its input out."""
    id = f"srvtoolu_{token(seed)}"
    if failed:
        input, content = (
            {},
            {"type": f"{name}_tool_result_error", "error_code": "invalid_tool_input"},
        )
    call = {"type": "server_tool_use", "id": id, "name": name, "input": input}
    result = {"type": f"{name}_tool_result", "tool_use_id": id, "content": content}
    return [NativeBlock(NAME, call), NativeBlock(NAME, result)]


SERVER_RUNS = {
    "web_search": partial(
        _run, "web_search", {"query": "when is high water today"}, [_FOUND | PAGE]
    ),
    "web_fetch": partial(_run, "web_fetch", {"url": PAGE["url"]}, _FETCHED),
    "code_execution": partial(
        _run,
        "bash_code_execution",
        {"command": "expr 40 + 2"},
        {"type": "bash_code_execution_result", **_OUTPUT},
    ),
}

_PDF = {"type": "base64", "media_type": "application/pdf", "data": "JVBERi0xLjQKJSVFT0YK"}
_UNTITLED = _FETCHED | {"content": {"type": "document", "source": _PDF, "title": None}}
_VIEW = {"command": "view", "path": "/tmp/tides.txt"}
_VIEWED: dict[str, object]
_VIEWED = {"type": "text_editor_code_execution_view_result", "content": QUOTE, "file_type": "text"}
_VIEWED |= dict.fromkeys(("num_lines", "start_line", "total_lines"), 1)
RARER_RUNS = {
    "web_fetch": partial(_run, "web_fetch", {"url": PAGE["url"]}, _UNTITLED),
    "code_execution": partial(_run, "text_editor_code_execution", _VIEW, _VIEWED),
}


def without_deferred(blocks: Sequence[Block]) -> list[Block]:
    """A server-run call that follows a client's call is not run until that one has its result."""
    first = next((i for i, b in enumerate(blocks) if type(b) is ToolUseBlock), len(blocks))
    results = (type(b) is NativeBlock and b.data.get("type") in SERVER_RESULTS for b in blocks)
    return [
        b for i, (b, ran) in enumerate(zip(blocks, results, strict=True)) if i < first or not ran
    ]
