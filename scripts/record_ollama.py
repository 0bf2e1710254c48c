"""Records the Ollama cassettes that ship, with `blockproof record` and the ollama SDK.

Usage: record_ollama.py URL SOURCE

URL is a running `ollama serve`, and SOURCE names its version and the model. To make the model,
download HuggingFaceTB/SmolLM2-135M-Instruct into a folder beside a copy of `ollama.Modelfile`,
and run `ollama create smollm2-taught -f ollama.Modelfile` there.
"""

import sys
from contextlib import suppress

import ollama
from record_llama import FOLDER, FORECAST, QUESTIONS, RULES, SCHEMA, TOOL, recording

MODEL = "smollm2-taught"


def ask(client, stream, messages, limit=32, model=MODEL, **fields):
    reply = client.chat(model, messages, stream=stream, options={"num_predict": limit}, **fields)
    said = [chunk.message for chunk in (reply if stream else [reply])]
    return ollama.Message(
        role="assistant",
        content="".join(message.content for message in said),
        thinking="".join(message.thinking or "" for message in said) or None,
        tool_calls=[call for message in said for call in message.tool_calls or ()] or None,
    )


def user(text):
    return {"role": "user", "content": text}


def text(client, stream):
    messages = [{"role": "system", "content": RULES}]
    for question in QUESTIONS:
        messages.append(user(question))
        messages.append(ask(client, stream, messages, think=False))
    ask(client, stream, [user("Count from 1 to 100: 1, 2, 3,")], limit=8, think=False)
    ask(client, stream, [user("Name a city.")], format=SCHEMA, think=False)
    with suppress(ollama.ResponseError):
        ask(client, stream, [user("Hello")], model="not-pulled")


def thinking(client, stream):
    messages = [user(QUESTIONS[0])]
    messages.append(ask(client, stream, messages, think=True))
    assert messages[-1].thinking, "the model did not think"
    ask(client, stream, [*messages, user("What is the capital of Spain?")], think=True)


def tools(client, stream):
    fields = {"tools": [{"type": "function", "function": TOOL | {"parameters": SCHEMA}}]}
    messages = [user("What is the weather in Paris?")]
    messages.append(ask(client, stream, messages, limit=48, **fields))
    for call in messages[-1].tool_calls:
        messages.append({"role": "tool", "content": FORECAST, "tool_name": call.function.name})
    ask(client, stream, messages, limit=48, **fields)


def main(upstream, source):
    (FOLDER / "ollama").mkdir(exist_ok=True)
    for talk in (text, thinking, tools):
        with recording(upstream, FOLDER / "ollama" / f"{talk.__name__}.yaml", source) as url:
            for stream in (False, True):
                talk(ollama.Client(url), stream)


if __name__ == "__main__":
    main(*sys.argv[1:])
