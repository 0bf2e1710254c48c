"""`blockproof run`: the conformance cases against one or several clients."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from blockproof.conformance.adapters.contract import Adapter, AdapterError, Declared, targets
from blockproof.conformance.adapters.loading import BUILT_IN, load_adapter
from blockproof.conformance.cli import UsageError
from blockproof.conformance.cli.session import add_session_arguments, run_suites, suite_for
from blockproof.conformance.gate.baseline import Scope
from blockproof.conformance.suites.base import Suite
from blockproof.conformance.suites.client import ClientSuite
from blockproof.conformance.suites.properties.suite import PropertySuite
from blockproof.reference.registry import get_dialect


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "clients",
        nargs="*",
        metavar="CLIENT",
        help=f"module:attribute, or one of: {', '.join(BUILT_IN)}. The default is the first.",
    )
    parser.add_argument("--cmd", help="A program that speaks the stdin/stdout protocol.")
    parser.add_argument(
        "--dialect", action="append", default=[], metavar="D", help="Only this one; may repeat."
    )
    for name in ("host", "model"):
        words = f"This {name} in place of the adapter's; may repeat."
        parser.add_argument(f"--{name}", action="append", metavar=name[0].upper(), help=words)
    parser.add_argument("--properties", action="store_true", help="Add generated conversations.")
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    wanted = [get_dialect(name).name for name in dict.fromkeys(args.dialect)]
    with ExitStack() as stack:
        try:
            adapters = list(_adapters(args, stack))
            suites = [_narrow(suite, wanted) for suite in _suites(adapters, args.properties)]
        except AdapterError as error:
            raise UsageError(str(error)) from error
        for suite in suites:
            suite.hosts = args.host or suite.hosts
            vars_ = {"models": args.model} if args.model else {}
            for name, value in vars_.items():
                setattr(suite, name, value)
        if not any(suite.dialects != [] for suite in suites):
            raise UsageError(f"No client given speaks {' or '.join(wanted) or 'any dialect'}.")
        borrowed = bool(args.host or args.model)
        scope = Scope(
            "part" if wanted or borrowed else "all",
            borrowed,
            None if wanted else _claimed(adapters),
        )
        return run_suites([s for s in suites if s.dialects != []], args, scope)


def _claimed(adapters: Sequence[tuple[list[str], Adapter]]) -> set[str]:
    declared = [Declared.by(adapter) for _, adapter in adapters]
    own = (target for each in declared for target in targets(each.dialects, each.hosts))
    return {d.name if d.on_default_host else f"{d.name}:{d.host.name}" for d in own}


def _adapters(args: argparse.Namespace, stack: ExitStack) -> Iterator[tuple[list[str], Adapter]]:
    """Each adapter, after the words that name it on the command line."""
    for name in dict.fromkeys(args.clients or (["reference"] if args.cmd is None else [])):
        yield [name], load_adapter(name)
    if args.cmd is not None:
        from blockproof.conformance.adapters.process.adapter import ProcessAdapter

        yield ["--cmd", args.cmd], stack.enter_context(ProcessAdapter(args.cmd, args.dialect))


def _suites(
    adapters: Sequence[tuple[list[str], Adapter]], properties: bool
) -> Iterator[type[Suite]]:
    names = [Declared.by(adapter).name for _, adapter in adapters]
    for name, (words, adapter) in zip(names, adapters, strict=True):
        label = words[-1] if names.count(name) > 1 else ""
        yield suite_for(ClientSuite, adapter, ["run", *words], client_name=label)
        if properties:
            command = ["run", *words, "--properties"]
            yield suite_for(PropertySuite, adapter, command, client_name=label)


def _narrow(suite: type[Suite], wanted: Sequence[str]) -> type[Suite]:
    if wanted:
        suite.dialects = [d for d in wanted if suite.dialects is None or d in suite.dialects]
    return suite
