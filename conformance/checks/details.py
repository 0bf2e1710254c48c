"""What a client shows beside the message. A field that the adapter leaves out is not judged."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import UNSET
from msgspec.structs import replace

from blockproof.conformance.adapters.contract import Reply
from blockproof.conformance.adapters.shown import Citation
from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.checks.matching import values_in
from blockproof.providers.shared import made
from blockproof.providers.shared.citations import claims
from blockproof.providers.shared.logprobs import scores
from blockproof.reference.blocks import Block, ImageBlock, TextBlock, ToolUseBlock
from blockproof.reference.completion import Completion
from blockproof.reference.rules import Finding, must, should

IDENTITY = Check(
    "details.identity", must, "Keep the reply's id and model from the first event that has them."
)
CITATIONS = Check("details.citations", must, "Keep each citation once, with the words it is for.")
LOGPROBS = Check("details.logprobs", must, "Keep the score of each token once, zero included.")
SERVED = Check("details.served", must, "Show each run of the provider's, and each image, once.")

_GIVEN = ("query", "url", "code", "command", "snippet")


def judge(seen: Observation, said: Completion, reply: Reply) -> Iterator[Finding]:
    silent = not said.blocks and said.finish == "other"  # a client may stand in for such a reply
    if seen.turn.is_about_reply and len(seen.exchanges) == 1 and not silent:
        yield from _identity(seen, said, reply)
    if reply.citations is not None and seen.turn.quirk:
        yield from _if_due(seen, "citations", _citations(seen, said, reply.citations))
    if reply.logprobs is not None and seen.turn.quirk == "logprobs":
        yield from _if_due(seen, "logprobs", _logprobs(said, reply.logprobs))
    if reply.served is not None and seen.is_single:
        yield from _if_due(seen, "served", _served(said, reply.served))


def _if_due(seen: Observation, field: str, found: Iterator[Finding]) -> Iterator[Finding]:
    """A client may show none at all on some dialect, unless it did so for an earlier reply."""
    shows = any(getattr(each.outcome.reply, field, None) for each in (*seen.earlier, seen))
    level = must if shows else seen.level_of(field)
    return (replace(finding, level=level) for finding in islice(found, 1))


def _identity(seen: Observation, said: Completion, reply: Reply) -> Iterator[Finding]:
    """A client may put a prefix of its own before either."""
    for name in ("id", "model"):
        wanted, got = getattr(said, name), getattr(reply, name)
        if got is not UNSET and str(got).count(wanted) != 1 and _is_stated(seen, wanted):
            # With no content to attach them to, a client may leave both out.
            # Some take them from the event that has the finish reason.
            level = must if got or (said.blocks and seen.turn.quirk != "no-finish") else should
            message = f"the reply's {name} differs"
            yield IDENTITY.at(f"reply.{name}", message, wanted, got or "", level)


def _is_stated(seen: Observation, value: str) -> bool:
    """Whether the reply has this string anywhere on the wire."""
    body = seen.exchanges[0].answer and seen.exchanges[0].answer.body
    sent = b"".join(body) if isinstance(body, list) else body
    return bool(value) and isinstance(sent, bytes) and f'"{value}"'.encode() in sent


def _citations(seen: Observation, said: Completion, shown: Sequence[Citation]) -> Iterator[Finding]:
    """A client may list further sources, such as all that a search found."""
    texts = (block.text for block in said.blocks if type(block) is TextBlock)
    for claim in (
        claim for text in texts for claim in claims(text) if _is_stated(seen, claim.title)
    ):
        own = [each for each in shown if each.source in (claim.url, claim.title)]
        spans = [each.text.strip() for each in own if each.text is not None]
        if not own:
            sources = [each.source for each in shown]
            yield CITATIONS.at("reply.citations", "a citation is lost", claim.title, sources)
        elif len(set(own)) < len(own):
            yield CITATIONS.at("reply.citations", "a citation is repeated")
        elif spans and claim.text.strip() not in spans:
            message = "a citation is tied to other words"
            yield CITATIONS.at("reply.citations", message, claim.text, spans[0])


def _logprobs(said: Completion, shown: Sequence[float]) -> Iterator[Finding]:
    if list(shown) != scores(said.text):
        yield LOGPROBS.at("reply.logprobs", "the scores differ", scores(said.text), shown)


def _served(said: Completion, shown: Sequence[Block]) -> Iterator[Finding]:
    """Clients rename a run and its fields, and some make one up from a reply's sources."""
    calls = [block for block in shown if type(block) is ToolUseBlock]
    ran = list(made.server_calls(said.blocks))
    for call in ran:
        given = [call.input[name] for name in _GIVEN if call.input.get(name)]
        alike = [c for c in ran if _has(c, given)]
        if given and (count := sum(_has(each, given) for each in calls)) != len(alike):
            message = f"a run of {call.name} is {'repeated' if count > len(alike) else 'lost'}"
            yield SERVED.at("reply.served", message, call.input, [c.arguments for c in calls])
    pictures = [block.data for block in shown if type(block) is ImageBlock]
    if (drawn := [image.data for image in made.images(said.blocks)]) and pictures != drawn:
        yield SERVED.at("reply.served", "an image that the model made is lost, repeated or altered")


def _has(call: ToolUseBlock, values: Sequence[object]) -> bool:
    return all(value in values_in(call.input) for value in values)
