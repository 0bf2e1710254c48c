"""Clients that misuse state: their own, or what the provider holds between requests."""

from msgspec.structs import replace

from blockproof.reference.registry import get_dialect
from tests.conformance.clients.bug import CHAT, RESPONSES, bug
from tests.conformance.clients.changed import Changed
from tests.conformance.clients.correct import CONTINUES
from tests.conformance.clients.edits import drop, nodes, rewrite


@bug(RESPONSES, "content/system-every-turn", "content.text-lost")
def instructions_not_resent(send, call):
    return _continued(call, lambda body: drop(nodes(body, "previous_response_id"), "instructions"))


@bug(RESPONSES, "content/own-replies", "content.repeated")
def history_resent_beside_previous_id(send, call):
    return _continued(
        call,
        lambda body: body.update(input=get_dialect(RESPONSES).client().build_body(call)["input"]),
    )


@bug(RESPONSES, "content/own-replies", "content.text-lost")
def previous_id_never_updated(send, call):
    first = next((message.native for message in call.messages if message.native), None)
    return _continued(call, lambda body: rewrite(body, "previous_response_id", lambda _: first))


@bug(RESPONSES, "tools/parallel-results", "call-answered")
def continued_with_last_item_only(send, call):
    return _continued(call, lambda body: body.update(input=body["input"][-1:]))


@bug(RESPONSES, "content/fresh-start", "content.leaked")
def previous_id_kept_on_the_client(send, call, state):
    held = state.get(call.base_url, {})
    reply = _continued(call, lambda body: body.update(held))
    state[call.base_url] = {"previous_response_id": reply.native}
    return reply


@bug(CHAT, "concurrency/text", "reply.text")
def buffer_shared_by_concurrent_calls(send, call, state):
    under_way, buffer = state.setdefault("under way", []), state.setdefault("buffer", [])
    if not under_way:
        buffer.clear()
    under_way.append(None)
    try:
        reply = send(call)
        buffer.append(reply.blocks)
        return replace(reply, blocks=buffer[0])
    finally:
        under_way.pop()


def _continued(call, change):
    return Changed(*CONTINUES, change).send(call)
