"""Writes docs/results.md from the reports that the libraries' tox environments leave."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

LIBRARIES = {
    "pydantic-ai": "Pydantic AI",
    "langchain": "LangChain",
    "litellm": "LiteLLM",
    "strands": "Strands",
    "ai": "npm `ai`",
}
INTRODUCTION = """\
# Results for five libraries

This page lists the bugs that blockproof reports for five public libraries, in the releases that
`baselines/` and `examples/node/` pin. A *fault* is something that the library itself gets wrong. A
*missing guard* means that the caller gave something that the provider rejects, and the library
passed it on unchanged.

Each library runs every case on the vendors' own hosts. It runs a part of the cases on each further
host that it has a class for, and another part through its agent, where blockproof has an adapter
for one. The replies are scripted and no live provider was called, so a claim that a provider
rejects a request rests on [the rule's evidence](rules.md). Many of the entries are reproduced
without blockproof in `tests/libraries/` and `examples/node/faults.test.js`.

To see an example on the wire, run `blockproof run LIBRARY -k 'EXAMPLE' --wire`, and add `--host`
for a further host. To write this page again:

```sh
tox -e pydantic-ai,langchain,litellm,strands,node
python scripts/results_page.py
```

| Library | Runs judged | Runs not tested | Faults | Missing guards |
|---|---|---|---|---|"""


def merged(folder, name):
    """One report from the library's runs, so that a bug on several hosts is one entry."""
    parts = [folder / f"{name}{part}.json" for part in ("", "-hosts", "-agent")]
    with TemporaryDirectory() as temporary:
        output = Path(temporary, "merged.json")
        present = [parts[0], *filter(Path.exists, parts[1:])]
        command = [sys.executable, "-m", "blockproof", "report", *present, "--json", output]
        subprocess.run(command, stdout=subprocess.DEVNULL)
        return json.loads(output.read_text(encoding="utf-8"))


def bugs_of(report, kind):
    """An agent shares the bugs of the model classes under it, so only its own are added."""
    plain = [bug for bug in report["bugs"] if not bug["client"].endswith("-agent")]
    seen = {rule for bug in plain for rule in bug["rules"]}
    own = [bug for bug in report["bugs"] if not seen.intersection(bug["rules"])]
    own = [bug | {"title": f"In the agent: {bug['title']}"} for bug in own]
    return [bug for bug in [*plain, *own] if bug["kind"] == kind]


def row(title, report):
    untested = Counter(result["outcome"] for result in report["results"])["unsupported"]
    bugs = [len(bugs_of(report, kind)) for kind in ("fault", "guard")]
    numbers = [len(report["results"]) - untested, untested, *bugs]
    return f"| {title} | {' | '.join(f'{n:,}' for n in numbers)} |"


def section(title, report):
    version = report["results"][0]["client_version"]
    hosts = {result["host"] for result in report["results"] if result["outcome"] != "unsupported"}
    yield from ["", f"## {title}", "", f"Version: {version}. Hosts: {', '.join(sorted(hosts))}."]
    for kind, heading in (("fault", "Fault"), ("guard", "Missing guard")):
        yield from ["", f"| {heading} | Where | Example |", "|---|---|---|"]
        for bug in bugs_of(report, kind):
            text = bug["title"].replace("|", "\\|").replace("<", "&lt;")
            yield f"| {text} | {', '.join(bug['targets'])} | `{bug['example']}` |"


def write(reports):
    lines = [INTRODUCTION, *(row(title, report) for title, report in reports.items())]
    lines += [line for title, report in reports.items() for line in section(title, report)]
    Path("docs/results.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else ".tox/reports")
    write({title: merged(folder, name) for name, title in LIBRARIES.items()})
