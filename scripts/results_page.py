"""Runs each library's tox environment, and writes docs/results.md from the reports."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

LIBRARIES = {
    "pydantic-ai": "Pydantic AI",
    "langchain": "LangChain",
    "litellm": "LiteLLM",
    "strands": "Strands",
    "node": "npm `ai`",
}
REPORTS = Path(".tox").resolve()
INTRODUCTION = """\
# Results for five libraries

`python scripts/results_page.py` writes this page. It runs each library's tox environment, with the
versions pinned in `baselines/` and `examples/node/`. The replies are scripted, and no live provider
was called: that a provider rejects a request rests on [the rule's evidence](rules.md).

The faults are model-labelled: one line stands for the failing runs that share a reason in the
library's baseline. They are reproduced without blockproof in `tests/libraries/` and
`examples/node/faults.test.js`. Where a library passes the caller's input on unchanged, such as a
schema or another provider's call id, its maintainers may see that as the caller's job.

| Library | Passed | Warned | Failed | Unsupported | Faults |
|---|---|---|---|---|---|"""


def results_of(environment):
    report = REPORTS / f"{environment}.json"
    command = [sys.executable, "-m", "tox", "-e", environment, "--", "--json", report]
    subprocess.run(command, check=True)
    return json.loads(report.read_text())["results"]


def faults(results):
    found = {}
    for result in results:
        if result["outcome"] == "known":
            found.setdefault(result["reason"], []).append(result)
    return found


def row(title, results):
    counts = Counter(result["outcome"] for result in results)
    numbers = [counts[outcome] for outcome in ("passed", "warned", "known", "unsupported")]
    return f"| {title} | {' | '.join(f'{n:,}' for n in [*numbers, len(faults(results))])} |"


def section(title, results):
    yield from ["", f"## {title}", "", f"Version: {results[0]['client_version']}", ""]
    yield from ["| Fault | Dialects | A case |", "|---|---|---|"]
    for reason, failed in faults(results).items():
        dialects = ", ".join(sorted({result["dialect"] for result in failed}))
        yield f"| {reason} | {dialects} | `{failed[0]['id'].partition('[')[0]}` |"


def write(reports):
    lines = [INTRODUCTION, *(row(title, results) for title, results in reports.items())]
    lines += [line for title, results in reports.items() for line in section(title, results)]
    Path("docs/results.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write({title: results_of(environment) for environment, title in LIBRARIES.items()})
