"""The verdict on one case, as reports and baselines see it."""

from typing import Literal

from msgspec import Struct

from blockproof.reference.rules import Finding, must

Verdict = Literal["passed", "warned", "failed", "known", "unsupported", "error"]


class Result(Struct, kw_only=True):
    id: str
    """As in `thinking/signature-replay[anthropic-stream]`."""
    dialect: str
    outcome: Verdict
    findings: list[Finding] = []
    client: str = ""
    client_version: str = ""
    suite: str = ""
    """The name of the test class."""
    needs: list[str] = []
    """The capabilities that the case takes, by their names in `unsupported`."""
    reason: str = ""
    """Why it is unsupported, an error or known."""
    why: str = ""
    fix: str = ""
    provider_answer: str = ""
    """The provider's rejection, if there was one."""
    request: str = ""
    """The start of the body of the last request that drew a finding."""
    rerun: str = ""
    example: str = ""
    """The generated case that gave this result, as Python."""

    @property
    def judged(self) -> bool:
        return self.outcome not in ("unsupported", "error")

    @property
    def family(self) -> str:
        return self.id.partition("/")[0]

    @property
    def causes(self) -> list[str]:
        """The ids of the rules and checks that decide the outcome, the most telling first."""
        deciding = [finding for finding in self.findings if finding.level == must] or self.findings
        return list(dict.fromkeys(finding.rule for finding in deciding))


def verdict(findings: list[Finding]) -> Verdict:
    if any(finding.level == must for finding in findings):
        return "failed"
    return "warned" if findings else "passed"
