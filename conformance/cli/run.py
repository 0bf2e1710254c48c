"""`blockproof run`: the conformance cases against one or several clients."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from blockproof.conformance.adapters.contract import Adapter
from blockproof.conformance.adapters.declared import Declared, targets
from blockproof.conformance.adapters.environment import go_offline
from blockproof.conformance.adapters.loading import BUILT_IN, load_adapter
from blockproof.conformance.cli import UsageError, importing
from blockproof.conformance.cli.gateway import add_gateway_arguments, gateway_suite
from blockproof.conformance.cli.session import add_session_arguments, run_suites, suite_for, workers
from blockproof.conformance.gate.baseline import Scope
from blockproof.conformance.gate.exits import no_silent_exit
from blockproof.conformance.suites.base import Suite
from blockproof.conformance.suites.client import ClientSuite, hosts_of
from blockproof.conformance.suites.selection import require_hosts, require_models, serves
from blockproof.reference.dialect import Dialect
from blockproof.reference.model_table import table
from blockproof.reference.registry import get_dialect

Named = tuple[list[str], Adapter]
"""An adapter, after the words that name it on the command line."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "clients",
        nargs="*",
        metavar="CLIENT",
        help=f"module:attribute, or one of: {', '.join(BUILT_IN)}. The default is the first.",
    )
    add("--cmd", help="A program that speaks the stdin/stdout protocol.")
    add("--dialect", action="append", default=[], metavar="D", help="Only this one; may repeat.")
    for name in ("host", "model"):
        words = f"This {name} in place of the adapter's; may repeat."
        add(f"--{name}", action="append", default=[], metavar=name[0].upper(), help=words)
    add("--deep", action="store_true", help="Run the whole matrix of cases and models.")
    add("--properties", action="store_true", help="Add generated conversations.")
    add("-n", dest="workers", metavar="N", help="Run in N processes, or `auto` for each core.")
    add_session_arguments(parser)
    add_gateway_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        stack.enter_context(no_silent_exit())
        if workers(args) and args.gateway is None:  # to load a library here too would take seconds
            go_offline()
            return run_suites([], args)
        found, scope = suites(args, stack)
        return run_suites(found, args, scope)


def suites(args: argparse.Namespace, stack: ExitStack) -> tuple[list[type[Suite]], Scope]:
    """What the arguments ask for. Each process of `-n` calls this too."""
    table()  # a mistake in the user's model file is said first, and once
    if gateway := gateway_suite(args):
        return [gateway], Scope("suites")
    wanted = [get_dialect(name).name for name in dict.fromkeys(args.dialect)]
    with importing():
        adapters = list(_adapters(args, stack))
    declared = [Declared.by(adapter) for _, adapter in adapters]
    spoken = [[d.name for d in targets(each.dialects, None)] for each in declared]
    spoken = [[name for name in names if name in (wanted or names)] for names in spoken]
    places = [
        targets(names, args.host or hosts_of(each, args.deep))
        for names, each in zip(spoken, declared, strict=True)
    ]
    if not any(spoken):
        raise UsageError(f"No client given speaks {' or '.join(wanted) or 'any dialect'}.")
    everywhere = [place for own in places for place in own]
    require_hosts(everywhere, args.host, sorted({name for names in spoken for name in names}))
    require_models(everywhere, args.model)
    names = [each.name for each in declared]
    found: list[type[Suite]] = []
    for name, named, own in zip(names, adapters, places, strict=True):
        label = named[0][-1] if names.count(name) > 1 else ""
        found += _suites(named, label, own, args)
    return found, Scope("part") if wanted else Scope("suites", claimed=_claimed(declared))


def _adapters(args: argparse.Namespace, stack: ExitStack) -> Iterator[Named]:
    for name in dict.fromkeys(args.clients or (["reference"] if args.cmd is None else [])):
        yield [name], load_adapter(name)
    if args.cmd is not None:
        from blockproof.conformance.adapters.process.adapter import ProcessAdapter

        yield ["--cmd", args.cmd], stack.enter_context(ProcessAdapter(args.cmd, args.dialect))


def _suites(
    named: Named, label: str, places: Sequence[Dialect], args: argparse.Namespace
) -> Iterator[type[Suite]]:
    words, adapter = named
    if not (places := [p for p in places if any(serves(p, m) for m in args.model or [""])]):
        return
    own = {
        "client_name": label,
        "dialects": list(dict.fromkeys(place.name for place in places)),
        "hosts": [f"{place.host.name}/{place.name}" for place in places],
    }
    command = ["run", *words, *(f"--dialect={d}" for d in args.dialect if args.cmd)]
    yield suite_for(ClientSuite, adapter, command, **own)
    if args.properties:
        from blockproof.conformance.suites.properties.suite import PropertySuite

        yield suite_for(PropertySuite, adapter, [*command, "--properties"], **own)


def _claimed(declared: Sequence[Declared]) -> frozenset[str]:
    own = (target for each in declared for target in targets(each.dialects, each.hosts))
    return frozenset(d.name if d.on_default_host else f"{d.name}:{d.host.name}" for d in own)
