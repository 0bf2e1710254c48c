"""Mistral's API, which rejects any field that it does not know."""

from collections.abc import Iterator

from blockproof.providers.shared import extras, mistral_wire, overflows
from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared.model_rules import effort_supported
from blockproof.providers.shared.openai_hosts import CHAT, CHAT_CORE, OPENAI_ONLY, ChatService
from blockproof.reference.blocks import FileBlock, ToolUseBlock
from blockproof.reference.dialect import token
from blockproof.reference.hosts import Host
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared, should

_SDK = "the request types of mistralai 3.14.0"


@rule(must, evidence="https://github.com/nextcloud/integration_openai/pull/419", status=422)
def file_part_form(request: Request) -> Iterator[Violation]:
    """Send a document as a `document_url` part, or an upload with `file_id` beside `type`."""
    for part in request.parts(FileBlock):
        if part.raw["type"] == "file" and "file_id" not in part.raw:
            yield Violation(part.path, "this host does not take OpenAI's form of a file")


@rule(
    must,
    evidence="https://github.com/NousResearch/hermes-agent/pull/864; "
    f"https://github.com/lofcz/LLMTornado/pull/159; {_SDK}",
    provider_says="Extra inputs are not permitted",
    status=422,
    code="extra_forbidden",
)
def tool_field_supported(request: Request) -> Iterator[Violation]:
    """Keep the client's own fields, and other providers', out of a call and of a function."""
    calls = [(part, "id type function index") for part in request.parts(ToolUseBlock)]
    tools = [(part, "name description parameters strict") for part in request.tools]
    for part, known in (*calls, *tools):
        for name in (name for name in part.raw if name not in known.split()):
            level = should if part.raw[name] is None else None
            yield Violation(f"{part.path}.{name}", f"this host has no {name!r:.60}", level=level)


_LACKS = ("store", "max_completion_tokens", "seed", "user")
_OWN = """random_seed safe_prompt prompt_mode guardrails min_tokens repetition_penalty top_k
prompt_logprobs top_prompt_logprobs"""
_REFUSED = shared(
    tests.refuses(*_LACKS, body_has=_OWN.split(), message_has=["prefix"]),
    must,
    evidence="https://github.com/Gitlawb/openclaude/issues/739; "
    "https://github.com/charmbracelet/crush/issues/1590; "
    "https://github.com/Vali-98/ChatterUI/issues/143; "
    "https://github.com/michelle-avery/openai-compatible-conversation/issues/26",
    provider_says="Extra inputs are not permitted",
    status=422,
    code="extra_forbidden",
)

_CHAT = ChatService(
    overflow=overflows.MISTRAL,
    extras=extras.chat(
        "presence_penalty frequency_penalty n json_mode safe_prompt cache_key", seed="random_seed"
    ),
    wrap=mistral_wire.wrap,
    write_error=mistral_wire.write_error,
    reply_headers={"mistral-correlation-id": "{id}"},
    models=["mistral-small-latest", "mistral-large-latest", "voxtral-small-latest"],
    vendors={"mistral": "{}"},
    strict=False,
    # https://github.com/mozilla-ai/any-llm/pull/1241 quotes Mistral on sending reasoning back.
    overrides={"*": {"traits": ["early-system", "rereads-reasoning"]}},
    levels=CHAT_CORE | {"single-result": must, "model-takes-content": should},
    rules=[
        _REFUSED,
        file_part_form,
        tool_field_supported,
        # The validator of mistral-common says the same.
        tests.reported(
            tests.system_role_placed, "spring-projects/spring-ai/issues/2380", "Unexpected role"
        ),
        tests.reported(
            tests.call_id_form,
            "nearai/ironclaw/issues/1241",
            "must be a-z, A-Z, 0-9, with a length of 9",
        ),
        tests.reported(
            tests.prefill_marked,
            "0xPlaygrounds/rig/pull/1130",
            "Expected last role User or Tool (or Assistant with prefix True)",
        ),
        tests.reported(
            tests.reply_not_empty,
            "OpenHands/OpenHands/issues/8685",
            "Assistant message must have either content or tool_calls, but not none",
        ),
        tests.reported(
            tests.format_excludes_calls(True),
            "0xPlaygrounds/rig/pull/2337",
            "`json_schema` with tools is only compatible with `tool_choice: auto`",
        ),
        tests.reported(
            effort_supported, "mozilla-ai/any-llm/pull/1241", "is not supported for this model"
        ),
        tests.reported(
            tests.schema_root_present, "microsoft/semantic-kernel/pull/13278", "Field required"
        ),
        shared(tests.no_developer_role, should, evidence=_SDK),
    ],
    features=["thinking", "prefill"],
    habits=[
        *("content-with-finish", "no-call-type", "null-calls", "error-finish", "model-length"),
        *("calls-in-pieces", "calls-with-finish"),
    ],
    always=["no-extras", "whole-calls", "empty-text-beside-calls", "usage-with-finish"],
    lacks=[
        *("filtered", "store", "reasoning-usage", "interleaved-calls", "no-content"),
        *("unknown-fields", *OPENAI_ONLY),
        "stream-errors",  # its SDK knows a failure in a stream only as a finish reason
    ],
    reasoning="chunks",
    returns_reasoning=True,
    limit="max_tokens",
    sends_usage=True,
    file_urls=True,
    call_id="[a-zA-Z0-9]{9}",
    new_call_id=lambda seed: token(seed)[:9],
)

host = Host(
    name="mistral",
    title="Mistral",
    domains=["api.mistral.ai", "codestral.mistral.ai"],
    services={CHAT: _CHAT},
    source=f"{_SDK}, and recordings",
    checked="2027-01-02",
)
