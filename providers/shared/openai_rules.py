"""Rules that hold in both of OpenAI's APIs, wherever each keeps its schemas."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from blockproof.providers.shared import strict_schemas
from blockproof.providers.shared.windows import overflow
from blockproof.reference.request import Request
from blockproof.reference.rules import Rule, Violation, must, rule, should

SDK = "the openai SDK's request types"

Schemas = Callable[[Request], Iterable[tuple[Any, str, bool]]]
"""Lists a request's schemas, each with its path and whether it is strict."""
_OWN_MODEL = re.compile(r"gpt|o\d|chat|ft:|codex|computer-use|daybreak")
_WINDOWS = {
    r"gpt-3\.5-turbo": 16_385,
    r"gpt-4(-0613)?$": 8192,
    r"gpt-4(o|-turbo)": 128_000,
    r"o[134]": 200_000,
    r"gpt-5(-|$)": 400_000,
    r"gpt-(4\.1|5\.)": 1_050_000,
}
_SMALLEST_WINDOW = min(_WINDOWS.values())
Finder = Callable[[Any, str], Iterator[Violation]]


@rule(should, evidence=SDK, status=401)
def api_key(request: Request) -> Iterator[Violation]:
    """Send the key as `Authorization: Bearer <key>`."""
    headers = request.http.headers
    has_key = headers.get("authorization", "").lower().startswith("bearer ") or "api-key" in headers
    if not has_key and request.live:
        yield Violation("headers.authorization", "there is no bearer key")


@rule(must, evidence=SDK)
def metadata_limits(request: Request) -> Iterator[Violation]:
    """Keep metadata to 16 strings, with keys of 64 characters and values of 512."""
    metadata = request.body.get("metadata") or {}
    if len(metadata) > 16:
        yield Violation("metadata", f"there are {len(metadata)} pairs")
    for key, value in metadata.items():
        if len(key) > 64 or (value is not None and (type(value) is not str or len(value) > 512)):
            yield Violation(f"metadata.{key}")


@rule(should, evidence="the model catalogue of litellm", provider_says="does not exist")
def model_known(request: Request) -> Iterator[Violation]:
    """Check the model's name, and that the request goes to the host that serves it."""
    sent = request.http.domain.endswith("api.openai.com")  # users of the fake choose any name
    if request.model and sent and not _OWN_MODEL.match(request.model):
        yield Violation("model", f"{request.model!r:.80} is not named like a model of OpenAI's")


def over_window(request: Request) -> Iterator[Violation]:
    if len(request.http.body) > _SMALLEST_WINDOW and request.body.get("truncation") != "auto":
        window = next((n for name, n in _WINDOWS.items() if re.match(name, request.model)), None)
        yield from overflow(request, window)


def schema_rules(dialect: str, schemas: Schemas) -> tuple[Rule, ...]:
    def make(name: str, find: Finder, fix: str, evidence: str, says: str = "") -> Rule:
        def check(request: Request) -> Iterator[Violation]:
            for schema, path, strict in schemas(request):
                if strict or find in strict_schemas.LOOSE_FINDERS:
                    yield from find(schema, path)

        return Rule(f"{dialect}.{name}", must, fix, evidence, check, says)

    return (
        make(
            "schema-root",
            strict_schemas.bad_root,
            "Make the root of a schema a plain object, and put alternatives in a property.",
            "https://github.com/nspady/google-calendar-mcp/issues/39",
            "schema must have type 'object' and not have "
            "'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level",
        ),
        make(
            "array-has-items",
            strict_schemas.arrays_without_items,
            "Give every array an `items` schema.",
            "https://github.com/sigoden/aichat/pull/1049",
            "array schema missing items",
        ),
        make(
            "schema-well-formed",
            strict_schemas.malformed,
            "Write valid JSON Schema: its own type names, and lists for `required` and `enum`.",
            SDK,
        ),
        make(
            "strict-closed",
            strict_schemas.open_objects,
            "In strict mode, set additionalProperties to false on every object, nested ones too.",
            "https://github.com/lastmile-ai/openai-agents-mcp/issues/2",
            "'additionalProperties' is required to be supplied and to be false",
        ),
        make(
            "strict-required",
            strict_schemas.optional_properties,
            "In strict mode, require every property, and let an optional one be null.",
            "https://github.com/anomalyco/opencode/issues/13737",
            "'required' is required to be supplied and to be an array including every key "
            "in properties",
        ),
        make(
            "strict-typed",
            strict_schemas.untyped_properties,
            "In strict mode, give every property a type.",
            strict_schemas.GUIDE,
        ),
        make(
            "strict-keywords",
            strict_schemas.unsupported_keywords,
            "In strict mode, keep to the supported subset: use anyOf for alternatives.",
            "https://github.com/akitaonrails/ai-memory/issues/30",
            "'oneOf' is not permitted",
        ),
        make(
            "strict-bare-ref",
            strict_schemas.ref_siblings,
            "In strict mode, put nothing beside a $ref, or inline what it refers to.",
            "https://github.com/akitaonrails/ai-memory/issues/30",
            "$ref cannot have keywords {'description'}",
        ),
        make(
            "strict-limits",
            strict_schemas.over_limits,
            "Make the schema smaller, or turn strict mode off.",
            strict_schemas.GUIDE,
        ),
    )
