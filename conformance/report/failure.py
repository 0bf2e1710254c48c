"""One result as text: what went wrong, where, and how to mend it."""

from blockproof.conformance.engine.result import Result
from blockproof.reference.excerpts import excerpts
from blockproof.reference.rules import Finding
from blockproof.reference.terminal_text import printable

_MOST_FINDINGS = 6


def format_result(result: Result) -> str:
    lines = [f"{result.outcome.upper()} {result.id}"]
    for finding in result.findings[:_MOST_FINDINGS]:
        lines += format_finding(finding)
    if (more := len(result.findings) - _MOST_FINDINGS) > 0:
        lines.append(f"  and {more} more")
    lines += [f"  {text}" for text in (*result.reason.split("\n"), result.provider_answer) if text]
    fixes = dict.fromkeys([*(finding.fix for finding in result.findings[:1]), result.fix])
    notes = [("Why:", result.why), *(("Fix:", fix) for fix in fixes), ("Rerun:", result.rerun)]
    lines += [f"  {label:<7} {text}" for label, text in notes if text]
    lines += ["", *result.example.split("\n")] if result.example else []
    return "\n".join(map(printable, lines))


def format_finding(finding: Finding) -> list[str]:
    place = f"  at {finding.path}" if finding.path else ""
    request = f" (request {finding.request})" if finding.request else ""
    lines = [f"  {finding.level:<5} {finding.rule}{place}{request}"]
    lines += [f"        {text}" for text in finding.message.split("\n")]
    if finding.expected is not None and finding.actual is not None:
        expected, actual = excerpts(finding.expected, finding.actual)
        lines += [f'        expected  "{expected}"', f'        actual    "{actual}"']
    return lines
