"""Holds recorded traffic and bare request bodies to the providers' rules."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from blockproof.cassettes.leaks import find_credentials
from blockproof.cassettes.model import CassetteError, Interaction, NotACassette
from blockproof.cassettes.read import find_cassettes, parse_cassette, read_file, skipped_call
from blockproof.cassettes.scrub import Scrubber, scrubber_for
from blockproof.cassettes.skipped import NO_BODY, OTHER_FILE, Skipped
from blockproof.conformance.lint.alterations import excuse
from blockproof.conformance.lint.bodies import as_request, candidates, inspect_body, is_request
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import get_dialect, recognise
from blockproof.reference.rules import Finding, must, should

OWN_FINDINGS = {
    "lint.credential": "Revoke the credential, and filter it out when you record.",
    "lint.reply-decodes": "Record it again, unless the test is about a broken reply.",
    "lint.dialect-clear": "Name the dialect with --dialect.",
}
"""What lint finds besides broken rules, each with its fix. All are *should*."""

StrPath = str | os.PathLike[str]
ReplyState = Literal["decoded", "undecodable", "none"]


class File(Struct, frozen=True):
    path: Path
    named: bool
    """False if it was only met in a folder, and so may be about something else."""


class Linted(Struct, frozen=True):
    """One interaction, or one bare body."""

    file: str
    interaction: int
    dialect: str | None
    """`None` for an unrelated call, which is listed only if it holds a credential."""
    status: int | None
    findings: list[Finding]
    reply: ReplyState = "none"
    host: str | None = None
    edited: bool = False
    """Whether the request was changed after the reply was recorded."""


class Unreadable(Struct, frozen=True):
    file: str
    cause: str


class LintReport(Struct):
    """What `lint` read, found and passed over. Its fields are the keys of the JSON report."""

    version: int = 1
    files: int = 0
    """How many cassettes and bodies were read."""
    results: list[Linted] = []
    unreadable: list[Unreadable] = []
    skipped: list[Skipped] = []

    @property
    def requests(self) -> int:
        """How many requests of a known dialect were read."""
        return sum(bool(result.dialect) for result in self.results)

    @property
    def findings(self) -> list[Finding]:
        """Those of all its results."""
        return [finding for result in self.results for finding in result.findings]

    def passed(self, strict: bool = False) -> bool:
        """Whether a request was read, nothing was unreadable, and no finding fails."""
        failed = any(strict or finding.level == must for finding in self.findings)
        return bool(self.requests) and not (self.unreadable or failed)

    def extend(self, other: "LintReport") -> None:
        self.files += other.files
        self.results += other.results
        self.unreadable += other.unreadable
        self.skipped += other.skipped

    def add_data(self, data: bytes, name: str, dialect: Dialect | None, named: bool = True) -> None:
        try:
            interactions = parse_cassette(data, name).interactions
        except NotACassette as other:
            if named or (".json" in Path(name.lower()).suffixes and is_request(other.document)):
                self._add_body(other.document, name, dialect)
            else:
                self.skipped.append(Skipped(name, OTHER_FILE))
        except CassetteError as error:
            # Deployment files often hold several YAML documents; a cassette never does.
            unrelated = "more than one YAML" in error.cause and b"interactions:" not in data
            if named or not unrelated:
                self.unreadable.append(Unreadable(name, Scrubber().text(error.cause)))
            else:
                self.skipped.append(Skipped(name, OTHER_FILE))
        else:
            self.files += 1
            for index, interaction in enumerate(interactions):
                self._add_interaction(interaction, name, index)

    def _add_interaction(self, interaction: Interaction, name: str, index: int) -> None:
        result = lint_interaction(interaction, name, index)
        if result.dialect or result.findings:
            self.results.append(result)
        if not result.dialect:
            self.skipped.append(skipped_call(name, index, interaction.request))
        elif not interaction.request.body:
            self.skipped.append(skipped_call(name, index, interaction.request, NO_BODY))

    def _add_body(self, body: Any, name: str, dialect: Dialect | None) -> None:
        if dialects := [dialect] if dialect else candidates(body):
            self.files += 1
            self.results.append(_lint_body(body, name, dialects))
        else:
            cause = "neither a cassette nor a request of a known dialect; for a body, use --dialect"
            self.unreadable.append(Unreadable(name, cause))


def lint(
    source: StrPath | Iterable[StrPath] | Mapping[str, Any] | bytes, dialect: str | None = None
) -> LintReport:
    """Lint files and folders, a request body, or the bytes of a body or cassette.

    `dialect` is for bare bodies. Without it, each is read as the dialect that it resembles.
    """
    report, chosen = LintReport(), get_dialect(dialect) if dialect else None
    if isinstance(source, Mapping):
        source = json.dumps(dict(source)).encode()
    if isinstance(source, bytes):
        report.add_data(source, "<body>", chosen)
        return report
    paths = [source] if isinstance(source, str | os.PathLike) else source
    for file in find_files(paths, report.skipped):
        report.extend(lint_file(file, dialect))
    return report


def find_files(paths: Iterable[StrPath], skipped: list[Skipped]) -> list[File]:
    named = dict.fromkeys(map(Path, paths))
    return [File(path, path in named) for path in dict.fromkeys(find_cassettes(named, skipped))]


def lint_file(file: File, dialect: str | None = None) -> LintReport:
    report, chosen = LintReport(), get_dialect(dialect) if dialect else None
    try:
        report.add_data(read_file(file.path), str(file.path), chosen, file.named)
    except CassetteError as error:
        report.unreadable.append(Unreadable(error.file, error.cause))
    return report


def lint_interaction(interaction: Interaction, file: str = "", index: int = 0) -> Linted:
    request, response = interaction.request, interaction.response
    leaks = [_own("lint.credential", x.path, x.message) for x in find_credentials(interaction)]
    dialect = recognise(request)
    if dialect is None:
        return Linted(file, index, None, response.status, _safe(leaks, request, response))
    # Some recorders keep no request bodies.
    findings = inspect(dialect, request).findings if request.body else []
    reply, problems = _decode(dialect, response)
    findings = [*excuse(findings, request), *problems, *leaks]
    return Linted(
        file,
        index,
        dialect.name,
        response.status,
        _safe(findings, request, response),
        reply,
        dialect.host.name,
        interaction.edited,
    )


def _decode(dialect: Dialect, response: HttpResponse) -> tuple[ReplyState, list[Finding]]:
    if not response.body:
        return "none", []
    try:
        dialect.read_response(response)
    except ProviderError:
        pass
    except DecodeError as error:
        return "undecodable", [_own("lint.reply-decodes", "response.body", str(error))]
    return "decoded", []


def _lint_body(body: Any, name: str, dialects: list[Dialect]) -> Linted:
    """Of dialects that fit equally well, the most lenient one judges."""
    judged = [(dialect, inspect_body(dialect, body)) for dialect in dialects]
    dialect, best = min(judged, key=lambda pair: sum(f.level == must for f in pair[1].findings))
    doubts = [
        _own("lint.dialect-clear", found.path, f"as {other.name}, it would break {found.rule}")
        for other, inspection in judged
        if (found := inspection.rejection) and not best.rejection
    ]
    return Linted(
        name,
        0,
        dialect.name,
        None,
        _safe([*best.findings, *doubts], as_request(dialect, body)),
        host=dialect.host.name,
    )


def _own(rule: str, path: str, message: str) -> Finding:
    return Finding(rule, should, path, message, OWN_FINDINGS[rule])


def _safe(findings: list[Finding], *quoted: HttpRequest | HttpResponse) -> list[Finding]:
    """A finding may quote a message, and so a key in it, or a part of one."""
    if not findings:
        return findings
    mask, fields = scrubber_for(*quoted).text, ("path", "message", "expected", "actual")
    return [
        replace(finding, **{f: mask(text) for f in fields if (text := getattr(finding, f))})
        for finding in findings
    ]
