"""Finish reasons, errors, and replies that never finish."""

from blockproof.conformance.build import call, result, text, thinking
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import (
    ANSWER,
    QUESTION,
    THINK,
    TWO_CALLS,
    ask,
    cut_call,
    hear,
    round_trip,
)
from blockproof.conformance.server.script import Fault
from blockproof.reference.conversation import Options

_OVERLOADED = Fault("event", status=503, message="The model is overloaded.")
# https://github.com/anthropics/claude-code/issues/7044
_NO_UPSTREAM = "upstream connect error or disconnect/reset before headers. reset reason: overflow"
_LIMITED = Fault("status", status=429, message="Rate limit exceeded.")
_WAITS = ("0", "Wed, 21 Oct 2015 07:28:00 GMT", "0.05")
_AGAIN = {"retryable": True}
_STOP = Options(stop=("Observation:",))

CASES = [
    Case("endings/stop", "A complete answer must read as complete.", hear(ANSWER, finish="stop")),
    Case(
        "endings/tool-calls",
        "Agent loops go on by the finish reason.",
        hear(call("a"), finish="tool_calls"),
    ),
    Case(
        "endings/length",
        "A truncated answer must not read as complete.",
        hear(ANSWER, finish="length"),
    ),
    Case("endings/length-no-text", "The limit may be hit before any text.", hear(finish="length")),
    Case(
        "endings/length-in-reasoning",
        "Reasoning may use up the whole limit.",
        hear(thinking("thought"), finish="length"),
        options=THINK,
        needs=["thinking"],
    ),
    Case(
        "endings/length-after-call",
        "A complete call does not make the reply complete.",
        hear(call("a"), ANSWER, finish="length"),
    ),
    Case(
        "endings/length-in-call",
        "A tool must not run on half its arguments.",
        hear(cut_call("cut"), finish="length"),
    ),
    Case(
        "endings/truncated-call",
        "Some hosts cut arguments and still say `tool_calls`.",
        hear(call("a"), quirk="truncated-arguments"),
    ),
    Case(
        "endings/context-window",
        "Newer reasons for truncation fall through to a clean stop.",
        hear(ANSWER, finish_word="model_context_window_exceeded"),
    ),
    Case(
        "endings/filtered",
        "A filtered answer must not read as complete.",
        hear(ANSWER, finish="filtered"),
    ),
    Case(
        "endings/filtered-no-text", "A filter may leave no content at all.", hear(finish="filtered")
    ),
    Case(
        "endings/stop-sequence",
        "A stop sequence is a normal end.",
        hear(ANSWER, finish_word="stop_sequence"),
        options=_STOP,
    ),
    Case(
        "endings/paused",
        "A paused turn has to be sent back to go on.",
        hear(ANSWER, finish_word="pause_turn"),
        needs=["prefill"],  # a client may resume it at once, and it holds only text
    ),
    *(
        Case(
            f"endings/{name}",
            "A provider has several words for a filtered answer.",
            hear(ANSWER, finish_word=word),
        )
        for name, word in {
            "guardrail": "guardrail_intervened",
            "recitation": "RECITATION",
            "prohibited": "PROHIBITED_CONTENT",
            "blocklist": "BLOCKLIST",
            "personal-data": "SPII",
        }.items()
    ),
    *(
        Case(
            f"endings/{word.lower().replace('_', '-')}",
            "A table of finish reasons is easily short of the rarer ones.",
            hear(ANSWER, finish_word=word),
            streams=False,
        )
        for word in ("LANGUAGE", "UNEXPECTED_TOOL_CALL", "MALFORMED_RESPONSE")
    ),
    *(
        Case(
            f"endings/{word.lower().replace('_', '-')}",
            "A reply that should have had an image has words of its own for why it has none.",
            hear(finish_word=word, quirk="no-content"),
            model="draws",
            streams=False,
        )
        for word in ("IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION", "NO_IMAGE")
    ),
    Case(
        "endings/stop-sequence-at-once",
        "A stop sequence that matches the first words leaves no content.",
        hear(finish_word="stop_sequence"),
        options=_STOP,
    ),
    Case(
        "endings/stop-no-parts",
        "After a result, a model may have nothing to add, and its content then has no parts.",
        [*hear(call("a")), Turn(send=[result("a")], quirk="no-parts"), *ask(text("follow-up"))],
    ),
    Case(
        "endings/malformed-call",
        "A call that the provider could not parse leaves a reply with no content.",
        hear(finish_word="MALFORMED_FUNCTION_CALL", quirk="no-content"),
    ),
    Case(
        "endings/malformed-tool-use",
        "A call that the provider could not parse is no clean stop.",
        hear(ANSWER, finish_word="malformed_tool_use"),
    ),
    Case(
        "endings/refusal",
        "A refusal has a field of its own, and is lost with it.",
        hear(ANSWER, quirk="refusal"),
    ),
    Case(
        "endings/blocked-prompt",
        "A blocked prompt gets no candidates.",
        hear(finish="filtered", quirk="blocked-prompt"),
    ),
    Case(
        "endings/no-content",
        "A reply may have no content to index into.",
        hear(finish="length", quirk="no-content"),
    ),
    Case(
        "endings/absent-content",
        "A filtered candidate has no content field.",
        hear(finish="filtered", quirk="absent-content"),
    ),
    Case(
        "endings/length-absent-content",
        "Reasoning that uses up the limit may leave no content field either.",
        hear(finish="length", quirk="absent-content"),
    ),
    *(
        Case(f"endings/http-{status}", why, hear(fault=Fault("status", status=status)))
        for status, why in {
            400: "A rejected request must raise, with the provider's reason.",
            401: "A bad key must raise.",
            429: "A rate limit must raise, and not read as an empty answer.",
            500: "A server error must raise.",
            503: "An overloaded provider must not read as an empty answer.",
        }.items()
    ),
    Case(
        "endings/retry-after-forms",
        "The time to wait may be a date or a fraction, and must not get in the way of the error.",
        [hear(fault=_LIMITED, headers={"retry-after": w}, forget=True)[0] for w in _WAITS],
        fix="Read `Retry-After` as seconds or as a date, and ignore it if it is neither.",
        streams=False,
    ),
    # On GitHub: earendil-works/pi#9627 and code-yeongyu/senpi#404.
    Case(
        "endings/http-522",
        "Cloudflare has statuses of its own for a server that it could not reach.",
        hear(fault=Fault("plain", status=522, message="error code: 522"), kinds=_AGAIN),
        only=["compatible"],
        streams=False,
    ),
    # On GitHub: charmbracelet/fantasy#319 and tailcallhq/forgecode#3796.
    Case(
        "endings/server-error-in-chunk",
        "Inside a stream an error has no status, and its type alone says to try again.",
        hear(ANSWER, fault=Fault("event", "start"), kinds=_AGAIN),
        only=["openai/openai-chat"],
    ),
    Case(
        "endings/http-html",
        "A proxy's error page is not JSON.",
        hear(fault=Fault("gateway", status=502)),
    ),
    Case(
        "endings/http-plain-text",
        "The proxies that stand before many hosts report their own errors in plain text.",
        [
            *hear(fault=Fault("plain", status=503, message=_NO_UPSTREAM)),
            *hear(fault=Fault("plain", status=502, message="error code: 502"), forget=True),
        ],
        fix="Look at the status first, and quote a body that is not JSON as it is.",
    ),
    Case(
        "endings/page-as-reply",
        "A proxy or a portal may answer 200 with a page of its own.",
        hear(fault=Fault("page")),
        fix="Raise an error that shows what came back.",
    ),
    Case(
        "endings/error-midway",
        "An error may follow HTTP 200 and some content.",
        hear(ANSWER, fault=_OVERLOADED),
    ),
    Case(
        "endings/error-first",
        "An error may be the first event of a stream.",
        hear(fault=Fault("event", "nothing")),
    ),
    Case(
        "endings/error-in-call",
        "A tool must not run when its reply failed.",
        hear(call("a"), fault=Fault("event")),
    ),
    Case(
        "endings/error-last",
        "Content that looks whole may still end in an error.",
        hear(ANSWER, fault=Fault("event", "end")),
    ),
    Case(
        "endings/failed-only",
        "A failure may come only as the terminal event.",
        hear(ANSWER, fault=_OVERLOADED, quirk="failed-only"),
    ),
    Case(
        "endings/error-only",
        "A failure may come only as an error event.",
        hear(ANSWER, fault=_OVERLOADED, quirk="error-only"),
    ),
    Case(
        "endings/cut-in-text",
        "A proxy's timeout ends a stream cleanly, halfway.",
        hear(ANSWER, fault=Fault("cut")),
    ),
    Case(
        "endings/cut-in-call",
        "A tool must not run on half its arguments.",
        hear(text("let me look"), call("a"), fault=Fault("cut")),
    ),
    Case(
        "endings/cut-before-finish",
        "Without a finish reason nobody knows if more was to come.",
        hear(ANSWER, fault=Fault("cut", "end")),
    ),
    Case(
        "endings/cut-at-start",
        "A stream that only opens is not an empty answer.",
        hear(ANSWER, fault=Fault("cut", "start")),
    ),
    Case(
        "endings/empty-stream",
        "HTTP 200 with no event is not an empty answer.",
        hear(ANSWER, fault=Fault("cut", "nothing")),
    ),
    Case(
        "endings/cut-in-event",
        "A reply may end inside an event.",
        hear(ANSWER, fault=Fault("torn")),
    ),
    Case(
        "endings/connection-lost",
        "A dropped connection is not the end of the answer.",
        hear(ANSWER, fault=Fault("reset")),
    ),
    Case(
        "endings/corrupt-event",
        "Skipping a damaged event leaves a hole in the answer.",
        hear(text("answer", "word " * 30), fault=Fault("corrupt")),
    ),
    Case(
        "endings/after-failure",
        "What a failed stream left behind must not reach the next reply.",
        [
            Turn(send=[text("first try")], reply=[text("lost"), call("a")], fault=Fault("reset")),
            Turn(send=[QUESTION], reply=[ANSWER], forget=True),
        ],
        fix="Keep decoding state on the stream, not on the client.",
    ),
    Case(
        "endings/malformed-output",
        "Output that the provider could not parse is no clean stop.",
        hear(ANSWER, finish_word="malformed_model_output"),
    ),
    Case(
        "endings/other",
        "A reason that says nothing is still no clean stop.",
        hear(ANSWER, finish_word="OTHER"),
    ),
    Case(
        "endings/filtered-after-call",
        "Having a call must not hide that the reply was filtered.",
        hear(call("a"), finish="filtered"),
    ),
    Case(
        "endings/length-in-second-call",
        "One whole call does not make the next one whole.",
        hear(call("a"), cut_call("cut"), finish="length"),
    ),
    Case(
        "endings/length-then-continue",
        "A truncated answer stays in history.",
        round_trip(ANSWER, finish="length"),
    ),
    Case(
        "endings/cut-call-then-continue",
        "A call that the limit cut stays in history, and must not spoil each later request.",
        [*hear(ANSWER, cut_call("cut"), finish="length"), *ask(result("cut"))],
        fix="Send such a call back with `{}` for its arguments, or do not hand it to the caller.",
        only=["anthropic", "bedrock-converse", "openai-chat", "openai-responses"],
    ),
    Case(
        "endings/calls-without-finish",
        "A stream may end on its marker with no finish reason, and its calls must not just vanish.",
        hear(ANSWER, *TWO_CALLS, finish="other", quirk="no-finish"),
        fix="At the end of a stream, hand over the calls that are still held, or report a failure.",
    ),
    Case(
        "endings/cut-after-call",
        "More calls may have been about to come.",
        hear(call("a"), fault=Fault("cut", "end")),
    ),
    Case(
        "endings/cut-in-reasoning",
        "A stream that ends in its reasoning is not an empty answer.",
        hear(thinking("a long thought"), fault=Fault("cut")),
        options=THINK,
        needs=["thinking"],
    ),
    *(
        Case(
            f"endings/error-{status}-midway",
            "Each kind of error has a name of its own in a stream.",
            hear(ANSWER, fault=Fault("event", status=status)),
        )
        for status in (400, 429)
    ),
]
