from blockproof.conformance.cases.case import runs
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.conformance.engine.result import Result
from blockproof.reference.registry import get_dialect
from blockproof.reference.rules import Finding
from tests.conformance.clients.changed import Changed
from tests.conformance.clients.faulty import BUGS
from tests.conformance.clients.running import results_of


def finding(rule, message="it is wrong", level="must", **fields):
    return Finding(rule, level, fields.pop("path", ""), message, f"Mend {rule}.", **fields)


def result(case, *findings, dialect="anthropic", **fields):
    fails = any(each.level == "must" and each.blame == "client" for each in findings)
    outcome = "failed" if fails else "warned" if findings else "passed"
    own = {"outcome": outcome, "client": "acme", "findings": list(findings)} | fields
    return Result(id=f"{case}[{dialect}-stream]", dialect=dialect, **own)


def passes(number, **fields):
    return [result(f"plain/c{n}", **fields) for n in range(number)]


def caught(name):
    """The result of a faulty client on the case that is about its bug."""
    return results_of(Changed(BUGS[name].change), [BUGS[name].run])[0]


def played(adapter, dialect, *cases):
    return results_of(
        adapter, runs([c for c in CATALOGUE if c.id in cases], [get_dialect(dialect)])
    )
