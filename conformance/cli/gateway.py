"""`blockproof run --gateway`: the suite for a gateway that a command starts."""

import argparse
import re
import shlex
import shutil
from collections.abc import Iterator
from contextlib import closing

import pytest

from blockproof.cassettes.masking import masked
from blockproof.conformance.adapters.declared import Declared
from blockproof.conformance.cli import UsageError
from blockproof.conformance.engine.result import Result
from blockproof.conformance.suites.gateway.front import Gateway
from blockproof.conformance.suites.gateway.process import GatewayProcess
from blockproof.conformance.suites.gateway.route import RouteRun, on_hosts
from blockproof.conformance.suites.gateway.runner import GatewayRunner
from blockproof.conformance.suites.gateway.suite import GatewaySuite
from blockproof.reference.dialect import Dialect

_START_FACTOR = 3
_LISTS = ("route", "header", "unsupported", "promise")
_HEADER = re.compile(r"([\w-]+):([ -~]*)", re.ASCII)


def add_gateway_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("a gateway in place of a client").add_argument
    add("--gateway", metavar="CMD", help="Starts it; holds {port} and {upstream}. No shell.")
    add("--route", action="append", metavar="FRONT:UPSTREAM", help="Two dialects; may repeat.")
    add("--model-name", metavar="FORM", help="What to ask it for, as in '{dialect}/{model}'.")
    add("--header", action="append", metavar="NAME:VALUE", help="To send it; may hold {upstream}.")
    add("--unsupported", action="append", metavar="NAME", help="What it lacks; may repeat.")
    add("--promise", action="append", metavar="NAME", help="What it claims to keep; may repeat.")


def gateway_suite(args: argparse.Namespace) -> type[GatewaySuite] | None:
    """`None` if the command is not about a gateway."""
    if all(getattr(args, name) is None for name in ("gateway", "model_name", *_LISTS)):
        return None
    words, pairs = _words(args), [_pair(route) for route in args.route or ()]
    if not pairs:
        raise UsageError("--gateway needs a route, as in --route anthropic:openai-chat.")
    on_hosts(pairs, args.host or None)  # a wrong name is said before anything starts
    Declared.by(Gateway(url="", unsupported=args.unsupported or (), promises=args.promise or ()))
    started: list[GatewayProcess] = []

    class CommandSuite(GatewaySuite):
        routes = pairs
        headers = dict(map(_header, args.header or ()))
        unsupported = args.unsupported or ()
        promises = args.promise or ()
        command = ("run", "--gateway", args.gateway, *_flags(args))

        @pytest.fixture(scope="class")
        @staticmethod
        def llm_gateway(gateway_upstream: str) -> Iterator[str]:
            with closing(GatewayProcess(words, gateway_upstream)) as process:
                started.append(process)
                yield process.url

        def _name_on(self, upstream: Dialect, model: str) -> str:
            form: str = (args.model_name or "{model}").replace("{dialect}", upstream.name)
            return form.replace("{host}", upstream.host.name).replace("{model}", model)

        def _run(self, runner: GatewayRunner, run: RouteRun) -> Result:
            started[-1].wait_until_listening(_START_FACTOR * runner.timeout)
            passed = False
            try:
                result = super()._run(runner, run)
                if result.outcome == "failed":
                    result.traceback = masked(started[-1].stderr())
                passed = result.outcome == "passed"
                return result
            finally:
                if not passed:  # if the gateway has died, that is the thing to say
                    started[-1].require_running(run.id)
                started[-1].forget_stderr()

    CommandSuite.__name__ = GatewaySuite.__name__
    return CommandSuite


def _words(args: argparse.Namespace) -> list[str]:
    if args.gateway is None:
        raise UsageError(
            "--route, --model-name, --header, --promise and --unsupported go with --gateway."
        )
    if args.clients or args.cmd is not None or args.dialect or args.properties:
        raise UsageError("--gateway goes with no client, --cmd, --dialect or --properties.")
    for name, meaning in ("{port}", "to listen on"), ("{upstream}", "to call as its provider"):
        if name not in args.gateway and not (name == "{upstream}" and name in str(args.header)):
            raise UsageError(f"The --gateway command has no {name}, which tells it what {meaning}.")
    try:
        words = shlex.split(args.gateway)
    except ValueError as error:
        raise UsageError(f"--gateway: {error}") from None
    if not shutil.which(words[0]):
        hint = " There is no shell: write `env NAME=value program`." * ("=" in words[0])
        raise UsageError(f"--gateway: there is no program {words[0]!r}.{hint}")
    return words


def _pair(route: str) -> tuple[str, str]:
    front, _, upstream = route.partition(":")
    if not (front and upstream):
        raise UsageError(f"--route is FRONT:UPSTREAM, as in anthropic:openai-chat; not {route!r}.")
    return front, upstream


def _header(line: str) -> tuple[str, str]:
    if not (found := _HEADER.fullmatch(line)):
        raise UsageError("--header is NAME:VALUE, in ASCII and on one line.")
    return found[1], found[2].strip()


def _flags(args: argparse.Namespace) -> list[str]:
    named = [f"--model-name={args.model_name}"] if args.model_name else []
    return named + [f"--{name}={each}" for name in _LISTS for each in getattr(args, name) or ()]
