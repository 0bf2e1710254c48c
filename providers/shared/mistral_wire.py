"""How Mistral's requests and errors differ in form from OpenAI's."""

import re

from blockproof.providers.shared.replies import json_response
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Conversation
from blockproof.reference.events import Error
from blockproof.reference.http import HttpResponse


def _part(part: Wire) -> Wire:
    if file := part.get("file"):
        named = {"document_url": file.get("file_data"), "document_name": file.get("filename")}
        return {"type": "file", **file} if "file_id" in file else {"type": "document_url", **named}
    return part | {"input_audio": part["input_audio"]["data"]} if "input_audio" in part else part


def wrap(body: Wire, conversation: Conversation) -> Wire:
    messages = [
        m | {"content": [*map(_part, m["content"])]} if type(m.get("content")) is list else m
        for m in body["messages"]
    ]
    if messages and messages[-1]["role"] == "assistant":
        messages[-1] = {"prefix": True} | messages[-1]
    return body | {"messages": messages}


def write_error(error: Error) -> HttpResponse:
    if error.status == 401:
        return json_response(401, {"detail": error.message})
    if error.status == 422:
        place = [int(s) if s.isdigit() else s for s in re.findall(r"\w+", f"body.{error.param}")]
        detail = {"type": error.type, "loc": place, "msg": error.message}
        return json_response(422, {"detail": [detail]})
    kind = "internal_server_error" if error.status >= 500 else "invalid_request_error"
    code = error.type if error.type.isdigit() else None
    fields = {"message": error.message, "type": kind, "param": None, "code": code}
    return json_response(error.status, {"object": "error", **fields})
