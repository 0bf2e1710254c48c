"""The tools that OpenAI runs itself: how a request offers each, and what a run looks like."""

from blockproof.providers.openai_responses.wire import NAME
from blockproof.reference.blocks import Block, NativeBlock
from blockproof.reference.client import Wire
from blockproof.reference.dialect import token

OFFERS: dict[str, Wire] = {
    "web_search": {"type": "web_search"},
    "code_execution": {"type": "code_interpreter", "container": {"type": "auto"}},
    "tool_search": {"type": "tool_search"},
}


def search(seed: str, failed: bool) -> list[Block]:
    action = {"type": "search", "query": f"conditions in district {token(seed, 4)}"}
    return [_item("web_search_call", f"ws_{token(seed, 50)}", failed, action=action)]


def run_code(seed: str, failed: bool) -> list[Block]:
    run = {"code": "print(6 * 7)", "container_id": f"cntr_{token(seed, 48)}", "outputs": None}
    return [_item("code_interpreter_call", f"ci_{token(seed, 50)}", failed, **run)]


def _item(kind: str, id: str, failed: bool, **fields: object) -> Block:
    status = "failed" if failed else "completed"
    return NativeBlock(NAME, {"id": id, "type": kind, "status": status, **fields})


RUNS = {"web_search": search, "code_execution": run_code}
