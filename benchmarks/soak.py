"""Soaks `blockproof serve`: 100 clients at once, a fifth of whose streams are dropped midway.

Each reply must name the model of its own request, and the server's memory must stay flat.
Linux only, since it reads /proc. Usage: python benchmarks/soak.py [REQUESTS]
"""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

CLIENTS = 100
ROUNDS = 5
EVENTS = 200
MOST_GROWTH_MIB = 10


def client(address: str, number: int, requests: int) -> int:
    """How many of its replies were wrong."""
    connection, wrong = HTTPConnection(address, timeout=60), 0
    model = f"model-{number}"
    ask = {"model": model, "stream": True, "messages": [{"role": "user", "content": "Hi"}]}
    for i in range(requests):
        connection.request(
            "POST", "/v1/chat/completions", json.dumps(ask).encode(), {"authorization": "Bearer k"}
        )
        response = connection.getresponse()
        if i % 5 == 4:
            response.read(500)
            connection.close()
            continue
        body = response.read()
        own = body.count(f'"model":"{model}"'.encode())
        wrong += own != EVENTS + 2 or not body.endswith(b"data: [DONE]\n\n")
    connection.close()
    return wrong


def resident_mib(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def main(total: int) -> int:
    each, wrong, sizes = total // ROUNDS // CLIENTS, 0, []
    command = [sys.executable, "-m", "blockproof", "serve", "--events", str(EVENTS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip().removeprefix("http://")
            for done in range(1, ROUNDS + 1):
                with ThreadPoolExecutor(CLIENTS) as pool:
                    wrong += sum(pool.map(lambda n: client(address, n, each), range(CLIENTS)))
                sizes.append(resident_mib(server.pid))
                print(f"{done * each * CLIENTS} requests: {wrong} wrong, {sizes[-1]:.1f} MiB")
        finally:
            server.terminate()
    return int(wrong > 0 or sizes[-1] - sizes[0] > MOST_GROWTH_MIB)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 50_000))
