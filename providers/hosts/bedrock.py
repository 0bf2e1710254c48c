"""Amazon Bedrock: Converse for any model, and InvokeModel for Claude."""

from typing import Any

from blockproof.providers.shared import aws, aws_rules, extras, overflows
from blockproof.providers.shared.claude import cloud_rules, clouds, invoke
from blockproof.reference.codecs.eventstream import EVENT_STREAM
from blockproof.reference.events import Error
from blockproof.reference.hosts import Host, Service
from blockproof.reference.quirks import Quirk
from blockproof.reference.rules import should

_CLAUDE = [
    "us.anthropic.claude-sonnet-5-5",
    "us.anthropic.claude-haiku-4-5-20251001-v1:0",
    "us.anthropic.claude-sonnet-4-6",
]
_HEADERS = {"x-amzn-requestid": "{id}"}
# botocore documents the status of a result, and forcing a named tool, only for Claude and Nova.
_PLAIN = {"no-error-flag", "no-cache-markers", "no-signatures", "no-redacted-thinking"}
# The rest is from the profiles of Pydantic AI 2.85.0, and the reports that the rules cite.
_OPEN = {*_PLAIN, "no-stop-sequences"}
_NO_IMAGES = ("application/*", "text/*")
_OVERRIDES: dict[str, dict[str, Any]] = {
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
_BROKEN = aws.write_exception(Error(424, "The model's stream failed. Retry your request."))
_FAILURES = {
    "model-stream-error": Quirk(
        stream=lambda frames: [*frames[:3], _BROKEN],
        why="A modelStreamErrorException ends the stream after its first text.",
        fails=True,
    )
}

host = Host(
    name="bedrock",
    title="Bedrock",
    domains=[
        f"*bedrock-runtime*.{end}" for end in ("amazonaws.com", "amazonaws.com.cn", "api.aws")
    ],
    services={
        "bedrock-converse": Service(
            extras=extras.CONVERSE,
            overflow=overflows.BEDROCK,
            reply_headers=_HEADERS,
            quirks=_FAILURES,
            levels={"results-first": should},  # it was seen only on the Messages API
            models=[
                *_CLAUDE,
                "us.amazon.nova-2-lite-v1:0",
                "us.meta.llama4-maverick-17b-instruct-v1:0",
                "us.writer.palmyra-x5-v1:0",
                "qwen.qwen3-32b-v1:0",
                "openai.gpt-oss-120b-1:0",
                "moonshotai.kimi-k2.5",
                "us.openai.gpt-5.6-sol",
                f"arn:aws:bedrock:us-east-1:123456789012:inference-profile/{_CLAUDE[2]}",
            ],
            vendors={"anthropic": "us.anthropic.{}", "amazon": "us.amazon.{}-v1:0"},
            overrides=_OVERRIDES | {"claude-*": {"media": ("image/*", "application/*", "text/*")}},
        ),
        "anthropic": Service(
            extras=extras.INVOKE,
            overflow=overflows.BEDROCK,
            path=invoke.path,
            route=invoke.ROUTE.pattern,
            sign=invoke.ROUTE.pattern,
            authenticate=aws.authenticate,
            wrap=clouds.wrapper(cloud_rules.VERSIONS["bedrock"], "model", "stream"),
            unwrap=invoke.unwrap,
            stream_type=EVENT_STREAM.content_type,
            wrap_frame=invoke.wrap_frame,
            unwrap_frame=invoke.unwrap_frame,
            write_error=aws.write_error,
            read_error=aws.read_error,
            reply_headers=_HEADERS,
            call_prefix="toolu_bdrk_",
            reply_prefix="msg_bdrk_",
            models=_CLAUDE,
            vendors={"anthropic": "us.anthropic.{}"},
            overrides=_OVERRIDES,
            levels={"version-header": "off"},
            rules=[aws_rules.model_id_form, aws_rules.inference_profile, *cloud_rules.RULES],
            quirks={"invocation-metrics": Quirk(stream=invoke.add_metrics), **_FAILURES},
            habits=["bare-envelope"],
            always=["invocation-metrics"],
            lacks=[
                *("web_search", "web_fetch", "code_execution", "tool_search"),
                *("media-url", "media-id", "keepalive", "padded-json"),
            ],
        ),
    },
    source="the anthropic SDK 2.25.0; botocore 1.45.11; recorded traffic",
    checked="2027-01-02",
)
