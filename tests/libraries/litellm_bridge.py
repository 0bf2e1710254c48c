"""litellm's Anthropic Messages entry point, served on loopback in front of a Chat provider."""

import asyncio
import json
import os
import threading

from blockproof.conformance.adapters.environment import OFFLINE
from blockproof.conformance.server.http import HttpServer, Outgoing


def bridge(upstream_url):
    os.environ.update(OFFLINE)
    import litellm

    litellm.suppress_debug_info = True
    litellm.use_chat_completions_url_for_anthropic_messages = True

    async def answer(body):
        reply = await litellm.anthropic_messages(
            **body, api_base=f"{upstream_url}/v1", api_key="dummy", num_retries=0, max_retries=0
        )
        if not body.get("stream"):
            return Outgoing(200, {"content-type": "application/json"}, json.dumps(reply).encode())
        pieces = []
        try:
            async for piece in reply:
                pieces.append(piece)
        except Exception as error:  # a server has sent its status by now
            pieces.append(b"event: error\ndata: %b\n\n" % error_body(error))
        return Outgoing(200, {"content-type": "text/event-stream"}, pieces)

    def handle(http):
        try:
            return asyncio.run_coroutine_threadsafe(answer(json.loads(http.body)), loop).result()
        except Exception as error:
            status = getattr(error, "status_code", 500)
            return Outgoing(status, {"content-type": "application/json"}, error_body(error))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return HttpServer(handle)


def error_body(error):
    return json.dumps(
        {"type": "error", "error": {"type": "api_error", "message": str(error)}}
    ).encode()
