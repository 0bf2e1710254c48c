"""How models on Bedrock differ from their rows in the vendors' tables."""

from typing import Any

# botocore documents the status of a result, and forcing a named tool, only for Claude and Nova.
_PLAIN = {"no-error-flag", "no-cache-markers", "no-signatures", "no-redacted-thinking"}
# The rest is from the profiles of Pydantic AI 2.85.0, and the reports that the rules cite.
_OPEN = {*_PLAIN, "no-stop-sequences"}
_NO_IMAGES = ("application/*", "text/*")
OVERRIDES: dict[str, dict[str, Any]] = {
    "claude-*-4-5": {"traits": {"inline-media"}},
    "claude-opus-4-1": {"output_schema": False},
    # LiteLLM and the AI SDK both leave `strict` out for these, since Bedrock rejects it.
    **{
        f"claude-{line}*": {"traits": {"no-strict-tools"}}
        for line in ("opus-4-[78]", "opus-5", "fable-5", "mythos-5", "sonnet-5", "haiku-5")
    },
    "claude-3*": {"traits": {"first-api-version"}},
    "claude-[so]*-4": {"traits": {"first-api-version"}},
    "claude-[so]*-4-[15]": {"traits": {"first-api-version"}},
    "*meta.llama*": {
        "forced_tools": False,
        "output_schema": False,
        "max_output": 8192,
        "traits": {*_PLAIN, "user-first", "results-alone"},
    },
    "*meta.llama3*": {"prefill": False},
    "*mistral.pixtral*": {
        "result_media": _NO_IMAGES,
        "traits": {*_PLAIN, "user-first", "results-alone"},
    },
    "*deepseek.r1*": {"traits": {*_PLAIN, "forgets-reasoning"}},
    "*writer.palmyra*": {
        "forced_tools": False,
        "traits": {*_PLAIN, "user-first", "plain-results", "results-alone"},
    },
    "*openai.gpt-oss*": {"thinking": ("effort",), "forced_tools": False, "traits": _OPEN},
    # https://github.com/earendil-works/pi/issues/8643
    "*openai.gpt-[56]*": {
        "sampling": "neither",
        "result_media": _NO_IMAGES,
        "traits": {*_OPEN, "no-thinking"} - {"no-redacted-thinking"},
    },
    "*xai.grok*": {"sampling": "neither", "result_media": _NO_IMAGES, "traits": _OPEN},
    "*qwen.qwen3*": {"forced_tools": False, "result_media": _NO_IMAGES, "traits": _OPEN},
    "*moonshot*.kimi*": {
        "forced_tools": False,
        "result_media": _NO_IMAGES,
        "traits": {*_OPEN, "dotted-ids"},
    },
    **{f"*{id}*": {"traits": _OPEN} for id in ("zai.glm", "minimax.minimax", "deepseek.v3")},
}
