"""Writes each scripted cassette that is missing, by playing cases with the reference."""

import sys
from pathlib import Path

from msgspec.structs import replace

from blockproof.cassettes.model import Interaction
from blockproof.cassettes.write import CassetteWriter
from blockproof.conformance.adapters.reference import ReferenceAdapter
from blockproof.conformance.cases.case import runs
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.conformance.server.script import render
from blockproof.reference.http import HttpResponse
from blockproof.reference.registry import all_dialects

SOURCE = "blockproof's fake provider; no real server sent these replies"
ORIGINS = {
    "anthropic": "https://api.anthropic.com",
    "bedrock": "https://bedrock-runtime.us-east-1.amazonaws.com",
    "google": "https://generativelanguage.googleapis.com",
    "openai": "https://api.openai.com",
}
TOPICS = {
    "text": ["content/system-messages", "framing/line-separators", "media/image"],
    "thinking": ["thinking/with-text-and-call", "thinking/redacted", "thinking/echoed-field"],
    "tools": ["tools/parallel-results", "tools/no-arguments"],
    "caching": ["caching/on-system", "usage/cache-read", "usage/cache-write"],
    "errors": ["endings/length", "endings/http-429", "endings/error-midway"],
}


def interaction(exchange):
    dialect = exchange.dialect
    target = dialect.target(exchange.request)
    reply = render(exchange.script, exchange.completion, dialect, target)
    body = reply.body if isinstance(reply.body, bytes) else b"".join(reply.body)
    # The vendor's host, since a host decides which rules hold.
    url = ORIGINS[dialect.host.name] + dialect.path(exchange.request.model, target.stream)
    headers = {"content-type": exchange.http.headers["content-type"]}
    request = replace(exchange.http, url=url, headers=headers)
    return Interaction(request, HttpResponse(reply.status, dict(reply.headers), body))


def main(folder):
    cases = {case.id: case for case in CATALOGUE}
    with FakeProvider() as provider:
        runner = Runner(ReferenceAdapter(), provider)
        for dialect in (each for each in all_dialects() if each.host.name in ORIGINS):
            for topic, ids in TOPICS.items():
                path = folder / dialect.name / f"{topic}.yaml"
                played = runs([cases[id] for id in ids], [dialect])
                if path.exists() or not played:  # users' baselines name the calls of a file
                    continue
                seen = [each for run in played for each in runner.observe(run)]
                writer = CassetteWriter(path, "scripted", SOURCE)
                writer.append(*(interaction(each.exchanges[0]) for each in seen))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "cassettes/shipped/scripted"))
