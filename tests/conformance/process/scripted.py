"""A minimal adapter process for Anthropic that declares nothing, with faults to switch on.

Its arguments are `WHEN=FAULT`: a call whose last text has WHEN in it meets that fault.
"""

import json
import os
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener


def spawn():
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    with open("pids", "a") as pids:
        print(os.getpid(), child.pid, file=pids)


FAULTS = {
    "die": lambda: sys.exit("out of memory"),
    "hang": lambda: print("waiting for a lock", file=sys.stderr) or time.sleep(60),
    "print": lambda: print("warming up", file=sys.stderr) or print("Loaded 3 plugins"),
    "log": lambda: print('{"level": "info"}'),
    "chatter": lambda: sys.stderr.write("x" * 1_000_000),
    "spawn": spawn,
}


def answer(call):
    text = call["messages"][-1]["blocks"][-1]["text"]
    for when, fault in (each.split("=") for each in sys.argv[1:]):
        if when in text or when == call["dialect"]:
            FAULTS[fault]()
    if text.startswith("{"):
        return json.loads(text)
    if call["dialect"] != "anthropic":
        return {"unsupported": "only Anthropic"}
    body = {
        "model": call["model"],
        "max_tokens": 9,
        "messages": [{"role": "user", "content": text}],
    }
    opener = build_opener(ProxyHandler({}))
    opener.addheaders = [("anthropic-version", "2023-06-01"), ("x-api-key", call["api_key"])]
    with opener.open(call["base_url"] + "/v1/messages", json.dumps(body).encode()) as response:
        return {"blocks": json.load(response)["content"]}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
