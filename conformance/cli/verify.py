"""`blockproof verify`: asks a real provider whether the rules are still true."""

import argparse
import os
from collections import Counter
from contextlib import suppress

from blockproof.conformance import verify
from blockproof.conformance.cli import UsageError
from blockproof.conformance.cli.upstream import upstream_domain
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import choices
from blockproof.reference.http import HttpRequest
from blockproof.reference.registry import all_hosts, get_dialect, hosts_at, served_by
from blockproof.reference.terminal_text import printable
from blockproof.reference.transport import Connection

KEY_VARIABLE = "BLOCKPROOF_API_KEY"
_USUAL_VARIABLES = {
    "azure": "AZURE_OPENAI_API_KEY",
    "bedrock": "AWS_BEARER_TOKEN_BEDROCK",
    "google": "GEMINI_API_KEY",
}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--upstream", required=True, metavar="URL", help="as in https://api.anthropic.com")
    add("--host", help="whose rules to check (default: the host that the URL belongs to)")
    add("--dialect", help="which API to speak (default: the host's own)")
    add("--model", help="the model to ask (default: the host's first)")
    add("--yes", action="store_true", help="send without asking first")
    parser.epilog = f"The key comes from {KEY_VARIABLE}, or from the host's usual variable."


def run(args: argparse.Namespace) -> int:
    local = upstream_domain(args.upstream) in _LOOPBACK
    owners = hosts_at(HttpRequest("POST", args.upstream).authority)
    dialect = _dialect(args, owners)
    model = args.model or dialect.models["default"]
    variable, key = _key(dialect.host.name, local or dialect.host.name in owners)
    if key and not (local or args.upstream.lower().startswith("https:")):
        raise UsageError(f"the key in {variable} would travel unencrypted: use https")
    probes, passed = verify.plan(dialect, model)
    for reason, ids in passed.items():
        print(f"Passing over {len(ids)} {reason}: {', '.join(ids)}")
    if not probes:
        raise UsageError(f"{dialect.host.name} has no rule of {dialect.name} to check on {model}")
    _say(
        f"This checks {len(probes)} rules of {dialect.name} on {dialect.host.name} with {model}, "
        f"by {verify.count_requests(probes)} requests to {args.upstream}, "
        + (f"with the key in {variable}." if key else f"with no key ({KEY_VARIABLE} is not set).")
    )
    if not (args.yes or _agreed()):
        raise UsageError("nothing was sent. Answer y, or pass --yes")
    counts: Counter[str] = Counter()
    with Connection(dialect, timeout=120) as connection:
        # A local server may want any key at all, as the fake provider does.
        verifier = verify.Verifier(connection, args.upstream, key or "no-key" * local)
        try:
            for verdict in verifier.verdicts(model, probes):
                counts[verdict.kind] += 1
                if verdict.note:
                    _say(f"{verdict.kind.upper():9} {verdict.rule}: {verdict.note}")
        except verify.Stopped as error:
            raise UsageError(f"stopped after {counts.total()} rules: {error}") from None
    print(f"{counts['agrees']} agree, {counts['disagrees']} disagree, {counts['unclear']} unclear")
    return int(bool(counts["disagrees"]) or not counts["agrees"])


def _dialect(args: argparse.Namespace, owners: list[str]) -> Dialect:
    host = args.host or next(iter(owners), "")
    if args.dialect:
        return get_dialect(args.dialect, host)
    if not host:
        raise UsageError(f"name the host at this URL with --host. {choices('', all_hosts())}")
    served = [get_dialect(name, host) for name in served_by(host)]
    return max(served, key=lambda dialect: dialect.on_default_host)


def _key(host: str, trusted: bool) -> tuple[str, str]:
    """A vendor's own variable is read only for that vendor's domain, or for this machine."""
    usual = [_USUAL_VARIABLES.get(host, f"{host.upper()}_API_KEY")] if trusted else []
    for variable in (KEY_VARIABLE, *usual):
        if key := os.environ.get(variable, "").strip():
            if not (key.isascii() and key.isprintable()):
                raise UsageError(f"{variable} holds a character that no key has")
            return variable, key
    return "", ""


def _agreed() -> bool:
    with suppress(EOFError):
        return input("The provider may charge for them. Send? [y/N] ").strip().lower() in (
            "y",
            "yes",
        )
    return False


def _say(text: str) -> None:
    print(printable(text), flush=True)
