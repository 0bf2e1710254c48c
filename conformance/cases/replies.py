"""Events and fields that a reply may have besides its content."""

from msgspec.structs import replace

from blockproof.conformance.build import call, pdf, text_file, tool
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, QUESTION, hear, round_trip
from blockproof.providers.shared.citations import claims
from blockproof.reference.blocks import TextBlock
from blockproof.reference.conversation import Options

_INCLUDED: dict[str, object] = {"include": ["message.output_text.logprobs"]}
_TITLE = claims(ANSWER.text)[0].title
_CITING = ("For the café on the quay: ", "High water is at noon. ", "It is mild and dry, at 18 °C.")

_QUIRKS = {
    "keepalive": "Keep-alive events come between any two others.",
    "unknown-event": "Providers add event types without notice.",
    "unknown-fields": "Providers add fields without notice.",
    "empty-deltas": "An empty delta does not end the answer.",
    "empty-text-block": "A text block may stay empty, and then cannot be sent back.",
    "empty-message": "A message item may have no content.",
    "empty-call-list": "An empty list of calls cannot be sent back.",
    "padded-json": "JSON may have white space anywhere.",
    "obfuscation": "Padding beside a delta is not content.",
    "queued": "A reply may wait in a queue first.",
    "phases": "A message may be marked with a phase.",
    "guardrail-trace": "A trace may come beside the usage.",
    "filter-results-first": "The first chunk may have no choices.",
    "filter-results-late": "A choice may have no delta, even after the finish reason.",
    "null-fields": "A field that is null is a field that is absent.",
    "repeated-role": "A role that comes again does not start a new message.",
    "no-role": "The role may never be given.",
    "no-index": "The only candidate may have no index.",
    "no-parts": "The last chunk may have no parts.",
    "thought-false": "A flag may be spelt out as false.",
    "content-in-first-chunk": "The chunk with the role may have text too.",
    "text-in-start": "The event that starts a block may have text too.",
    "content-with-finish": "The chunk with the finish reason may have text too.",
    "finish-with-content": "The last text may come with the finish reason.",
    "blank-finish": "An empty finish reason is no finish reason.",
    "empty-final-output": "The terminal event may not repeat the content.",
    "unnamed-events": "An event's type may be only in its data.",
    "done-marker": "Gateways add an end marker to a dialect that has none.",
    "end-marker": "Gateways add Chat's end marker after the terminal event.",
    "empty-data": "A keep-alive may be an event with empty data.",
    "comment-as-data": "A gateway may forward a comment as data.",
}

CASES = [
    Case(f"replies/{quirk}", why, round_trip(ANSWER, quirk=quirk, finish="stop"))
    for quirk, why in _QUIRKS.items()
] + [
    Case(
        "replies/citations",
        "Citations come with the text, and are not part of it.",
        round_trip(ANSWER, quirk="citations", finish="stop"),
        tools=[tool()],  # only a request with tools or documents is answered with citations
    ),
    Case(
        "replies/several-citations",
        "Each citation belongs to some words, and some words have several or none.",
        hear(*map(TextBlock, _CITING), quirk="citations"),
        "Count offsets in the provider's own unit, from the start of the text that they are for.",
        tools=[tool()],
        only=["anthropic", "gemini", "openai-chat", "openai-responses"],
    ),
    *(
        Case(
            f"replies/{name}-citations",
            "A document is cited where the caller asks for that, in a form for its kind.",
            [Turn(send=[replace(file, name=_TITLE), QUESTION], reply=reply, quirk=quirk)],
            options=Options(extra={"citations": True}),
            only=[dialect],
        )
        for name, dialect, quirk, file, reply in (
            ("page", "anthropic", "page-citations", pdf("tides"), [ANSWER]),
            ("char", "anthropic", "char-citations", text_file("tides"), [ANSWER]),
            ("document", "bedrock-converse", "citations", pdf("tides"), [*map(TextBlock, _CITING)]),
        )
    ),
    *(
        Case(
            f"replies/{name}",
            "Each token has a score, where the caller asks for them.",
            hear(TextBlock("It is noon."), quirk="logprobs", piece=1),
            options=Options(extra=extra),
            model="sampling",
            only=[dialect],
            may_refuse=True,
        )
        for name, dialect, extra in (
            ("logprobs", "openai-chat", {"logprobs": True}),
            ("included-logprobs", "openai-responses", _INCLUDED),
        )
    ),
    Case(
        "replies/parts", "A message has parts.", hear(*map(TextBlock, _CITING), quirk="one-message")
    ),
    Case(
        "replies/phases-and-call",
        "A message that is marked as commentary has to go back so.",
        round_trip(ANSWER, call("a"), quirk="phases"),
    ),
]
