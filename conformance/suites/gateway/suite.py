"""The catalogue of cases, through the gateway whose URL the `llm_gateway` fixture gives."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import ClassVar

import pytest

from blockproof.conformance.adapters.contract import AdapterError
from blockproof.conformance.adapters.environment import DUMMY_KEY
from blockproof.conformance.cases.case import Case
from blockproof.conformance.checks.base import Judge
from blockproof.conformance.engine.result import Result
from blockproof.conformance.gate.fixtures import provider_for
from blockproof.conformance.suites.base import Suite, conclude, mark
from blockproof.conformance.suites.gateway.cases import CASES
from blockproof.conformance.suites.gateway.front import Gateway
from blockproof.conformance.suites.gateway.route import Route, RouteRun, on_hosts
from blockproof.conformance.suites.gateway.runner import GatewayRunner
from blockproof.conformance.suites.selection import is_deep, wanted
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import SetupError

_RUNNERS = pytest.StashKey[dict[tuple[Route, str], GatewayRunner]]()


class GatewaySuite(Suite):
    """Runs the cases through a gateway. Subclass it, with `routes`, beside `llm_gateway`."""

    routes: ClassVar[Sequence[tuple[str, str]]] = ()
    """Pairs of the dialect that the gateway accepts and the one that it speaks upstream."""
    client_name = "gateway"
    api_key: ClassVar[str] = DUMMY_KEY
    headers: ClassVar[Mapping[str, str]] = {}
    """Further headers for the caller to send. `{upstream}` in a value is the provider's URL."""
    unsupported: ClassVar[Mapping[str, str] | Collection[str]] = ()
    """As on an adapter. A dialect in front of an entry is the upstream one."""
    promises: ClassVar[Sequence[str]] = ()
    """As on an adapter: what it claims to keep, so that a lapse fails."""
    models: ClassVar[Mapping[str, str]] = {}
    """Replaces the upstream models, as on an adapter."""
    cases: ClassVar[Sequence[Case]] = CASES
    checks: ClassVar[Sequence[Judge]] = ()

    def model_name(self, upstream: str, model: str) -> str:
        """What to ask the gateway for, so that it calls this model in this dialect."""
        return model

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "run" in metafunc.fixturenames:
            option, routes = metafunc.config.option, self._routes(metafunc.config)
            cases = list(wanted(self.cases, metafunc.config))
            models, deep = option.blockproof_model or (), is_deep(metafunc.config)
            chosen = [run for route in routes for run in route.runs(cases, models, deep)]
            metafunc.parametrize("run", [_parameter(run) for run in chosen])

    def test_case(
        self,
        request: pytest.FixtureRequest,
        llm_gateway: str | Mapping[tuple[str, str], str],
        run: RouteRun,
    ) -> None:
        route = run.route
        try:
            result = self._run(self._runner(request.node, route, _url(llm_gateway, route)), run)
        except (AdapterError, SetupError) as error:
            result = Result(id=run.id, dialect=route.name, outcome="error", reason=str(error))
        conclude(request.node, result)

    def _run(self, runner: GatewayRunner, run: RouteRun) -> Result:
        return runner.run(run, self.checks)

    def _name_on(self, upstream: Dialect, model: str) -> str:
        return self.model_name(upstream.name, model)

    def _routes(self, config: pytest.Config) -> list[Route]:
        problem = 'List pairs of dialects, as in [("anthropic", "openai-chat")].'
        if self.routes and all(not isinstance(r, str) and len(r) == 2 for r in self.routes):
            try:
                return on_hosts(self.routes, self.chosen_hosts(config))
            except SetupError as error:
                problem = str(error)
        pytest.fail(f"{type(self).__name__}.routes: {problem}", pytrace=False)

    def _runner(self, item: pytest.Item, route: Route, url: str) -> GatewayRunner:
        runners = (item.parent or item).stash.setdefault(_RUNNERS, {})
        if (route, url) not in runners:
            provider = provider_for(item.config)
            gateway = Gateway(
                url=url,
                api_key=self.api_key,
                unsupported=self.unsupported,
                models=self.models,
                promises=self.promises,
                builtin_tools=[*route.front.builtins] if route.relays else (),
                headers={
                    name.lower(): value.replace("{upstream}", provider.url)
                    for name, value in self.headers.items()
                },
            )
            names = ("timeout", "guards", "wire")
            options = {name: item.config.getoption(f"--blockproof-{name}") for name in names}
            options["model_name"] = partial(self._name_on, route.upstream)
            runners[route, url] = GatewayRunner(gateway, route, provider, **options)
        return runners[route, url]


def _url(given: object, route: Route) -> str:
    url = given.get(route.names) if isinstance(given, Mapping) else given
    if not (isinstance(url, str) and url.startswith(("http://", "https://"))):
        raise AdapterError(
            f"llm_gateway gives {url!r:.80} for the route {route.names}. Return the gateway's "
            "URL, as in 'http://127.0.0.1:4000', or a dict from each route to its URL."
        )
    return url


def _parameter(run: RouteRun) -> object:
    id = f"{run.case.id}-{run.route.name}-{run.mode}{run.departures}"
    return pytest.param(run, id=id, marks=mark(run.case.family, run.route.name))
