"""The catalogue, and the cases whose cause lies in writing a stream or in translating."""

from blockproof.conformance.build import call, result, text, thinking
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.conformance.cases.common import (
    ANSWER,
    NO_ARGUMENTS,
    QUESTION,
    THINK,
    ask,
    hear,
    round_trip,
)
from blockproof.conformance.server.script import Fault
from blockproof.conformance.suites.gateway import callers, checks, counting, fields
from blockproof.conformance.suites.gateway.route import GatewayCase
from blockproof.conformance.suites.gateway.spellings import Spelling
from blockproof.reference.conversation import Options
from blockproof.reference.events import Usage

_LONG_NAME = "mcp__server__" + "read_" * 15 + "file"
_COUNTS, _CACHED = Usage(input=20, output=7), Usage(input=20, output=7, cache_read=80)
COUNTING = GatewayCase(
    "gateway/count-tokens",
    "Agents count tokens to know when to shorten their history.",
    ask(QUESTION),
    fronts=counting.FRONTS,
    streams=False,
)
CASES = (
    *CATALOGUE,
    *callers.CASES,
    COUNTING,
    *(
        Case(
            f"gateway/{name}-fields",
            "Callers with strict types refuse a reply that lacks a required field.",
            turns,
            options=options,
            checks=[fields.judge],
        )
        for name, turns, options in (
            ("text", hear(ANSWER), Options()),
            ("call", hear(call("a")), Options()),
            ("reasoning", hear(thinking("thought"), ANSWER), THINK),
            ("mixed", hear(text("before"), call("a"), call("b", "now", {})), Options()),
            ("length", hear(ANSWER, finish="length"), Options()),
            ("filtered", hear(ANSWER, finish="filtered"), Options()),
            ("bare-call", hear(NO_ARGUMENTS), Options()),
            ("no-usage", hear(ANSWER, quirk="no-usage"), Options()),
            ("sparse-usage", hear(ANSWER, quirk="null-usage-details", usage=_COUNTS), Options()),
            ("cached", hear(ANSWER, usage=_CACHED), Options()),
        )
    ),
    GatewayCase(
        "gateway/compressed",
        "A provider compresses its reply for a request that accepts gzip.",
        hear(ANSWER),
        fix="Drop `content-encoding` and `content-length` from a reply that you have unpacked.",
        spelling=Spelling(headers={"accept-encoding": "gzip"}),
        streams=False,
    ),
    *(
        GatewayCase(
            f"gateway/model-{name or 'alias'}",
            "A provider knows no alias, and an ending that looks like a switch is part of a name.",
            ask(QUESTION),
            checks=[checks.name_kept],
            only=["compatible/openai-chat"] if name else (),
            may_refuse=bool(name),
            named=name,
        )
        for name in ("", *checks.SUFFIXED)
    ),
    Case(
        "gateway/reasoning-first",
        "A compatible host opens its reply with reasoning, so the first block is not text.",
        hear(thinking("thought"), ANSWER),
        fix="Open no block until a delta says which type it needs.",
        needs=["thinking"],
        only=["openai-chat"],
    ),
    Case(
        "gateway/calls-after-other-blocks",
        "One dialect's index counts every block, and another's only the calls.",
        hear(thinking("thought"), text("before"), call("a"), call("b", "now", {})),
        fix="Keep a map from the provider's index to the one that you write.",
        options=THINK,
        needs=["signatures"],
    ),
    Case(
        "gateway/results-then-question",
        "Results and text share a message in some dialects, and cannot in others.",
        [*hear(call("a"), call("b")), *ask(result("a"), result("b"), text("follow-up"))],
        fix="Send every result, and then the text as a message of its own.",
    ),
    GatewayCase(
        "gateway/long-tool-name",
        "A name that the caller's dialect takes may be too long for the provider.",
        round_trip(call("a", _LONG_NAME)),
        fix="Shorten the name and map it back in replies, or answer 400.",
        spelling=Spelling(comes_back={"name": _LONG_NAME}),
        may_refuse=True,
    ),
    Case(
        "gateway/cached-call",
        "A reply with calls ends by other events than one with text, and has usage too.",
        hear(call("a"), usage=_CACHED),
    ),
    Case(
        "gateway/overflow",
        "An agent shortens its history by the words or the code of this error.",
        hear(ANSWER, fault=Fault("status", overflow=True)),
        fix="Pass on the provider's status, message and code.",
    ),
)
