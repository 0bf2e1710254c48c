"""Records the cassettes that ship, with `blockproof record` and the official SDKs.

Usage: record_llama.py URL NAME SOURCE [tools]

URL is a running `llama-server --host 127.0.0.1 --offline --jinja`. SOURCE names its build, model
and chat template. For `tools`, start it with `--chat-template-file scripts/tools.jinja --temp 0`.
The conversation that must be rejected needs `-c 1024`.
"""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import anthropic
import openai

FOLDER = Path("cassettes/shipped/recorded")
MODEL = {"model": "smollm2-135m-instruct"}
RULES = "Answer in one short sentence."
QUESTIONS = ["What is the capital of France?", "Repeat this word: café ☕"]
WEATHER = [{"role": "user", "content": "What is the weather in Paris? Use the tool."}]
TOOL = {"name": "get_weather", "description": "The weather in a city"}
SCHEMA = {
    "type": "object",
    "properties": {"city": {"type": "string", "enum": ["Paris", "Zürich"]}},
    "required": ["city"],
}
FORECAST = json.dumps({"sky": "clear", "celsius": 21})


def ask_anthropic(client, stream, messages, limit=48, **fields):
    fields |= MODEL | {"messages": messages, "max_tokens": limit, "system": RULES}
    if stream:
        with client.messages.stream(**fields) as events:
            content = events.get_final_message().content
    else:
        content = client.messages.create(**fields).content
    keys = {"type", "text", "id", "name", "input"}
    return [{"role": "assistant", "content": [b.model_dump(include=keys) for b in content]}]


def ask_chat(client, stream, messages, limit=48, **fields):
    messages = [{"role": "system", "content": RULES}, *messages]
    fields |= MODEL | {"messages": messages, "max_tokens": limit}
    if stream:
        state = openai.lib.streaming.chat.ChatCompletionStreamState()
        usage = {"include_usage": True}
        for chunk in client.chat.completions.create(**fields, stream=True, stream_options=usage):
            state.handle_chunk(chunk)
        message = state.current_completion_snapshot.choices[0].message
    else:
        message = client.chat.completions.create(**fields).choices[0].message
    keys = {"id": True, "type": True, "function": {"name", "arguments"}}
    calls = [call.model_dump(include=keys) for call in message.tool_calls or ()]
    answer = {"role": "assistant", "content": message.content}
    return [answer | ({"tool_calls": calls} if calls else {})]


def ask_responses(client, stream, messages, limit=48, **fields):
    fields |= MODEL | {"input": messages, "max_output_tokens": limit, "instructions": RULES}
    response = client.responses.create(**fields, stream=stream)
    response = list(response)[-1].response if stream else response
    return [item.model_dump(exclude_none=True) for item in response.output]


def anthropic_tools(client, stream):
    tools = {"tools": [TOOL | {"input_schema": SCHEMA}], "limit": 160}
    said = ask_anthropic(client, stream, WEATHER, tool_choice={"type": "any"}, **tools)
    ids = [block["id"] for block in said[0]["content"] if block["type"] == "tool_use"]
    results = [{"type": "tool_result", "tool_use_id": id, "content": FORECAST} for id in ids]
    assert results, "the model made no call"
    ask_anthropic(client, stream, [*WEATHER, *said, {"role": "user", "content": results}], **tools)


def chat_tools(client, stream):
    tools = {
        "tools": [{"type": "function", "function": TOOL | {"parameters": SCHEMA}}],
        "limit": 160,
    }
    said = ask_chat(client, stream, WEATHER, tool_choice="required", **tools)
    ids = [call["id"] for call in said[0]["tool_calls"]]
    results = [{"role": "tool", "tool_call_id": id, "content": FORECAST} for id in ids]
    ask_chat(client, stream, [*WEATHER, *said, *results], **tools)


def responses_tools(client, stream):
    tool = {"type": "function", "parameters": SCHEMA, "strict": False} | TOOL
    tools = {"tools": [tool], "limit": 160}
    said = ask_responses(client, stream, WEATHER, tool_choice="required", **tools)
    ids = [item["call_id"] for item in said if item["type"] == "function_call"]
    results = [{"type": "function_call_output", "call_id": id, "output": FORECAST} for id in ids]
    assert results, "the model made no call"
    ask_responses(client, stream, [*WEATHER, *said, *results], **tools)


def talk(ask, client, stream):
    messages = []
    for question in QUESTIONS:
        messages.append({"role": "user", "content": question})
        messages += ask(client, stream, messages)
    ask(client, stream, [{"role": "user", "content": "Count from 1 to 100: 1, 2, 3,"}], limit=16)
    with suppress(anthropic.BadRequestError, openai.BadRequestError):  # over the context size
        ask(client, stream, [{"role": "user", "content": "1 " * 1100}])


@contextmanager
def recording(upstream, path, source):
    path.unlink(missing_ok=True)
    command = ["blockproof", "record", "--upstream", upstream, "--source", source, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as proxy:
        try:
            yield proxy.stdout.readline().strip()
        finally:
            proxy.send_signal(signal.SIGINT)


def main(upstream, name, source, with_tools=""):
    for dialect, sdk, prefix, ask, use_tools in [
        ("anthropic", anthropic.Anthropic, "", ask_anthropic, anthropic_tools),
        ("openai-chat", openai.OpenAI, "/v1", ask_chat, chat_tools),
        ("openai-responses", openai.OpenAI, "/v1", ask_responses, responses_tools),
    ]:
        with recording(upstream, FOLDER / dialect / f"{name}.yaml", source) as url:
            client = sdk(base_url=url + prefix, api_key="unused", max_retries=0)
            for stream in (False, True):
                use_tools(client, stream) if with_tools else talk(ask, client, stream)


if __name__ == "__main__":
    main(*sys.argv[1:])
