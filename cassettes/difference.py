"""Whether a request differs from a recorded one, and how, in the words of their own bodies."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from blockproof.cassettes.credentials import REDACTED
from blockproof.cassettes.fields import MISSING, children, value_at
from blockproof.cassettes.meaning import Meaning
from blockproof.cassettes.scrub import scrubber_for
from blockproof.providers.shared.spellings import WITHOUT_EFFECT, plain_name
from blockproof.reference.excerpts import excerpts
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.rules import Finding
from blockproof.reference.terminal_text import printable

Change = tuple[str, Any, Any]
"""A path, with the value that was recorded there and the one that was sent."""

_SHOWN = 4
_UNIT = re.compile(r"turns\[\d+\]\.(?:role|blocks\[\d+\])|tools\.[^.]+")
_CALL_ID = re.compile(r"(?:\.id|_id|Id)$")


def differing(recorded: Meaning, sent: Meaning) -> list[str]:
    """The places at which they differ."""
    was, now = recorded.facts, sent.facts
    return [] if was == now else [at for at in was | now if not _same(was.get(at), now.get(at))]


def new_musts(recorded: Meaning, sent: Meaning) -> list[Finding]:
    """What the provider would reject in the sent request, and did not meet in the recorded one."""
    more = Counter(f.rule for f in sent.musts) - Counter(f.rule for f in recorded.musts)
    return [finding for finding in sent.musts if finding.rule in more]


def distance(recorded: Meaning, sent: Meaning) -> tuple[bool, int, int]:
    """All zero for a match."""
    other_dialect = recorded.facts.get("dialect") != sent.facts.get("dialect")
    return other_dialect, len(differing(recorded, sent)), len(new_musts(recorded, sent))


def describe_difference(recorded: Meaning, sent: Meaning) -> str:
    """A few lines; empty for a match."""
    found, musts = changes(recorded, sent), new_musts(recorded, sent)
    if not (found or musts):
        return ""
    mask, lines = scrubber_for(recorded.http, sent.http).text, []
    for finding in musts[:2]:
        lines.append(f"{finding.path or 'the body'} breaks {finding.rule}: {finding.message}")
    for path, *values in found[:_SHOWN]:
        texts = ("nothing" if value is MISSING else dump_json(value).decode() for value in values)
        was, now = excerpts(*map(mask, texts))
        lines += [path or "the body", f"  recorded  {was}", f"  sent      {now}"]
    lines += [f"and {len(found) - _SHOWN} more"] * (len(found) > _SHOWN)
    return "\n".join(printable(mask(line)[:300]) for line in lines)


def changes(recorded: Meaning, sent: Meaning) -> list[Change]:
    """Where the bodies differ, within those of their parts that differ in meaning."""
    places = differing(recorded, sent)
    units = dict.fromkeys(_unit(place, recorded, sent) for place in places)
    found: list[Change] = []
    for unit in units:
        found += _in_unit(unit, recorded, sent) if unit else _in_settings(recorded, sent)
    urls = [f"{each.http.method} {each.http.path}" for each in (recorded, sent)]
    in_url = not {"dialect", "method", "path", "model", "options.stream"}.isdisjoint(places)
    if in_url and urls[0] != urls[1]:
        found.insert(0, ("the URL", urls[0], urls[1]))
    return found or ([("", recorded.body, sent.body)] if places else [])


def _unit(place: str, *meanings: Meaning) -> str:
    """The role, block or tool that a place is in; empty for a setting."""
    unit = _UNIT.match(place)
    return unit[0] if unit and any(unit[0] in each.paths for each in meanings) else ""


def _in_unit(unit: str, recorded: Meaning, sent: Meaning) -> list[Change]:
    was, now = (
        value_at(m.body, m.paths[unit]) if unit in m.paths else MISSING for m in (recorded, sent)
    )
    if unit.endswith(".role") and MISSING in (was, now):
        return []  # the blocks of a turn that is new, or gone, say more
    found = list(_between(was, now, sent.paths.get(unit) or recorded.paths[unit], set()))
    return [change for change in found if not _CALL_ID.search(change[0])] or found


def _in_settings(recorded: Meaning, sent: Meaning) -> Iterator[Change]:
    elsewhere = {
        path if unit.startswith("tools.") else re.split(r"[.\[]", path)[0]
        for each in (recorded, sent)
        for unit, path in each.paths.items()
    }
    return _between(recorded.body, sent.body, "", elsewhere)


def _between(was: Any, now: Any, path: str, elsewhere: set[str]) -> Iterator[Change]:
    was, now = (MISSING if value is None else value for value in (was, now))
    if path in elsewhere or plain_name(path.rpartition(".")[2]) in WITHOUT_EFFECT:
        return
    old, new = children(was, path), children(now, path)
    if type(was) is type(now) and (old or new):
        for at in old | new:
            yield from _between(old.get(at), new.get(at), at, elsewhere)
    elif was != now or (type(was) is bool) != (type(now) is bool):
        shown = [any(other.startswith(at) for other in elsewhere) for at in old | new]
        if not (shown and all(shown)):
            yield path, was, now


def _same(was: str | None, now: str | None) -> bool:
    """Where the scrubber took something out of one, the other may hold anything."""
    if was is None or now is None or was == now:
        return was == now
    return _fits(was, now) or _fits(now, was)


def _fits(scrubbed: str, text: str) -> bool:
    first, *rest = scrubbed.split(REDACTED)
    if not rest or not (text.startswith(first) and text.endswith(rest[-1])):
        return False
    at, end = len(first), len(text) - len(rest[-1])
    for piece in rest[:-1]:
        if (found := text.find(piece, at + 1, end)) < 0:
            return False
        at = found + len(piece)
    return at < end
