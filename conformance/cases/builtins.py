"""Tools that a provider defines: the cases for each row of each dialect's `builtins.toml`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from blockproof.conformance.build import call, image, result, text, thinking, tool
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import (
    ANSWER,
    CITY,
    IN_JSON,
    QUESTION,
    THINK,
    ask,
    hear,
    round_trip,
)
from blockproof.conformance.server.script import ServerRun
from blockproof.reference.blocks import Block, NativeBlock
from blockproof.reference.builtins import FUNCTION, Builtin, Call, filled
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Options
from blockproof.reference.dialect import Dialect, token
from blockproof.reference.registry import all_dialects

_SAMPLES: Wire = {
    **dict.fromkeys(
        ("with_results", "citations", "cached", "deferred", "eager", "filtering"), True
    ),
    "allowed_domains": ["example.com", "example.org"],
    "blocked_domains": ["example.net"],
    "city": "Lyon",
    "country": "FR",
    "position": {"latitude": 45.75, "longitude": 4.85},
    "context_size": "high",
    "live": False,
    "max_uses": 3,
    "max_results": 7,
    "max_tokens": 2345,
    "max_characters": 3456,
    "min_score": 0.25,
    "filter": {"type": "eq", "key": "is_draft", "value": False},
    "files": ["file-1"],
    "size": "1024x1536",
    "quality": "low",
    "format": "webp",
    "background": "transparent",
    "allowed_tools": ["high_water"],
    "token": "token-1",
    "headers": {"X-Tenant_Id": "tenant-1"},
    "description": "It knows the tides.",
    "regex": r"SELECT \w+",
    "previews": 1,
    "display": 0,
    "handles": ["example"],
    "since": "2026-01-02",
    "examples": [{"query": "high water"}],
}
_FUNCTIONS = [tool("search"), tool("lookup")]
_LOOKUP = call("a")
_NONE = Options()
_DEFERRED = {"lookup": {"deferred": True}}


class _Tool:
    """Makes the cases of one row."""

    def __init__(self, dialect: Dialect, name: str, row: Builtin) -> None:
        self.dialect, self.name, self.row = dialect, name, row

    def case(self, what: str, why: str, turns: Sequence[Turn], **fields: Any) -> Case:
        id = f"builtin/{self.dialect.name.rpartition('-')[2]}-{self.name}-{what}".replace("_", "-")
        fields = {"tools": _FUNCTIONS, "model": self.row.model} | fields
        return Case(id, why, turns, only=[self.dialect.name], **fields)

    def options(self, settings: Mapping[str, Any], base: Options = _NONE) -> Options:
        """A search for tools needs a function that is deferred, and the other way round."""
        if self.name == FUNCTION:
            search: Wire | None = {"tool_search": {}} if "deferred" in settings else None
            return replace(base, builtin_tools=search, tool_settings={"lookup": {**settings}})
        deferred = _DEFERRED if self.name == "tool_search" else None
        own = {self.name: {**self.row.needs, **settings}}
        return replace(base, builtin_tools=own, tool_settings=deferred)

    def cases(self) -> Iterator[Case]:
        yield from self._settings()
        for number, name in enumerate(self.row.runs):
            yield from self._runs(name, reasoned=number == 0 and name == "run")
        if self.row.call:
            yield from self._calls(self.row.call)

    def _settings(self) -> Iterator[Case]:
        row, own = self.row, self.name != FUNCTION
        names = [name for name in row.settings if name not in (*row.needs, "forced")]
        # Providers refuse blocked domains beside allowed ones, and cache nothing that is deferred.
        together = [name for name in names if name not in ("blocked_domains", "deferred")]
        steps = [[], *([name] for name in names), *[together] * (len(together) > 1), []]
        each = [self.options({name: _SAMPLES[name] for name in step}) for step in steps]
        turns = [replace(ask(QUESTION)[0], options=options, forget=True) for options in each]
        turns += [replace(turns[-1], options=_NONE)] * own
        why = (
            "Each setting of a tool arrives, alone and with the others, and for its own call only."
        )
        tools = [] if own and self.name != "tool_search" else _FUNCTIONS
        if names or row.needs:
            yield self.case("settings", why, turns, tools=tools, streams=False, may_refuse=True)
        if "forced" in row.settings:
            yield self.case(
                "forced",
                "A provider's tool is forced in another way than a function.",
                ask(QUESTION),
                options=self.options({"forced": True}),
                tools=[],
                model="forced-tools",
                streams=False,
            )
        if row.beta:
            why = "A tool's beta goes beside those of the caller and of an output schema."
            header = {"headers": {"anthropic-beta": "context-management-2025-06-27"}}
            options = self.options({}, Options(output_schema=CITY, extra=header))
            yield self.case("betas", why, IN_JSON, options=options, streams=False)

    def _runs(self, name: str, reasoned: bool) -> Iterator[Case]:
        run, quirk = self.row.runs[name], self.row.quirk

        def said(forms: list[Wire], seed: str) -> list[Block]:
            blocks = filled(forms, id=token(f"{self.name}/{name}/{seed}", 40))
            return [NativeBlock(self.dialect.name, block) for block in blocks]

        turns = round_trip(*said(run.blocks, "first"), ANSWER, quirk=quirk)
        if run.failed:
            turns[1] = replace(turns[1], reply=[*said(run.failed, "again"), _LOOKUP], quirk=quirk)
            turns += ask(result("a"))
        why = "What the server ran is no call for the client, and goes back as it came."
        options = self.options(run.settings)
        yield self.case(name, why, turns, options=options, may_refuse=bool(run.settings))
        if reasoned and run.blocks:
            reply = [thinking("first"), *said(run.blocks, "first"), thinking("second"), _LOOKUP]
            yield self._reasoned("run", round_trip(*reply, quirk=quirk), run.settings)

    def _calls(self, kind: Call) -> Iterator[Case]:
        def asked(label: str) -> Block:
            return call(label, kind.name, kind.input)

        def answer(label: str, failed: bool = False) -> Block:
            content: Wire = {"text": (text(f"output {label}"),), "image": (image(label),)}
            made = result(label, is_error=failed and kind.flags_errors)
            return replace(made, content=content.get(kind.result, ()))

        quirk = self.row.quirk
        turns = [
            Turn(send=[QUESTION], reply=[asked("b")], quirk=quirk),
            Turn(send=[answer("b")], reply=[text("aside"), asked("c"), _LOOKUP], quirk=quirk),
            *ask(answer("c", failed=True), result("a")),
        ]
        why = "The call of a provider's tool is decoded, answered and sent back in its own form."
        yield self.case("call", why, turns, options=self.options(kind.settings))
        if kind.item:
            first = replace(turns[0], reply=[thinking("first"), asked("b")])
            yield self._reasoned("call", [first, *ask(answer("b"))], kind.settings)
        if kind.flags_errors:
            why = "A request that continues a stored reply has only the result, in its own form."
            chained = self.options(kind.settings, Options(store=True, extra={"chain": True}))
            turns = [turns[0], *ask(answer("b"))]
            yield self.case("chained-call", why, turns, options=chained, streams=False)

    def _reasoned(self, what: str, turns: list[Turn], settings: Wire) -> Case:
        stateless = replace(THINK, store=False) if "store" in self.dialect.features else THINK
        why = "Reasoning and the tool's items go back in their order, in full if nothing is stored."
        options = self.options(settings, stateless)
        fields = {"options": options, "needs": ["thinking"], "streams": what == "run"}
        return self.case(f"thought-{what}", why, turns, sampled=True, **fields)


def _namesakes() -> Case:
    names = ("web_search", "code_execution", "file_search", "computer", "shell", "bash", "memory")
    calls = [call(name, name) for name in (*names, "apply_patch", "tool_search")]
    why = "A function may have the name of a provider's tool, and is a function all the same."
    return Case("builtin/namesakes", why, round_trip(*calls))


CASES = [
    _namesakes(),
    Case(
        "builtin/together",
        "One tool of the provider's must not displace another.",
        ask(QUESTION),
        options=Options(server_tools=("web_search", "code_execution")),
        only=["anthropic", "gemini", "openai-responses"],
        streams=False,
    ),
    Case(
        "builtin/run-before-json",
        "A structured answer is not the first thing in a reply for which the server ran a tool.",
        hear(ServerRun("code_execution"), *IN_JSON[0].reply),
        options=Options(server_tools=("code_execution",), output_schema=CITY),
        only=["anthropic", "gemini", "openai-responses"],
        may_refuse=True,
    ),
    Case(
        "builtin/unstored-search",
        "With nothing stored, a search goes back in full or not at all, and never by reference.",
        round_trip(ServerRun("web_search"), ANSWER),
        options=Options(server_tools=("web_search",), store=False),
        needs=["store"],
        streams=False,
    ),
    Case(
        "builtin/deferred-and-cached",
        "A client's own breakpoint on the last tool must not land on one that is deferred.",
        ask(QUESTION),
        tools=_FUNCTIONS,
        options=Options(cache=True, builtin_tools={"tool_search": {}}, tool_settings=_DEFERRED),
        needs=["cache-markers"],
        streams=False,
    ),
    *(
        case
        for dialect in all_dialects()
        for name, row in (dialect.plain or dialect).builtins.items()
        for case in _Tool(dialect, name, row).cases()
    ),
]
