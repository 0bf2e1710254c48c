"""What an agent does after a mishap is its own policy, but the provider has to take it."""

import json

import pytest
from msgspec.structs import replace

from blockproof import Message, ReferenceAdapter, Reply, TextBlock, ToolResultBlock, ToolUseBlock
from blockproof.reference.completion import accumulate
from blockproof.reference.errors import ProviderError
from blockproof.reference.events import Delta
from tests.conformance.clients.agent import Agent, result_of
from tests.conformance.clients.changed import Changed, OptedIn
from tests.conformance.clients.running import catalogue_on, results_of
from tests.conformance.test_agents import result_on


class SkipsUnknownTools(Agent):
    def send(self, call):
        reply = ReferenceAdapter.send(self, call)
        calls = [b for b in reply.blocks if type(b) is ToolUseBlock and b.name in call.functions]
        if not calls:
            return reply
        return go_on(call, reply, result_of(call, calls[0]))


class AsksToGoOn(Agent):
    """After a reply that hit the limit, it keeps all of it and asks for more."""

    def send(self, call):
        reply = ReferenceAdapter.send(self, call)
        return go_on(call, reply, TextBlock("Go on.")) if reply.finish == "length" else reply


def go_on(call, reply, block):
    """The reference refuses an open call, so each gets a result that is then taken out again."""

    def without_stubs(body):
        body["messages"] = [m for m in body["messages"] if m.get("content") != "stub"]

    ids = [b.id for b in reply.blocks if type(b) is ToolUseBlock]
    answered = getattr(block, "call_id", "")
    stubs = [ToolResultBlock(id, (TextBlock("stub"),)) for id in ids if id != answered]
    added = [Message("assistant", reply.blocks), Message("user", [*stubs, block])]
    return Changed(without_stubs).send(replace(call, messages=[*call.messages, *added]))


def raising(kind):
    def change(run, block):
        if block.name == "made_up":
            raise kind("made_up")
        return run(block)

    return Agent(change)


@pytest.mark.parametrize(
    ("agent", "case", "outcome", "causes"),
    [
        (Agent(), "tools/unknown-tool", "passed", []),
        (raising(RuntimeError), "tools/unknown-tool", "unsupported", []),
        (raising(KeyError), "tools/unknown-tool", "failed", ["client.crash"]),
        (SkipsUnknownTools(), "tools/unknown-tool", "failed", ["openai-chat.call-answered"]),
        (AsksToGoOn(), "endings/length", "unsupported", []),
        (AsksToGoOn(), "endings/length-after-call", "failed", ["openai-chat.call-answered"]),
    ],
)
def test_an_agent_after_a_mishap(agent, case, outcome, causes):
    result = result_on(agent, case)
    assert (result.outcome, result.causes[:1]) == (outcome, causes)


def retrying(again=lambda call: call, keeps=False):
    class Retrying(ReferenceAdapter):
        promises = ("retries",)

        def send(self, call):
            heard = []
            try:
                for event in self.connection(call).events(call.base_url, call):
                    heard.append(event)
                return Reply(accumulate(heard).blocks)
            except ProviderError:
                reply = super().send(again(call))
            stale = [TextBlock(e.text) for e in heard if keeps and type(e) is Delta]
            return replace(reply, blocks=[*stale, *reply.blocks])

    return Retrying()


def with_more(*messages):
    return lambda call: replace(call, messages=[*call.messages, *(messages or call.messages)])


_RESUMES = with_more(Message("assistant", [TextBlock("ans")]), Message("user", [TextBlock("On.")]))


@pytest.mark.parametrize(
    ("client", "case", "outcome", "causes"),
    [
        (retrying(), "at-once", "passed", []),
        (retrying(), "midway", "passed", []),
        (retrying(_RESUMES), "midway", "unsupported", []),
        (retrying(with_more()), "at-once", "failed", ["content.repeated"]),
        (retrying(keeps=True), "midway", "failed", ["reply.text"]),
    ],
)
def test_a_second_try_is_judged_like_any_call(client, case, outcome, causes):
    result = result_on(client, f"errors/retried-{case}")
    assert (result.outcome, result.causes[:1]) == (outcome, causes)


class Persistent(OptedIn):
    """After an error, it sends what `again` makes of the failed request."""

    def send(self, call):
        try:
            return super().send(call)
        except ProviderError:
            return super().send(self.again(call))


class PersistentAgent(Agent, Persistent):
    pass


@pytest.mark.parametrize(
    ("again", "outcome"),
    [(lambda call: call, "passed"), (lambda c: replace(c, messages=c.messages[:2]), "failed")],
)
def test_a_second_try_within_a_loop(again, outcome):
    agent = PersistentAgent()
    agent.again = again
    assert result_on(agent, "errors/retried-in-loop").outcome == outcome


def parsing(parse):
    """An agent with a parser of its own for the arguments that the reference cannot read."""

    def change(run, block):
        unread = block.unparsed
        return run(replace(block, input=parse(unread), unparsed=None) if unread else block)

    return Agent(change)


@pytest.mark.parametrize(
    ("agent", "causes"),
    [
        (Agent(), []),
        (parsing(lambda text: {"query": "the best harbour"}), []),
        (parsing(lambda text: {}), ["agent.tool-arguments"]),
        (parsing(json.loads), ["client.crash"]),
    ],
)
def test_an_agent_with_malformed_arguments(agent, causes):
    result = result_on(agent, "tools/malformed-arguments")
    assert (result.outcome, result.causes[:1]) == ("failed" if causes else "passed", causes)


class Resending(OptedIn):
    """It names the stored conversation, and sends all of it as well."""

    def send(self, call):
        plain = replace(call, options=replace(call.options, extra=None))
        return Changed(lambda body: body.update(call.options.extra)).send(plain)


@pytest.mark.parametrize(("base", "causes"), [(OptedIn, []), (Resending, ["content.repeated"])])
def test_a_loop_in_a_stored_conversation(base, causes):
    runs = [run for run in catalogue_on("openai-responses") if run.case.id == "stored/conversation"]
    result = results_of(type("Looping", (Agent, base), {})(), runs[:1])[0]
    assert (result.outcome, result.causes[:1]) == ("failed" if causes else "passed", causes)
