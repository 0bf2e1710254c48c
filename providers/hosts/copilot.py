"""GitHub Copilot, which serves several vendors' models to those who sign in with a subscription."""

import re
from collections.abc import Iterator
from typing import Any

from blockproof.providers.shared.openai_hosts import CHAT, OPENAI_ONLY, RESPONSES, ChatService
from blockproof.reference.blocks import ImageBlock
from blockproof.reference.client import Wire
from blockproof.reference.hosts import Host, Service
from blockproof.reference.http import HttpRequest
from blockproof.reference.quirks import Quirk
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule

_VISION = "copilot-vision-request"


@rule(
    must,
    evidence="https://github.com/microsoft/vscode/issues/260150, and 292901",
    provider_says="missing required Copilot-Vision-Request header for vision requests",
)
def vision_header(request: Request) -> Iterator[Violation]:
    """Send `Copilot-Vision-Request: true` with any image, also one of an earlier turn."""
    if _VISION not in request.http.headers and any(request.parts(ImageBlock)):
        yield Violation(f"headers.{_VISION}")


def _authenticate(http: HttpRequest, key: str) -> dict[str, str]:
    sees = re.search(rb'"(image_url|input_image)"', http.body)
    return {"authorization": f"Bearer {key}"} | ({_VISION: "true"} if sees else {})


def _split(body: Wire) -> Wire:
    """https://github.com/HKUDS/nanobot/commit/5cc3c0324"""
    choice = {key: value for key, value in body["choices"][0].items() if key != "index"}
    calls = choice["message"].pop("tool_calls", None) or []
    more = [choice | {"message": {"role": "assistant", "tool_calls": [call]}} for call in calls]
    return body | {"choices": [choice] * bool(choice["message"]["content"] or not more) + more}


_HABITS = """no-created no-object no-choice-index no-extras no-finish-key filter-results-first
sparse-call-index empty-arguments usage-with-finish"""
_BOTH: dict[str, Any] = {"authenticate": _authenticate, "strict": False, "rules": [vision_header]}

host = Host(
    name="copilot",
    title="GitHub Copilot",
    domains=["api.githubcopilot.com", "*.githubcopilot.com"],
    services={
        CHAT: ChatService(
            path=lambda model, stream: "/chat/completions",
            models=["gpt-4.1", "claude-sonnet-4.6"],
            habits=_HABITS.split(),
            quirks={"calls-in-choices": Quirk(whole=_split)},
            lacks=["store", "media-url", *OPENAI_ONLY],
            **_BOTH,
        ),
        RESPONSES: Service(
            path=lambda model, stream: "/responses",
            models=["gpt-5.4", "gpt-5.1"],
            levels={"item-id-unique": must},
            habits=["changing-item-id"],
            lacks=["store", "media-url", "server-tool", *OPENAI_ONLY],
            **_BOTH,
        ),
    },
    source="public reports",
    checked="2027-01-04",
)
