"""Plays a conversation against a client that runs the tools itself.

One call covers a turn and each turn after it that only answers the calls before. Every request
of the loop is then judged as if the caller had sent it.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from msgspec import UNSET
from msgspec.structs import replace

from blockproof.conformance import build
from blockproof.conformance.adapters.attempt import Attempt
from blockproof.conformance.adapters.contract import Reply
from blockproof.conformance.cases.case import Turn
from blockproof.conformance.checks import reply
from blockproof.conformance.checks.base import Observation
from blockproof.conformance.checks.matching import text_of
from blockproof.conformance.engine.flaws import Input
from blockproof.conformance.engine.play import Play, Untestable, has_unfit_call
from blockproof.conformance.engine.toolbox import Toolbox, calls_of, results_of
from blockproof.conformance.server.fake import Exchange
from blockproof.reference.blocks import (
    Block,
    Media,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Conversation
from blockproof.reference.errors import Unsupported
from blockproof.reference.rules import Finding


class AgentPlay(Play):
    def play(self, turns: Sequence[Turn]) -> None:
        for loop in list(_loops(turns)):
            if loop[0].peek or loop[0].origin:
                raise Untestable("an agent's loop cannot be left halfway")
            if not self._loop(loop):
                return

    def _loop(self, loop: Sequence[Turn]) -> bool:
        transcript = self.transcript
        dialect, script, given = self.begin(loop[0])
        if loop[0].reload and not self.reload(script, given):
            return False
        outcome, exchanges, toolbox = self._send_all(loop, given)
        start = len(transcript.given)
        steps = len(exchanges) or 1
        if outcome.declined and exchanges and steps < len(loop) and _may_balk(loop[steps]):
            steps += not toolbox.findings(steps - 1, went_on=True)  # it refused what its tools gave
        for step, turn in enumerate(loop[:steps]):
            if step and step + 1 == len(loop) and isinstance(outcome.error, Unsupported):
                raise outcome.error  # from within a tool, so this request lacks its result
            if step and exchanges[step:] and has_unfit_call(loop[step - 1], given):
                turn = _in_own_words(turn, exchanges[step])
            script = transcript.begin(turn) if step else script
            given = _as_long_forced(given, exchanges[step]) if step and exchanges[step:] else given
            issued = exchanges[step].completion if exchanges[step:] else None
            last = step + 1 in (len(loop), steps) or not issued
            ended = (
                outcome
                if last or not issued
                else Attempt(Reply(issued.blocks, UNSET, issued.usage))
            )
            own = exchanges[step:] if last else exchanges[step : step + 1]
            counted = all(each.usage for each in loop)  # they may be summed
            script = script if counted else replace(script, usage=None)
            # A later step shows what the tools gave, since the caller gave nothing more.
            shown = replace(given, messages=transcript.given[-1:], tools=()) if step else given
            seen = replace(self.observation(dialect, script, given, ended, own), given=shown)
            noted = toolbox.findings(step, went_on=bool(issued and ended.reply))
            seen = replace(seen, noted=[*noted, *_answered_for_server(own)])
            _require_plain_step(seen)
            if issued and seen.noted and len(own) > 1 and not seen.fails:  # it returned a later one
                seen = replace(seen, outcome=Attempt(Reply(issued.blocks)))
            if not (self.keep(seen) and self.advance(turn, seen)) or last:
                break
        if not (outcome.reply and len(exchanges) >= len(loop)):
            return bool(self.seen and self.seen[-1].fails)
        if outcome.reply.native is not None:  # it stands for all that the loop added
            del transcript.given[start:-1]
        return True

    def _balks_at_own_reply(self, seen: Observation, given: Input) -> bool:
        """A trial cannot hand anything over by way of a tool, so it would prove nothing."""
        return not _may_balk(seen.turn) and super()._balks_at_own_reply(seen, given)

    def _send_all(
        self, loop: Sequence[Turn], given: Conversation
    ) -> tuple[Attempt, list[Exchange], Toolbox]:
        link, session, before = self.link, self.session, len(self.session.exchanges)
        session.scripts += map(self.transcript.script, loop[1:])
        if loop[1:] and loop[-1].once:
            session.scripts.append(replace(session.scripts[-1], fault=None))
        toolbox = Toolbox(loop, self.transcript.vary, given.tools)
        functions = {tool.name: partial(toolbox.run, tool.name) for tool in given.tools}
        call = link.call(self.run.dialect, session, self.handed(loop[0], given))
        typed = [*map(toolbox.typed, self.run.case.functions)]
        call = replace(call, functions=functions, typed_functions=typed)
        outcome = link.driver.send(call, link.timeout)
        session.scripts.clear()
        exchanges = session.exchanges[before:]
        steps = [each.completion for each in exchanges[:-1] if each.completion]
        said = [block for step in steps if step.calls for block in step.blocks]
        if said and outcome.reply and outcome.reply.deltas:
            deltas = _after(said, outcome.reply.deltas, outcome.reply.blocks)
            outcome = replace(outcome, reply=replace(outcome.reply, deltas=deltas))
        return outcome, exchanges, toolbox


def _after(said: Sequence[Block], deltas: Sequence[Block], last: Sequence[Block]) -> list[Block]:
    """An agent's stream runs through its whole loop. This is the part for the last reply."""
    calls = [(b.name, b.input) for b in said if type(b) is ToolUseBlock]
    rest: list[Block] = [
        b for b in deltas if type(b) is ToolUseBlock and (b.name, b.input) not in calls
    ]
    for kind in (ThinkingBlock, TextBlock):
        text = "".join(b.text for b in deltas if isinstance(b, kind))
        only_last = text == "".join(b.text for b in last if isinstance(b, kind))
        for earlier in (b.text.strip() for b in said if isinstance(b, kind) and not only_last):
            text = text.lstrip().removeprefix(earlier)
        rest += [kind(text)] if text else []
    return rest or [TextBlock("")]  # it has deltas, so the lack of these is judged


def _as_long_forced(given: Conversation, later: Exchange) -> Conversation:
    """After the first request, an agent decides by itself whether a call stays forced."""
    if not (given.options.forces_call and later.request):
        return given
    sent = later.request.options
    options = replace(given.options, force_tool=sent.force_tool, tool_choice=sent.tool_choice)
    return replace(given, options=options)


def _in_own_words(turn: Turn, exchange: Exchange) -> Turn:
    """The last result is for a call that fits no tool, so the agent may write it."""
    *others, last = results_of(turn).values()
    sent = (
        [part.block for part in exchange.request.parts(ToolResultBlock)] if exchange.request else []
    )
    own = next((each for each in sent if not build.MARKER.search(repr(each.content))), last)
    return replace(turn, send=[*others, replace(own, call_id=last.call_id)])


def _answered_for_server(exchanges: Sequence[Exchange]) -> Iterator[Finding]:
    """The reply had no call for the agent, and yet its next request has one more result."""
    for one, after in pairwise(exchanges[:2]):
        if one.completion and not one.completion.calls and one.request and after.request:
            counts = [len([*r.parts(ToolResultBlock)]) for r in (one.request, after.request)]
            if counts[1] > counts[0]:
                yield reply.CALLS.at("", "the agent answered a call that the server ran")


def _require_plain_step(seen: Observation) -> None:
    """What an agent does after an empty, cut or unfinished reply is its own policy."""
    said = seen.exchanges[0].completion if seen.exchanges else None
    if not said or seen.fails or any(each.rejection for each in seen.exchanges):
        return  # whatever its policy, the provider has to take what it sends
    went_on = len(seen.exchanges) > 1 and not seen.noted
    if any(call.unparsed is not None for call in said.calls) and (seen.turn.quirk or went_on):
        raise Untestable("an agent may mend a cut call by asking again")
    plain = said.finish in ("stop", "tool_calls") and (said.text.strip() or said.calls)
    if not (plain or seen.noted) and (len(seen.exchanges) > 1 or said.calls):
        raise Untestable("an agent may ask again after a reply like this")


def _loops(turns: Sequence[Turn]) -> Iterator[list[Turn]]:
    loop: list[Turn] = []
    for turn in turns:
        if loop and not _answers(turn, loop[-1]):
            raise Untestable("an agent answers its own calls, and adds nothing to the results")
        failed = (r for r in results_of(turn).values() if loop and r.is_error)
        if any(isinstance(block, Media) for result in failed for block in result.content):
            raise Untestable("a tool that raises has no way to return media")
        loop.append(turn)
        if not calls_of(turn):
            yield loop
            loop = []
    if loop:  # the case ends on calls, which an agent will run
        results = [build.result(call.id, id=call.id) for call in calls_of(loop[-1])]
        yield [*loop, Turn(send=results, reply=[build.text("done")])]


def _may_balk(turn: Turn) -> bool:
    """Whether a tool gives what some providers refuse: media, or text that was cut in a letter."""
    blocks = (block for result in results_of(turn).values() for block in result.content)
    return any(isinstance(b, Media) or text_of(b).endswith(build.HALF_A_LETTER) for b in blocks)


def _answers(turn: Turn, before: Turn) -> bool:
    ids, messages = [call.id for call in calls_of(before)], turn.messages()
    bare = len(messages) == 1 and len(messages[0].blocks) == len(ids) and not messages[0].cache
    unchanged = not (turn.tools or turn.reload or turn.whole or before.cache_reply)
    unchanged &= not turn.options or (turn.only_new and turn.options == before.options)
    return bare and unchanged and list(results_of(turn)) == ids
