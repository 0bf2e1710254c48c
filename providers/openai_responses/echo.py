"""The settings of a request, as the server repeats them in its reply."""

from blockproof.reference.client import Wire
from blockproof.reference.request import Request

_AS_SENT = (
    *("instructions", "max_output_tokens", "metadata", "parallel_tool_calls", "store"),
    *("previous_response_id", "prompt_cache_key", "temperature", "tool_choice", "top_p"),
    *("max_tool_calls", "prompt_cache_retention", "safety_identifier", "top_logprobs"),
    *("truncation", "user"),
)
_FUNCTION = {"description": None, "parameters": None, "strict": True}
_STORED = [
    {"type": "message", "role": "developer", "content": [{"type": "input_text", "text": "Help."}]}
]


def echo(request: Request) -> Wire:
    """Typed clients decode these, and some parse the answer by the format that they find here."""
    body, spec = request.body, request.spec
    off = "none" if "none" in (spec.efforts or ()) else None
    reasoning = {"effort": "medium" if spec.thinks_by_default else off, "summary": None}
    tools = body.get("tools") or ()
    sent = {name: body[name] for name in _AS_SENT if body.get(name) is not None}
    if held := body.get("conversation"):
        sent["conversation"] = held if type(held) is dict else {"id": held}
    if body.get("prompt"):  # a stored prompt's messages come back as a list
        sent.setdefault("instructions", _STORED)
    return sent | {
        "reasoning": reasoning | (body.get("reasoning") or {}),
        "text": {"format": {"type": "text"}, "verbosity": "medium"} | (body.get("text") or {}),
        "tools": [_FUNCTION | tool if tool["type"] == "function" else tool for tool in tools],
    }
