"""Hosts, models, processes and the debugger, from the command line and under pytest."""

import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from blockproof import ClientSuite

IMAGE = "media/image["


def ids(project):
    return {result["id"].partition("[")[2][:-1] for result in project.read("r.json")["results"]}


def test_hosts_replace_the_adapters_and_stay_in_the_rerun_line(project):
    hosts = ["--host=vertex", "--host=bedrock"]
    assert project.run("DropsImages", *hosts, "--guards", "--json=r.json", k=IMAGE) == 1
    assert {id.partition(":")[2] for id in ids(project)} == {"vertex", "bedrock"}
    assert "--host=vertex --host=bedrock --guards" in project.read("r.json")["results"][0]["rerun"]


def test_a_model_runs_only_where_its_vendor_is_served(project):
    assert project.run("Good", "--model=claude-opus-4-7", "--json=r.json", k=IMAGE) == 0
    assert ids(project) == {f"anthropic-{m}:anthropic:claude-opus-4-7" for m in ("whole", "stream")}


def test_a_model_gets_the_name_that_its_host_has_for_it(project):
    options = ["--host=bedrock", "--model=claude-opus-4-7", "--json=r.json"]
    assert project.run("Good", *options, k=IMAGE) == 0
    assert "anthropic-whole:bedrock:us.anthropic.claude-opus-4-7" in ids(project)


def test_pytest_takes_hosts_too(project):
    project.suites("DropsImages")
    assert project.pytest("--blockproof-host=bedrock", "--blockproof-json=r.json") == 1
    assert ids(project) == {"anthropic-whole:bedrock", "anthropic-stream:bedrock"}
    assert "--blockproof-host=bedrock" in project.read("r.json")["results"][0]["rerun"]
    assert project.pytest("--blockproof-host=groq") == 1
    assert "The host 'groq' serves openai-chat" in project.output


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--host=vertx", "Did you mean 'vertex'?"),
        ("--host=groq", "The host 'groq' serves openai-chat, and not anthropic or gemini. Choose"),
        ("--model=gpt-5.2", "No chosen dialect and host serves the model 'gpt-5.2'"),
        ("-nmany", "-n takes a number"),
    ],
)
def test_a_choice_that_fits_nothing_gets_one_message(project, option, message):
    assert project.run("Good", option) == 2
    assert message in project.output
    assert len(project.output.splitlines()) == 1


def test_a_mistake_in_the_model_file_gets_one_message(project):
    Path("blockproof-models.toml").write_text('[models.mine]\nlike = "gpt-52"')
    assert project.shell([sys.executable, "-m", "blockproof", "run"]) == 2
    assert project.output.count("blockproof-models.toml, model 'mine'") == 1
    project.suites("Good")
    assert project.pytest("-rN") == 2
    assert project.output.count("model 'mine'") == 1
    assert "model_table.py" not in project.output


def test_deep_adds_its_cases_and_the_references_hosts(project, monkeypatch):
    image = next(case for case in ClientSuite.cases if case.id == "media/image")
    monkeypatch.setattr(ClientSuite, "cases", [image, replace(image, id="mine/deep", deep=True)])
    run = ["run", "--dialect=gemini", "--json=r.json"]
    assert project.cli(*run) == 0
    assert len(project.read("r.json")["results"]) == 2
    project.cli(*run, "--deep")
    assert "mine/deep[gemini-whole:vertex]" in Path("r.json").read_text()


@pytest.mark.parametrize(
    "client",
    [
        ["clients:DropsImages"],
        ["--cmd", f"{sys.executable} -m blockproof adapter clients:NoImages"],
    ],
)
def test_several_processes_give_the_same_verdicts_and_baseline(project, client):
    def run(name, *more):
        command = [sys.executable, "-m", "blockproof", "run", *client, "--dialect=gemini"]
        command += ["-k", "media/image[ or usage/counts[", "--json=r.json", *more]
        assert project.shell([*command, f"--baseline={name}", "--update-baseline"]) == 0
        verdicts = [(r["id"], r["outcome"]) for r in project.read("r.json")["results"]]
        return verdicts, Path(name).read_text()

    assert run("one.json") == run("two.json", "-n2")


@pytest.mark.parametrize(
    ("source", "words"),
    [("import nothing_like_it", "No module named"), ("import os; os._exit(3)", "process ended")],
)
def test_workers_that_cannot_load_the_client_say_so_and_write_nothing(project, source, words):
    Path("broken.py").write_text(source)
    command = [sys.executable, "-m", "blockproof", "run", "broken:Client", "-n2", "--json=r.json"]
    assert project.shell(command) == 2
    assert project.output.count(words) == 1
    assert "Traceback" not in project.output
    assert not Path("r.json").exists()


DEBUGGED = """
import clients

class Raises(clients.Good):
    def send(self, call):
        return self.fail("marked " + "local") if clients.has_image(call) else super().send(call)

    def fail(self, here):
        raise ValueError

class Pauses(clients.Good):
    def send(self, call):
        if clients.has_image(call):
            here = "marked " + "local"
            breakpoint()
        return super().send(call)
"""


@pytest.mark.parametrize("runner", ["run", "pytest"])
@pytest.mark.parametrize(("client", "status"), [("Raises", 1), ("Pauses", 0)])
def test_the_debugger_opens_in_the_clients_frame_and_no_timeout_fires(
    project, runner, client, status
):
    Path("debugged.py").write_text(DEBUGGED)
    project.suites(client, extra="import debugged as clients")
    command = ["blockproof", "run", f"debugged:{client}", "--timeout=1", "--pdb"]
    if runner == "pytest":
        command = ["pytest", "--blockproof-timeout=1", "--blockproof-pdb"]
    command = [sys.executable, "-m", *command[: None if status else -1]]
    typed = "p here\n" + "__import__('time').sleep(1.3)\n" * (not status) + "continue\n"
    command += ["-k", "media/image[gemini-whole]"]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)
    assert "'marked local'" in done.stdout, done.stdout + done.stderr
    assert done.returncode == status


@pytest.mark.parametrize("option", ["--json", "--html", "--markdown", "--junit"])
def test_no_report_replaces_the_baseline(project, option):
    Path("b.json").write_text('{"version": 1}')
    assert project.run("Good", "--baseline=b.json", option, "./b.json") == 2
    assert project.run("Good", option, "b.json") == 2
    assert project.read("b.json") == {"version": 1}


def test_no_pytest_report_replaces_the_baseline(project):
    Path("b.json").write_text('{"version": 1}')
    project.suites("Good")
    assert project.pytest("--blockproof-baseline=b.json", "--junitxml=b.json") == 4
    assert project.read("b.json") == {"version": 1}
