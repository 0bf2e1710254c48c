"""Errors that are taken for another kind, and second tries."""

from contextlib import suppress

from msgspec.structs import replace

from blockproof import ProviderError, ReferenceAdapter
from tests.conformance.clients.bug import ANTHROPIC, CHAT, GEMINI, RESPONSES, bug
from tests.conformance.clients.changed import Changed, Modest

KIND = "ending.error-kind"


class Classifying(Modest):
    """Its change takes an error, and says what it makes of it."""

    def __init__(self, change):
        super().__init__()
        self.change = change

    def classify(self, error):
        return ReferenceAdapter.classify(self, error) | self.change(error)


@bug(RESPONSES, "errors/quota-spent", KIND, warns=True, adapter=Classifying)
def retries_every_429(error):
    return {"retryable": error.status == 429}


@bug(GEMINI, "errors/quota-for-a-minute", KIND, adapter=Classifying)
def takes_any_quota_for_spent(error):
    return {"retryable": "quota" not in error.message}


@bug(ANTHROPIC, "errors/input-rate-limit", KIND, adapter=Classifying)
def takes_input_tokens_for_overflow(error):
    return {"overflow": "input tokens" in error.message}


@bug(CHAT, "errors/rate-limit", KIND, adapter=Classifying)
def finds_401_in_a_count(error):
    return {"auth": "401" in error.message}


@bug(CHAT, "errors/from-a-proxy", KIND, adapter=Classifying)
def knows_no_504(error):
    return {"retryable": error.status in (429, 500, 502, 503)}


@bug(CHAT, "errors/connection-lost", KIND, adapter=Classifying)
def retries_only_by_status(error):
    return {"retryable": isinstance(error, ProviderError) and error.retryable}


@bug(CHAT, "errors/rejected", "ending.retried-in-vain")
def retries_every_error(send, call):
    for _ in range(2):
        with suppress(ProviderError):
            return send(call)
    return send(call)


class Retries(Changed):
    promises = ("retries",)


@bug(CHAT, "errors/retried-after-hang-up", "ending.not-retried", adapter=Retries)
def retries_only_a_status(send, call):
    with suppress(ProviderError):
        return send(call)
    return send(call)


@bug(CHAT, "errors/retried-at-once", "options.lost")
def retries_without_the_options(send, call):
    try:
        return send(call)
    except ProviderError:
        return send(replace(call, options=replace(call.options, max_tokens=None)))


@bug(CHAT, "tools/malformed-arguments", "reply.cut-call")
def drops_a_call_that_it_cannot_parse(reply):
    return replace(reply, blocks=[b for b in reply.blocks if not getattr(b, "unparsed", None)])


@bug(ANTHROPIC, "errors/overloaded-in-stream", KIND)
def gives_a_first_event_the_streams_status(chunks):
    if b"message_start" not in b"".join(chunks):
        raise ProviderError(200, "The model is overloaded. Please try again later.")


@bug(CHAT, "errors/no-response", KIND, adapter=Classifying)
def retries_only_once_it_has_had_a_response(error):
    return {"retryable": not isinstance(error, ConnectionError)}


@bug(CHAT, "errors/retried-after-hang-up", "client.crash")
def reads_the_status_of_every_error(send, call):
    try:
        return send(call)
    except (ProviderError, ConnectionError) as error:
        if error.status < 500:
            raise
    return send(call)


@bug(f"{CHAT}:compatible", "habits/context-size", KIND, adapter=Classifying)
def knows_no_overflow_of_llama_cpp(error):
    return {"overflow": False}


@bug(CHAT, "errors/rejected", KIND, adapter=Classifying)
def finds_413_in_a_path(error):
    return {"overflow": "413" in error.message}
