"""What is wrong with the caller's own input, and which rules that breaks where a host has them.

A client that passes such input on lacks a guard, and one that refuses it is right. What the
provider said earlier is never the caller's, so only the messages that the case wrote count.
"""

import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from blockproof.conformance.engine import written
from blockproof.conformance.engine.written import Written
from blockproof.providers.shared.caching import MAX_BREAKPOINTS
from blockproof.providers.shared.strict_schemas import malformed
from blockproof.reference.blocks import NativeBlock, ToolResultBlock
from blockproof.reference.errors import Unsupported
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect
from blockproof.reference.rules import must

_SCHEMA_RULE = re.compile(r"\.(strict|schema|array)-")
_PLAIN_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}").fullmatch
_PLAIN_FILE_NAME = re.compile(r"(?=.{0,200}$)([A-Za-z0-9-]+ ?)*+").fullmatch


class Input(Written):
    """What the caller wrote, and what follows from that on this host."""

    @cached_property
    def _by_reference(self) -> HttpRequest | None:
        try:
            return self.dialect.write_request(self.whole, api_key="key")
        except Unsupported:
            return None

    @property
    def uncarriable(self) -> bool:
        """Whether the provider rejects it however it is written, so that the reference refuses."""
        return self._by_reference is None

    @cached_property
    def _advice(self) -> set[str]:
        found = inspect(self.dialect, self._by_reference).findings if self._by_reference else []
        return {f.rule for f in found if f.level != must}

    @property
    def _grounds(self) -> set[str]:
        """The advice that the input draws and that is a ground to refuse it."""
        return {r.id for r in self.dialect.rules if r.refusable and r.id in self._advice}

    @cached_property
    def doubts(self) -> set[str]:
        """The advice that the caller's own input draws, however it is sent."""
        return {*filter(_SCHEMA_RULE.search, self._advice), *self._grounds}

    @cached_property
    def _flaws(self) -> list["Flaw"]:
        return [flaw for flaw in FLAWS if flaw.holds(self)]

    def breaks(self, id: str) -> bool:
        """Whether the input, passed on as it is, can draw the rule or check with this id."""
        return any(flaw.covers(id) for flaw in self._flaws)

    @property
    def may_be_refused(self) -> bool:
        musts = [rule.id for rule in self.dialect.rules if rule.level == must]
        rejected = any(f.certain and any(map(f.covers, musts)) for f in self._flaws)
        unclear = self.whole.model.startswith("arn:")  # a client may have to be told the vendor
        unfit = self.uncarriable or self._media_must_move or bool(self._grounds)
        return rejected or unclear or self.lacks_an_option or unfit

    @property
    def _media_must_move(self) -> bool:
        """Whether a result holds media that this provider takes only outside of results."""
        given = written.result_media(self.every())
        sent = given and self._by_reference and inspect(self.dialect, self._by_reference).request
        results = (part.block for part in sent.parts(ToolResultBlock)) if sent else ()
        return bool(sent) and written.result_media(results) < given

    @property
    def lacks_an_option(self) -> bool:
        names = self.options.given()
        return not all(self.dialect.takes(name, self.whole, self._sent) for name in names)


class Flaw(NamedTuple):
    holds: Callable[[Input], object]
    rules: str
    """Patterns for the names of rules, or for the ids of checks."""
    certain: bool = True
    """False where only some such input is rejected, so that this alone is no ground to refuse."""

    def covers(self, id: str) -> bool:
        name = id.partition(".")[2]
        return any(fnmatchcase(name, each) or each == id for each in self.rules.split())


_EMPTY = (
    "*-not-empty *-not-blank *-not-on-empty-text content-present content-has-parts part-has-data"
)
_ENDS = "prefill-* *-prefill user-last ends-with-user"
_PAIRING = "call-answered result-has-call results-first responses-together call*-adjacent"
_OPTIONS = (
    "*sampling sampling-supported *temperature* *effort* *level* *thinking-supported model-t* "
    "budget-* forced-* max-tokens-range field-supported tool-served"
)
FLAWS = [
    Flaw(written.has_nothing, f"{_EMPTY} {_ENDS}"),
    Flaw(lambda i: any(not tool.description for tool in i.tools), "description-not-empty"),
    Flaw(
        lambda i: not i.spoken, "user-first messages-* message-count contents-present *-and-input"
    ),
    Flaw(lambda i: i.spoken and i.spoken[0].role != "user", "user-first call-follows-user"),
    Flaw(written.has_no_prompt, "user-present"),
    Flaw(written.prefill_refused, _ENDS),
    Flaw(written.prefills, _ENDS, certain=False),
    Flaw(written.unpaired, f"{_PAIRING} call-follows-user response-* single-result call-id-unique"),
    Flaw(written.results_apart, f"{_PAIRING} call-follows-user block-in-role results-alone"),
    Flaw(
        lambda i: any(a.role == b.role == "assistant" for a, b in pairwise(i.spoken)),
        "call-follows-user",
        certain=False,
    ),
    # Calls that this model did not make have no signature or reasoning of its own.
    Flaw(Input.calls, "first-call-signed *-signed-call *echoed *starts-with-thinking", False),
    Flaw(Input.calls, "call-id-pattern call-id-length call-id-form*", certain=False),
    Flaw(
        lambda i: any(not _PLAIN_NAME(c.id[:64]) for c in i.calls()), "call-id-[pf]* call-complete"
    ),
    Flaw(lambda i: any(len(c.id) > 64 for c in i.calls()), "call-id-length"),
    Flaw(
        lambda i: written.repeats([c.id for c in i.calls()]),
        "call-id-unique call-id-not-reused single-*",
    ),
    Flaw(
        lambda i: not all(map(_PLAIN_NAME, i.tool_names())),
        "tool-name-pattern call-name*",
    ),
    Flaw(lambda i: any(name[:1].isdigit() for name in i.tool_names()), "tool-name-pattern", False),
    Flaw(lambda i: written.repeats([tool.name for tool in i.tools]), "tool-name-unique"),
    Flaw(
        written.share_an_id,
        f"{_PAIRING} content.call-lost content.call-altered content.text-lost results.mispaired",
        False,
    ),
    Flaw(lambda i: i.calls() and not i.tools, "tool-config-present"),
    Flaw(lambda i: written.has_reasoning(i, signed=False), "thinking-signed reasoning-has-*"),
    Flaw(
        lambda i: written.has_reasoning(i, signed=True),
        "reasoning.foreign *-unaltered item-id-prefix reference-* reasoning-f* no-foreign-field",
    ),
    Flaw(written.failure_has_media, "error-result-is-text"),
    Flaw(written.speaks_after_call, "text-before-calls"),
    Flaw(written.speaks_after_result, "results-alone", certain=False),
    Flaw(written.mislabelled, "image-type-* image-format media-format"),
    Flaw(Input.files, "part-supported", certain=False),
    Flaw(lambda i: i.files() and not i.dialect.spec(i.whole.model).media, "media-supported", False),
    Flaw(written.document_alone, "document-has-text"),
    Flaw(lambda i: not all(_PLAIN_FILE_NAME(f.name) for f in i.files()), "document-name-pattern"),
    Flaw(lambda i: any(f.data and not f.name for f in i.files()), "file-has-name"),
    Flaw(lambda i: written.repeats([f.name for f in i.files() if f.name]), "document-name-unique"),
    Flaw(
        lambda i: any(f.media_type not in ("application/pdf", "text/plain") for f in i.files()),
        "file-type-supported document-type-supported media-supported",
    ),
    Flaw(lambda i: sum(bool(m.cache) for m in i.written) > MAX_BREAKPOINTS, "cache-marker-count"),
    Flaw(lambda i: any(not t.schema for t in i.tools), "schema-root* parameters-are-object shape"),
    Flaw(lambda i: any("type" not in t.schema for t in i.tools), "schema-root* *-has-type", False),
    Flaw(lambda i: any(any(malformed(t.schema, "")) for t in i.tools), "schema-* shape"),
    Flaw(lambda i: any("properties" not in t.schema for t in i.tools), "*-has-properties", False),
    Flaw(lambda i: any(t.schema.get("required") == [] for t in i.tools), "*-required-alone", False),
    Flaw(
        lambda i: not i.tools and (i.options.tool_choice or i.options.parallel_tool_calls is False),
        "*-needs-tools",
    ),
    Flaw(
        lambda i: i.options.tool_choice == "none" and i.options.parallel_tool_calls is False,
        "choice-none-alone",
    ),
    Flaw(lambda i: any(not call.id for call in i.calls()), f"{_PAIRING} response-* shape"),
    # Only Gemini's newer field takes these, and the older one has no other way to say them.
    Flaw(written.in_schema(written.untyped_array), "array-has-items", certain=False),
    Flaw(written.in_schema(written.requires_unlisted), "required-is-defined", certain=False),
    Flaw(written.in_schema(lambda node: "" in node.get("enum", ())), "enum-value-not-empty", False),
    Flaw(written.result_has_reference, "response-reference-resolves"),
    Flaw(
        written.misplaced,
        "results.lost content.media-lost block-in-role *-from-user",
        certain=False,
    ),
    Flaw(written.instructs_midway, "thinking-prefix-unchanged system-role-*", certain=False),
    Flaw(written.instructs_again, "one-system-first"),
    Flaw(lambda i: not i.options.stream, "thinking-needs-stream", certain=False),
    Flaw(written.tools_need_effort_off, "tools-exclude-effort"),
    Flaw(lambda i: NativeBlock in map(type, i.blocks()), "client-calls-last", certain=False),
    Flaw(lambda i: i.options.extra and "betas" not in i.options.extra, "field-needs-beta", False),
    Flaw(written.sets_up_beside_cache, "cache-holds-setup"),
    Flaw(written.chains_unstored, "previous-exists", certain=False),
    Flaw(written.cannot_cache, "cache-supported field-supported"),
    Flaw(lambda i: any(m.cache == "1h" for m in i.written), "cache-supported", certain=False),
    Flaw(written.budget_refused, "budget-thinking-supported"),
    Flaw(written.budget_refused, "budget-in-range", certain=False),
    Flaw(
        lambda i: i.lacks_an_option,
        _OPTIONS,
        certain=False,
    ),
]
