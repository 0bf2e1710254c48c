"""The report as one self-contained page. Its script builds the list only as far as it is opened."""

from base64 import b64encode
from collections import Counter
from hashlib import sha256
from importlib.resources import files
from typing import Any

import msgspec
from jinja2 import Environment

from blockproof.conformance.engine.result import Result
from blockproof.conformance.report.summary import (
    WORST_FIRST,
    Conclusion,
    by_client,
    cell,
    grouped,
    matrix,
    totals,
)
from blockproof.reference.terminal_text import printable


def page(conclusion: Conclusion) -> str:
    clients = by_client(conclusion.results)
    matrices = {name: matrix(results) for name, results in clients.items()}
    script = _asset("page.js")
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"cell": cell, "totals": totals, "printable": printable}
    return environment.from_string(_asset("page.html")).render(
        conclusion=conclusion,
        clients=clients,
        counts={name: Counter(r.outcome for r in results) for name, results in clients.items()},
        outcomes={o: sum(r.outcome == o for r in conclusion.results) for o in WORST_FIRST},
        matrices={name: each for name, each in matrices.items() if each[0]},
        dense=sum(len(dialects) for dialects, _ in matrices.values()) > 10,
        families=sorted({family for _, rows in matrices.values() for family in rows}),
        dialects=sorted(filter(None, grouped(conclusion.results, lambda r: r.dialect))),
        data=[_row(name, result) for name, results in clients.items() for result in results],
        style=_asset("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _row(client: str, result: Result) -> dict[str, Any]:
    row = msgspec.to_builtins(result) | {"client": client, "client_version": "", "suite": ""}
    row |= {"family": result.family, "cause": next(iter(result.causes), "")}
    return {name: value for name, value in row.items() if value}
