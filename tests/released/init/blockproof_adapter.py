"""Connects your client to blockproof. Change the three parts marked REPLACE.

An adapter translates and never repairs: whatever it mends is a bug that stays hidden.
"""

from blockproof import Call, Reply
from blockproof.reference.registry import get_dialect
from blockproof.reference.transport import Connection


class MyAdapter:
    name = "my-client"

    # REPLACE 1: the APIs that your client speaks. There are also "anthropic",
    # "openai-responses", "bedrock-converse" and "gemini".
    dialects = ["openai-chat"]

    # REPLACE 2: what your client has no way to do, such as "stream", "file", "thinking", "cache"
    # or "temperature". Those cases are skipped. A run ends with the names that seem to apply.
    unsupported: list[str] = []

    def send(self, call: Call) -> Reply:  # or `async def`
        # REPLACE 3: blockproof's own client stands in for yours in the three lines below.
        # Send `call.messages`, `call.tools` and `call.options` to `call.base_url`.
        client = Connection(get_dialect(call.dialect), call.api_key)
        answer = client.send(call.base_url, call)
        return Reply(answer.blocks, answer.finish, answer.usage)

        # For a client that takes and returns OpenAI-style dicts, that becomes:
        #
        #   from blockproof import openai_messages, openai_options, openai_reply
        #
        #   client = MyClient(base_url=call.base_url, api_key=call.api_key)
        #   completion = client.chat(call.model, openai_messages(call), **openai_options(call))
        #   return openai_reply(completion)
        #
        # For one with message types of its own, return its message too. It comes back as
        # `message.native` on the next turn; hand that to the client unchanged.
        #
        #   return Reply([TextBlock(answer.text)], finish=answer.stop_reason, native=answer)
