import json
import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from blockproof import (
    Call,
    FileBlock,
    ImageBlock,
    JsonBlock,
    Message,
    NativeBlock,
    PojoBlock,
    ProcessAdapter,
    RedactedThinkingBlock,
    Reply,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
    Unsupported,
)
from blockproof.conformance.adapters.contract import AdapterError
from blockproof.conformance.adapters.loading import load_adapter
from blockproof.conformance.adapters.process import protocol
from blockproof.conformance.adapters.process.child import Child
from blockproof.conformance.cases.case import runs
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.engine.serving import MAX_HANDLES, AdapterServer, Handles
from blockproof.conformance.server.fake import FakeProvider
from blockproof.reference.blocks import KINDS
from blockproof.reference.registry import all_dialects

ADAPTER = [sys.executable, "-m", "blockproof", "adapter"]
SCHEMA = Path(__file__).parents[3] / "docs" / "protocol.schema.json"
SAMPLE = [run for run in runs(CATALOGUE, all_dialects()) if run.case.copies == 1][::61]
WRAPPER = """
import json, subprocess, sys
inner = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
for line in sys.stdin:
    call = json.loads(line)
    call["base_url"] += "/"
    print(json.dumps(call), file=inner.stdin, flush=True)
    print(inner.stdout.readline(), end="", flush=True)
"""


class Client:
    def __init__(self, send):
        self.send = send


def line(*blocks, native=None):
    message = Message("user", blocks, native=native)
    return protocol.encode(Call("model", [message], base_url="", dialect="anthropic"))


def ask(server, call):
    server.serve(BytesIO(call), replies := BytesIO())
    return protocol.decode_reply(replies.getvalue())


def verdicts(adapter):
    with FakeProvider() as provider:
        results = map(Runner(adapter, provider).run, SAMPLE)
        return [(each.id, each.client, each.outcome, each.causes) for each in results]


def lines_of(name):
    return Draft202012Validator(
        {"$defs": json.loads(SCHEMA.read_text())["$defs"], "$ref": f"#/$defs/{name}"}
    )


@pytest.mark.parametrize("client", ["reference", "text-only"])
def test_verdicts_through_a_wrapper_are_those_in_process(client):
    with ProcessAdapter([sys.executable, "-c", WRAPPER, *ADAPTER, client]) as adapter:
        assert verdicts(adapter) == verdicts(load_adapter(client))


def test_the_published_schema_is_current():
    printed = subprocess.run([*ADAPTER, "--schema"], capture_output=True, check=True).stdout

    def load(text):  # msgspec's releases differ in where they put null among alternatives
        def in_order(node):
            return node | {"anyOf": sorted(node["anyOf"], key=repr)} if "anyOf" in node else node

        return json.loads(text, object_hook=in_order)

    assert load(printed) == load(SCHEMA.read_text())


def test_the_schema_describes_every_field():
    types = protocol.schema()["$defs"]
    bare = [
        (t, f) for t in types for f, x in types[t]["properties"].items() if not x["description"]
    ]
    assert (bare, len(types) > 15) == ([], True)


def test_what_crosses_the_pipe_matches_the_schema(monkeypatch):
    calls, replies, real, seen = lines_of("CallLine"), lines_of("ReplyLine"), Child.ask, []

    def spy(child, call, timeout):
        seen.append((call, real(child, call, timeout)))
        return seen[-1][1]

    monkeypatch.setattr(Child, "ask", spy)
    with ProcessAdapter([*ADAPTER, "reference"]) as adapter:
        verdicts(adapter)
    assert len(seen) > len(SAMPLE)
    for call, reply in seen:
        calls.validate(json.loads(call))
        replies.validate(json.loads(reply))
    assert not replies.is_valid({"finish": "stop"})
    assert not replies.is_valid({"blocks": [{"type": "text"}]})


def test_every_kind_of_block_crosses_both_ways():
    image = ImageBlock(b"\xff\x00", "image/png")
    blocks = [
        TextBlock("é\n"),
        JsonBlock([1, None]),
        PojoBlock({"a": 1}),
        image,
        FileBlock(b"%PDF\x80", "application/pdf", "a.pdf"),
        ToolDefinitionBlock("lookup", schema={"type": "object"}),
        ToolUseBlock("1", "lookup", unparsed='{"a'),
        ToolResultBlock("1", (image,), is_error=True),
        ThinkingBlock("hm", "signature", "anthropic"),
        RedactedThinkingBlock("data"),
        SkillBlock("name", "text"),
        NativeBlock("gemini", {"executableCode": {}}),
    ]
    assert set(map(type, blocks)) == {*KINDS, NativeBlock}
    server = AdapterServer(Client(lambda call: Reply(call.messages[0].blocks)))
    assert ask(server, line(*blocks)).blocks == blocks


def test_the_client_gets_its_own_object_back():
    own, given = object(), []

    async def send(call):
        given.append(call.messages[0].native)
        return Reply([], native=own)

    server = AdapterServer(Client(send))
    ask(server, line(native=ask(server, line()).native))
    assert given == [None, own]


def test_only_the_handles_used_last_are_kept():
    handles = Handles()
    used, unused = handles.keep("used"), handles.keep("unused")
    for number in range(MAX_HANDLES):
        handles.keep(number)
        assert handles.find(used) == "used"
    with pytest.raises(AdapterError, match="used last"):
        handles.find(unused)


def fail(error, cause=None):
    raise error from cause


@pytest.mark.parametrize(
    ("send", "key", "words"),
    [
        (lambda call: {}["input"], "crash", "KeyError: 'input'"),
        (lambda call: fail(Unsupported("no files")), "unsupported", "no files"),
        (lambda call: fail(RuntimeError("failed"), OSError("overloaded")), "error", "overloaded"),
        (lambda call: "text", "broken", "send() returned str"),
        (lambda call: Reply([JsonBlock(object())]), "broken", "cannot be written as JSON"),
    ],
)
def test_each_way_of_failing_has_its_key(send, key, words):
    assert words in getattr(ask(AdapterServer(Client(send)), line()), key)


@pytest.mark.parametrize("bad", [b"\n", b"hello\n", b"\xff\n", b'{"model": "m"}\n'])
def test_a_line_that_is_no_call_still_gets_one_line(bad):
    assert "not a call" in ask(AdapterServer(Client(print)), bad).broken


class Noisy:
    def send(self, call):
        print("from Python", sys.stdin.read())
        os.write(1, b"from C\n")
        return Reply([])


def test_the_client_cannot_touch_the_protocol_streams():
    done = subprocess.run(
        [*ADAPTER, f"{__name__}:Noisy"],
        input=line() * 99,
        capture_output=True,
        cwd=SCHEMA.parents[1],
    )
    assert [json.loads(reply)["blocks"] for reply in done.stdout.splitlines()] == [[]] * 99
    assert done.stderr.count(b"from Python") == done.stderr.count(b"from C") == 99


def test_an_unknown_client_is_wrong_usage():
    done = subprocess.run([*ADAPTER, "absent"], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Unknown client 'absent'" in done.stderr
