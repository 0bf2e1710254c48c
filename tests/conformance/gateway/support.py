"""The example gateway, and a way to run cases through it or a faulty variant."""

import runpy
from pathlib import Path

from blockproof.conformance.suites.gateway.cases import CASES
from blockproof.conformance.suites.gateway.front import Gateway
from blockproof.conformance.suites.gateway.route import Route
from blockproof.conformance.suites.gateway.runner import GatewayRunner

EXAMPLE = Path(__file__).parents[3] / "examples" / "gateway"
Example = runpy.run_path(str(EXAMPLE / "gateway.py"))["Gateway"]


def runner(provider, url, route, timeout=10, **declared):
    gateway = Gateway(url=url, **declared)
    name = f"{route.upstream.name}:{route.upstream.host.name}@{{}}".format
    return GatewayRunner(gateway, route, provider, timeout, name)


def run_case(provider, server, names, case_id, stream=True, **declared):
    route = Route.named(*names.replace(":", ">").split(">"))
    cases = [case for case in CASES if case.id == case_id]
    [run] = [run for run in route.runs(cases) if run.stream == stream]
    return runner(provider, server.url, route, **declared).run(run)
