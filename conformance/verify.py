"""Holds the rules to a real provider, by sending each rule's breaking request and near miss."""

import re
from collections.abc import Iterator
from typing import Literal
from urllib.parse import urlsplit

from msgspec import Struct, json
from msgspec.structs import replace

from blockproof.providers.examples import Example, Examples, examples_of
from blockproof.reference.blocks import TextBlock
from blockproof.reference.completion import accumulate
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import ConnectionFailed, DecodeError, ProviderError
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import read_request
from blockproof.reference.rules import Rule, must
from blockproof.reference.transport import Connection

OUTPUT_TOKENS = 16  # the lowest limit that every provider takes
_MOST_BYTES = 50_000
_ACCOUNT_STATUSES = (401, 402, 403, 407, 429)
_ACCOUNT_WORDS = re.compile(r"api[ _-]key|credit balance|quota|billing", re.IGNORECASE)


class Stopped(Exception):
    """No further answer would say anything about the rules."""


class Probe(Struct, frozen=True):
    rule: Rule
    breaks: Example
    near_miss: Example
    rejected: bool  # if not, the rule is only advice here


class Answer(Struct, frozen=True):
    status: int = 200
    problem: str = ""

    def __str__(self) -> str:
        return f"{self.status}: {self.problem}"


class Verdict(Struct, frozen=True):
    rule: str
    kind: Literal["agrees", "disagrees", "unclear"]
    note: str = ""


def plan(dialect: Dialect, model: str) -> tuple[list[Probe], dict[str, list[str]]]:
    """What to send, and for each reason to pass a rule over, the ids of those rules."""
    probes: list[Probe] = []
    passed: dict[str, list[str]] = {}
    for rule in dialect.rules:
        examples = examples_of(rule.id.partition(".")[0]).get(rule.id)
        found = _probe(dialect, model, rule, examples) if examples else "without examples"
        if isinstance(found, str):
            passed.setdefault(found, []).append(rule.id)
        else:
            probes.append(found)
    return probes, passed


def _probe(dialect: Dialect, model: str, rule: Rule, examples: Examples) -> Probe | str:
    pair = (examples.breaks, examples.near_miss)
    if any(example.issued for example in pair):
        return "that need a reply which this provider issued"
    if rule.status in _ACCOUNT_STATUSES:
        return "about credentials"
    if any(len(example.http(dialect).body) > _MOST_BYTES for example in pair):
        return "whose examples are large, and so costly"
    breaks, near_miss = (_brief(_on_model(example, model), dialect) for example in pair)
    broken, spared = breaks.inspect(dialect), _drawn(near_miss, dialect)
    rejected = broken.rejection is not None
    # Where another rule rejects the request first, the answer would be about that rule.
    drawn = [broken.rejection] if broken.rejection else broken.findings
    shows = any(finding.rule == rule.id for finding in drawn)
    if not shows or any(id == rule.id or level == must for id, level in spared):
        return "that do not show on this model"
    if not (dialect.service.strict or rule.id.startswith(f"{dialect.host.name}.")):
        rule = replace(rule, provider_says="")  # the vendor's words, which this host does not use
    return Probe(rule, breaks, near_miss, rejected)


def _drawn(example: Example, dialect: Dialect) -> set[tuple[str, str]]:
    return {(finding.rule, finding.level) for finding in example.inspect(dialect).findings}


def _on_model(example: Example, model: str) -> Example:
    named = type(example.body) is dict and example.body.get("model")
    body = example.body | {"model": model} if named else example.body
    return replace(example, model=model, body=body)


def _brief(example: Example, dialect: Dialect) -> Example:
    """With few output tokens, unless the example is about that limit or needs more."""
    sent = example.inspect(dialect).request
    usual = read_request(dialect, dialect.write_request(_greeting(example.model)))
    if not (sent and usual.options.max_tokens):
        return example
    body = place = json.decode(json.encode(example.body))
    *outer, last = (sent if sent.options.max_tokens else usual).path_of("max_tokens").split(".")
    for key in outer:
        if type(place := place.setdefault(key, {})) is not dict:
            return example
    place[last] = OUTPUT_TOKENS
    brief = replace(example, body=body)
    return brief if _drawn(brief, dialect) == _drawn(example, dialect) else example


def _greeting(model: str) -> Conversation:
    hello = [Message("user", [TextBlock("Hello")])]
    return Conversation(model, hello, options=Options(max_tokens=OUTPUT_TOKENS))


def count_requests(probes: list[Probe]) -> int:
    """A greeting, and each example once, however many rules share it."""
    return 1 + len({json.encode(each) for p in probes for each in (p.breaks, p.near_miss)})


class Verifier:
    def __init__(self, connection: Connection, upstream: str, key: str) -> None:
        self._connection, self._dialect, self._key = connection, connection.dialect, key
        url = urlsplit(upstream)
        self._origin, self._prefix = f"{url.scheme}://{url.netloc}", url.path.rstrip("/")
        self._answers: dict[bytes, Answer] = {}

    def verdicts(self, model: str, probes: list[Probe]) -> Iterator[Verdict]:
        """Raises `Stopped`. The greeting shows that the address, key and model work at all."""
        answer = self._send(self._dialect.write_request(_greeting(model), self._origin, self._key))
        if answer.problem:
            raise Stopped(f"a plain greeting to {model} got {answer}")
        for probe in probes:
            yield _verdict(probe, self._ask(probe.breaks), self._ask(probe.near_miss))

    def _ask(self, example: Example) -> Answer:
        if (key := json.encode(example)) not in self._answers:
            self._answers[key] = self._send(example.http(self._dialect, self._origin, self._key))
        return self._answers[key]

    def _send(self, http: HttpRequest) -> Answer:
        path = _under(self._prefix, http.url.removeprefix(self._origin))
        try:
            accumulate(self._connection.exchange(replace(http, url=self._origin + path)))
        except ConnectionFailed as error:
            raise Stopped(self._shown(error)) from None
        except DecodeError as error:
            return Answer(200, f"the reply cannot be read: {self._shown(error)}")
        except ProviderError as error:
            answer = Answer(error.status, self._shown(error.message) or "no message")
            if 300 <= error.status < 400:
                raise Stopped("the upstream redirects: name the final URL") from None
            if error.status in _ACCOUNT_STATUSES or _ACCOUNT_WORDS.search(error.message):
                raise Stopped(f"the key or its quota was refused with {answer}") from None
            return answer
        return Answer()

    def _shown(self, problem: object) -> str:
        """Some providers quote the key back."""
        text = str(problem).replace(self._key, "<key>") if self._key else str(problem)
        return " ".join(text.split())[:400]


def _under(prefix: str, path: str) -> str:
    """Where the upstream's own path runs into ours, as `/v1` does, it replaces our start."""
    given, ours = prefix.split("/")[1:], path.split("/")[1:]
    overlap = next(
        (len(given) - given.index(s) + i for i, s in enumerate(ours[:2]) if s in given), 0
    )
    return "/".join([prefix, *ours[overlap:]])


def _verdict(probe: Probe, broken: Answer, near: Answer) -> Verdict:
    id, says = probe.rule.id, probe.rule.provider_says
    if probe.rejected and not broken.problem:
        return Verdict(id, "disagrees", "the provider accepts the request that we reject")
    if near.problem:
        return Verdict(id, "unclear", f"the near miss got {near}")
    if not broken.problem:
        return Verdict(id, "agrees")
    if broken.status not in (probe.rule.status, 400, 404, 413, 422):
        return Verdict(id, "unclear", f"the breaking request got {broken}")
    if not probe.rejected:
        return Verdict(id, "disagrees", f"we only advise against it, and it got {broken}")
    if not _resembles(says, broken.problem):
        return Verdict(id, "unclear", f"it is refused, but not with {says!r}. It got {broken}")
    return Verdict(id, "agrees")


def _resembles(says: str, message: str) -> bool:
    """Most of the words, since a real message has paths and numbers between them."""
    words, found = (set(re.findall(r"[a-z]{3,}", text.lower())) for text in (says, message))
    return 3 * len(words & found) >= 2 * len(words)
