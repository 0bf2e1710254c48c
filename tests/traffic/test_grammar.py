"""The grammar that gateways are held to accepts every stream that a vendor really sent."""

from blockproof.conformance.suites.gateway import stream
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.registry import recognise


def is_complete_stream(dialect, response):
    if not response or response.content_type != dialect.stream_type:
        return False
    try:
        return all(call.unparsed is None for call in dialect.read_response(response).calls)
    except (DecodeError, ProviderError):
        return False


def test_no_vendors_stream_breaks_the_grammar(traffic):
    findings = {
        (name, index): [f.rule for f in stream.judge(dialect, each.response) if f.level == "must"]
        for name, index, each in traffic
        if (dialect := recognise(each.request))
        and dialect.on_default_host
        and is_complete_stream(dialect, each.response)
    }
    assert findings
    assert {place: rules for place, rules in findings.items() if rules} == {}
