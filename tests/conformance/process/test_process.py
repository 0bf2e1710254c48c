import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from msgspec import ValidationError

from blockproof import Call, Case, Message, ProcessAdapter, TextBlock, Turn, Unsupported
from blockproof.conformance.adapters.attempt import Crash, Relayed
from blockproof.conformance.adapters.contract import AdapterError
from blockproof.conformance.adapters.process.protocol import decode_reply
from blockproof.conformance.build import text
from blockproof.conformance.cases.case import runs
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.reference.registry import get_dialect
from tests.conformance.process import scripted


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*faults):
    return [sys.executable, "-S", scripted.__file__, *faults]


def play(adapter, *questions, dialect="anthropic", timeout=10):
    cases = [Case("own/one", "", [Turn(send=[text(q)], reply=[text("answer")])]) for q in questions]
    with adapter, FakeProvider() as provider:
        runner = Runner(adapter, provider, timeout)
        return [runner.run(run) for run in runs(cases, [get_dialect(dialect)]) if not run.stream]


def echo(adapter, reply):
    message = Message("user", [TextBlock(json.dumps(reply))])
    return adapter.send(Call("model", [message], base_url="", dialect="anthropic"))


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def spawned():
    return Path("pids").read_text().split() if Path("pids").exists() else []


def all_ended():
    listed = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(spawned())], capture_output=True)
    return spawned() and all(state.startswith(b"Z") for state in listed.stdout.split())


def test_a_process_that_declares_nothing_is_judged():
    assert [r.outcome for r in play(ProcessAdapter(command()), "a", "b")] == ["passed"] * 2


def test_a_dialect_that_it_refuses_is_unsupported():
    [result] = play(ProcessAdapter(command()), "a", dialect="gemini")
    assert result.outcome == "unsupported"
    assert "only Anthropic" in result.reason


def test_it_may_die_of_a_dialect_that_is_not_tested():
    with ProcessAdapter(command("anthropic=die")) as adapter:
        adapter.prepare()
        assert adapter.dialects is None


@pytest.mark.parametrize(
    ("fault", "rule", "words"),
    [
        ("die", "client.crash", "exited with status 1. Its stderr ends:\nout of memory"),
        ("hang", "client.timeout", "waiting for a lock"),
    ],
)
def test_a_death_or_hang_fails_one_case_and_leaves_no_process(fault, rule, words):
    adapter = ProcessAdapter(command("second=spawn", f"second={fault}"))
    first, second, third = play(adapter, "first", "second", "third", timeout=1.5)
    assert (first.outcome, second.outcome, third.outcome) == ("passed", "failed", "passed")
    assert second.causes == [rule]
    assert words in second.findings[0].message
    assert eventually(all_ended)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("hello=die", "(?s)exited with status 1 before its first reply.*out of memory"),
        ("hello=hang", "(?s)gave no reply in 1.5 s.*waiting for a lock"),
        ("hello=print", "(?s)wrote 'Loaded 3 plugins' to stdout, which is not JSON.*warming up"),
        ("question=print", "wrote 'Loaded 3 plugins' to stdout"),
        ("question=log", "is not an object with one of: blocks"),
    ],
)
def test_a_broken_process_gives_the_same_error_every_time(fault, words):
    adapter = ProcessAdapter(command(fault), start_timeout=1.5)
    for _ in range(2):
        with pytest.raises(AdapterError, match=words):
            play(adapter, "question")


@pytest.mark.parametrize(
    ("line", "words"),
    [("", "is empty"), ("node 'a", "No closing quotation"), ("./absent x", "Cannot start")],
)
def test_a_bad_command_is_named(line, words):
    with pytest.raises(AdapterError, match=words):
        play(ProcessAdapter(line), "a")


def test_a_chatty_stderr_does_not_block():
    assert play(ProcessAdapter(command("=chatter")), "a")[0].outcome == "passed"


@pytest.mark.parametrize(
    ("key", "kind"),
    [("unsupported", Unsupported), ("error", Relayed), ("crash", Crash), ("broken", AdapterError)],
)
def test_a_reply_says_why_it_has_no_blocks(key, kind):
    with ProcessAdapter(command()) as adapter, pytest.raises(kind, match="because"):
        echo(adapter, {key: "because"})


def test_a_wrong_field_is_located_and_the_process_goes_on():
    with ProcessAdapter(command()) as adapter:
        with pytest.raises(AdapterError, match=r"\$.blocks\[0\].text"):
            echo(adapter, {"blocks": [{"type": "text", "text": None}]})
        assert echo(adapter, {"blocks": []}).blocks == []


def test_native_is_any_json_and_may_be_larger_than_a_pipe():
    native = {"half a pair": "\ud83d", "big": 2**70, "long": "\u2028é" * 200_000}
    with ProcessAdapter(command()) as adapter:
        assert echo(adapter, {"blocks": [], "native": native}).native == native


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_run(ending):
    program = (
        "from blockproof.conformance.adapters.process.adapter import ProcessAdapter\n"
        f"with ProcessAdapter({command('=spawn', '=hang')}) as adapter: adapter.prepare()"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.DEVNULL) as run:
        assert eventually(spawned)
        run.send_signal(ending)
    assert eventually(all_ended)


def test_half_a_surrogate_pair_in_a_type_is_an_invalid_reply():
    with pytest.raises(ValidationError, match="surrogate"):
        decode_reply(rb'{"blocks": [{"type": "\ud800"}]}')
